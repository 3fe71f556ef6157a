from tests.support.firefox import launched_firefox
from tests.support.hall import barometer, enter, event
from topboard import Entrant, Outcome, Player
from topboard.commands import SetProjector
from topboard.model.screens import Programme

PAIRS = [Entrant(id=str(n), players=(Player(name=name),)) for n, name in enumerate(("Ada", "Bo", "Cleo", "Dag"), 1)]


async def test_a_table_enters_a_result_and_the_projector_shows_it(server, tmp_path):
    async with event(server, PAIRS, barometer(2, 1)) as director, launched_firefox(tmp_path) as firefox:
        await director.do(SetProjector(programme=Programme(panels=("ranking",))))
        await enter(director, 1, 2, 1, Outcome(score=420))
        projector = await firefox.open((await director.links())["Projector"])
        table = await firefox.open(f"{server.url}/table#t={director.tournament}&key={(await director.codes())['1']}")
        await firefox.ask("browsingContext.setViewport", context=table, viewport={"width": 600, "height": 960})

        for words in ("Board 1", "4", "Spades", "North", "(11 tricks)", "East confirms"):
            await firefox.tap(table, words)
        await firefox.find(table, "//table[contains(., '+450') and contains(., '+420')]")
        await firefox.find(projector, "//*[contains(@class, 'line')][contains(., 'Ada') and contains(., '100.00')]")
        assert firefox.errors == []
