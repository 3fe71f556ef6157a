"""What the printed sheets hold, and how much paper they take."""

import asyncio
import re
from contextlib import asynccontextmanager
from dataclasses import replace

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.setting_up import PATIENCE_MS, fill, rows_of, sees
from topboard import Deal, MonradPlan, Movement, Player, Substitute
from topboard.commands import (
    CreateTournament,
    SetDeals,
    SetEntrants,
    SetMovement,
    SetPublication,
    SetSubstitutes,
    StartKnockout,
    StartMonrad,
    SubmitResult,
)
from topboard_clients import Director
from topboard_clients.players import invented_entrants, play_board

HANDS = {"N": "AKQJ.T98.765.432", "E": "T98.765.432.AKQJ", "S": "765.432.AKQJ.T98", "W": "432.AKQJ.T98.765"}


@asynccontextmanager
async def event(server, entrants, *commands, form="pairs"):
    async with await Director.create(server.url, KEY, CreateTournament(name="Club night", form=form)) as director:
        for command in (SetEntrants(entrants=tuple(entrants)), *commands):
            await director.do(command)
        yield director


def seat(kind, boards, session=1, **more):
    return SetMovement(movement=Movement(kind=kind, boards_per_round=boards, session=session), **more)


async def play_first_session(director):
    seated = [s for s in (await director.ask("sheets"))["sittings"] if s["session"] == 1 and s["ns"] and s["ew"]]
    results = (
        SubmitResult(round=s["round"], table=s["table"], board=board, outcome=play_board(board, s["ns"], s["ew"], 1))
        for s in seated
        for board in s["boards"]
    )
    await asyncio.gather(*map(director.do, results))


async def sheet(browser, director, name):
    paper = await browser.open(f"{director.url}/print#t={director.tournament}&key={KEY}&sheet={name}")
    await expect(paper.get_by_role("button", name="Print")).to_be_enabled(timeout=PATIENCE_MS)
    return paper


def article(paper, name):
    return paper.get_by_role("article", name=name, exact=True)


async def pages(paper):
    """On whichever paper takes more."""
    return max([len(re.findall(rb"/Type\s*/Page\b", await paper.pdf(format=size))) for size in ("A4", "Letter")])


async def test_a_mitchell_with_a_half_table_can_be_scored_on_paper(server, browser):
    deals = SetDeals(deals=tuple(Deal(board=board, hands=HANDS) for board in range(1, 21)))
    field = invented_entrants(9, 2, 1)
    async with event(server, field, seat("mitchell", 4), deals) as director:
        # Pairs 1 to 5 sit North-South. East-West move up a table, and the boards move down.
        waiting = await rows_of(article(await sheet(browser, director, "tables"), "Table 5"))
        assert waiting[:2] == [["1", "5", "Sit-out", "17–20"], ["2", "5", "9", "1–4"]]
        starts = await rows_of(await sheet(browser, director, "starts"))
        assert ["5", " – ".join(field[4].names), "Sit-outthen5 N–S"] in starts

        paper = await sheet(browser, director, "blank_travellers")
        await expect(article(paper, "Board 2")).to_contain_text("East deals · N–S vulnerable")
        lines = await rows_of(article(paper, "Board 2"))
        assert [row[:3] for row in lines] == [["1", "1", "6"], ["2", "5", "9"], ["3", "4", "7"], ["5", "2", "8"]]
        assert await pages(paper) == 2

        paper = await sheet(browser, director, "slips")
        await expect(paper.get_by_role("article")).to_have_count(20)
        await expect(article(paper, "Table 2 · Round 2")).to_contain_text(f"E–W6{field[5].names[0]}")
        assert [row[0] for row in await rows_of(article(paper, "Table 2 · Round 2"))] == ["9", "10", "11", "12"]
        assert await pages(paper) <= 3

        await play_first_session(director)
        paper = await sheet(browser, director, "travellers")
        await expect(article(paper, "Board 20")).to_contain_text(field[0].names[1])
        assert await pages(paper) <= 4


