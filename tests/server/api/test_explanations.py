import pytest

from topboard.errors import RefusalError
from topboard.model.entrant import Entrant
from topboard.model.result import Outcome
from topboard.model.sitting import Sitting
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.seating.publishing import PublishSeating
from topboard_clients import Director


async def test_the_api_gives_lists_scorecards_and_travellers(server):
    create = CreateTournament(name="Butler", rules={"method": "butler"})
    async with await Director.create(server.url, server.key, create) as director:
        entrants = tuple(Entrant(id=who, categories=("junior",) * (who in "23")) for who in "1234")
        await director.do(SetEntrants(entrants=entrants))
        sittings = tuple(Sitting(round=1, table=t, ns=(str(2 * t - 1),), ew=(str(2 * t),), boards=(1,)) for t in (1, 2))
        await director.do(PublishSeating(sittings=sittings))
        for table, score in (("1", 420), ("2", 140)):
            await director.do(SubmitResult(round=1, table=table, board=1, outcome=Outcome(score=score)))

        card = await director.ask("entrants/2/explanation")
        assert (card["place"]["score"], card["boards"][0]["comparison"]["datum"]) == (-4, -280)
        assert [line["ns_value"] for line in (await director.ask("boards/1"))["lines"]] == [4, -4]
        juniors = await director.ask("standings?list=category/junior")
        assert [(row["id"], row["rank"]) for row in juniors["standings"]] == [("2", 1), ("3", 1)]
        assert [row[0] for row in (await director.page("lists/category/junior/1"))["rows"]] == ["2", "3"]
        for path, cause in (
            ("entrants/9/explanation", "no entrant 9"),
            ("boards/x", "whole number"),
            ("carry-over", "Give"),
        ):
            with pytest.raises(RefusalError, match=cause):
                await director.ask(path)
