from playwright.async_api import expect

from tests.system.browser.test_director import desk_of, state_of
from tests.system.browser.test_table import event, sitting
from topboard.model.entrant import Entrant, Player
from topboard.tournament.drawing.knockout import StartKnockout

TEAMS = tuple(
    Entrant(id=str(number), team=name, players=tuple(Player(name=f"{name} {letter}") for letter in "ABCD"))
    for number, name in enumerate(("Aces", "Kings", "Queens", "Jacks"), 1)
)
ROUND = (
    *(sitting(1, 1, "1", "2", 1, 2, match="a"), sitting(1, 2, "2", "1", 1, 2, match="a")),
    *(sitting(1, 3, "3", "4", 1, 2, match="b"), sitting(1, 4, "4", "3", 1, 2, match="b")),
)


async def test_totals_line_ups_a_default_and_a_tied_final(server, browser):
    async with desk_of(browser, event(server, ROUND, TEAMS, "teams")) as (director, desk):
        await desk.tab("Results", "Matches")
        first, second = (desk.page.get_by_role("region", name=name) for name in ("Aces – Kings", "Queens – Jacks"))
        await desk.click("Line-ups", first)
        await desk.fill({"North": "Aces C", "South": "Aces A"})
        await desk.finish()
        for imps in (3, 13):
            await desk.click("Enter the total", first)
            await desk.fill({"IMPs to 1 Aces": imps, "IMPs to 2 Kings": 4})
            await desk.finish()
        await desk.sees("Finished", "13", within=first)
        await desk.click("Ruling", second)
        await desk.fill({"Defaulted": True})
        await desk.finish()
        await desk.tab("Results", "History")
        await desk.sees("Match 1 – 2, total3–4 → 13–4", "Match 3 – 4, rulingDefaulted: 3")
        await desk.tab("Results", "Matches")
        state = await state_of(server, director)
        assert state.match_book.line_ups[1, "1", 1, "1"].players == (3, 1)
        assert state.match_book.rulings["b", frozenset("34")].defaulted == ("3",)
        assert state.standings().places()[0].id == "1"

        await director.do(StartKnockout(seeds=("1", "4"), boards_per_segment=2))
        final = desk.page.get_by_role("region", name="Aces – Jacks")
        await desk.click("Ruling", final)
        await desk.fill({"Carry-over, IMPs": 2})
        await desk.finish()
        await desk.tab("Results")
        await desk.sees("Round 2, table 1, board 1")
        for table, score in enumerate(("+50", "+110"), 1):  # 2 IMPs to the Jacks
            await desk.sees(f"Round 2, table {table}, board 1")
            await desk.type(score, "pass")
        await desk.sees("No board is missing")
        await desk.tab("Room")
        await desk.click("Add extra boards", desk.item("1 and 4 are level"))
        await desk.fill({"Boards": 1})
        await desk.finish()
        await desk.tab("Results")
        await desk.page.get_by_label("Table", exact=True).select_option("1")
        await desk.sees("Round 2, table 1, board 3")
        await desk.type("3NT N =")
        await desk.sees("Round 2, table 2, board 3")
        await desk.type("3NT S =")
        await desk.sees("No board is missing")
        await desk.tab("Room")
        await desk.click("Name the winner", desk.item("1 and 4 are level"))
        await desk.fill({"Winner if it ends level": "4 Jacks"})
        await desk.finish()
        await desk.tab("Results", "Matches")
        await expect(final.get_by_role("row").filter(has_text="Won")).to_contain_text("Jacks")