async def test_a_large_monrad_starts_from_one_page(server, browser):
    long = (Player(name="Wilhelmina Overtrick-Redouble"), Player(name="Bartholomew Singleton Endplay"))
    field = [replace(e, players=long) if int(e.id) % 8 == 0 else e for e in invented_entrants(120, 2, 1)]
    async with event(server, field, StartMonrad(plan=MonradPlan(rounds=3, boards_per_round=2))) as director:
        paper = await sheet(browser, director, "starts")
        await expect(paper.get_by_role("row").filter(has_text=re.compile(r"\d (N–S|E–W)"))).to_have_count(120)
        assert await pages(paper) == 1
        undrawn = article(await sheet(browser, director, "slips"), "Table 60 · Round 3")
        assert await undrawn.locator("b").all_text_contents() == ["", "", "5", "6"]


async def test_teams_start_from_one_page_and_a_knockout_has_slips_for_every_stage(server, browser):
    field = [replace(each, team=f"Owls {each.id}") for each in invented_entrants(40, 6, 1)]
    async with event(server, field, seat("round_robin", 1), form="teams") as director:
        paper = await sheet(browser, director, "starts")
        await expect(paper.get_by_role("row").filter(has_text=re.compile(r"N–S.*E–W|E–W.*N–S"))).to_have_count(40)
        assert await pages(paper) == 1
    async with event(server, field[:4], StartKnockout(seeds=tuple("1234"), segments=2), form="teams") as director:
        slips = (await sheet(browser, director, "slips")).get_by_role("article")
        await expect(slips.filter(has_text="Round 1")).to_have_count(8)
        await expect(slips.filter(has_text="Round 2")).to_have_count(4)


async def test_an_individuals_cards_say_who_has_each_seat(server, browser):
    async with event(server, invented_entrants(12, 1, 1), seat("individual", 2), form="individual") as director:
        first = next(s for s in (await director.ask("sheets"))["sittings"] if (s["round"], s["table"]) == (1, "2"))
        seats = first["ns"] + first["ew"]
        paper = await sheet(browser, director, "tables")
        await expect(article(paper, "Table 2").get_by_role("columnheader")).to_contain_text(["Round", *"NSEW"])
        assert (await rows_of(article(paper, "Table 2")))[0][1:5] == seats
        paper = await sheet(browser, director, "guides")
        assert (await rows_of(article(paper, f"Player {seats[3]}")))[0][1:6] == ["2 W", *seats]
        assert await pages(paper) == 2


async def test_sheets_are_for_a_session_and_each_list_has_its_heading_and_columns(server, browser):
    field = [replace(e, handicap=1.5, categories=("Seniors",)) for e in invented_entrants(8, 2, 1)]
    awards = SetPublication(settings={"awards": [{"entrants": 8, "points": [24]}]})
    sessions = (seat("howell", 1, session, sections=("A", "B")) for session in (1, 2))
    async with event(server, field, awards, *sessions) as director:
        await play_first_session(director)
        paper = await sheet(browser, director, "starts")
        await sees(paper, "Seating for round 4", "Session 2")
        await expect(paper.get_by_role("heading")).to_have_count(1)
        await fill(paper, {"Session": "All sessions"})
        await sees(paper, "Seating for round 1", "Seating for round 4")
        assert await pages(paper) == 2

        paper = await sheet(browser, director, "ranking")
        headings = paper.get_by_role("heading", level=2)
        await expect(headings).to_contain_text(["Overall", "Category: Seniors", "With handicap", "Section A"])
        overall, handicap = (paper.get_by_role("region", name=name) for name in ("Overall", "With handicap"))
        await expect(overall.get_by_role("columnheader").last).to_have_text("Master points")
        assert sum(float(row[-1] or 0) for row in await rows_of(overall)) == 24
        assert {row[4] for row in await rows_of(handicap)} == {"1.50"}

        guest = Substitute(player=Player(name="Ada Guest"), session=1)
        reserve = Substitute(player=Player(name="Cleo Reserve"), place=2, through_round=1)
        await director.do(SetSubstitutes(entrant="1", substitutes=(guest, reserve)))
        await director.page("names", lambda names: "by_round" in names["1"])
        await fill(paper, {"Session": "Session 1"})
        await sees(paper, "Ada Guest – ", "with Cleo Reserve", "Session 1 · Section A")
        assert {text.split(" · ")[0] for text in await headings.all_text_contents()} == {"Session 1"}
        await fill(paper, {"Sheet": "Starting seats"})
        await sees(paper, "Ada Guest – Cleo Reserve")
