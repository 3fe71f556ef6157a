import shutil
import time
from contextlib import asynccontextmanager
from importlib.resources import files
from urllib.parse import urlsplit

import pytest
from playwright.async_api import Error, expect

from tests.conftest import KEY
from tests.support.tablet import Tablet, Wifi
from topboard.draws.plan import MonradPlan
from topboard.model.entrant import Entrant, Player
from topboard.model.member import Member
from topboard.model.result import Outcome
from topboard.model.sitting import Sitting
from topboard.store.replica import Replica
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.field.members import SetMembers
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.room.announcements import Announce
from topboard.tournament.room.calls import AnswerCall
from topboard.tournament.room.codes import RevokeCode
from topboard.tournament.seating.publishing import PublishSeating
from topboard_clients import Director
from topboard_server.api.web_pages import WebPages
from topboard_server.running import run_server


def sitting(round, table, ns, ew, *boards, **fields):
    return Sitting(round=round, table=table, ns=tuple(ns), ew=tuple(ew), boards=boards, **fields)


MITCHELL = (
    *(sitting(1, 1, "1", "4", 1, 2), sitting(1, 2, "2", "5", 3, 4), sitting(1, 3, "3", "6", 5, 6)),
    *(sitting(2, 1, "1", "6", 3, 4), sitting(2, 2, "2", "4", 5, 6), sitting(2, 3, "3", "5", 1, 2)),
    *(sitting(3, 1, "1", "5", 5, 6), sitting(3, 2, "2", "6", 1, 2), sitting(3, 3, "3", "4", 3, 4)),
)
PAIRS = tuple(Entrant(id=number) for number in "123456")


@asynccontextmanager
async def event(server, sittings=MITCHELL, entrants=PAIRS, form="pairs"):
    async with await Director.create(server.url, KEY, CreateTournament(name="Club night", form=form)) as director:
        await director.do(SetEntrants(entrants=entrants))
        await director.do(PublishSeating(sittings=sittings))
        await director.page("table/1")
        yield director


async def tablet_at(browser, director, url=None, table="1"):
    return await Tablet.open(browser, url or director.url, director.tournament, (await director.codes())[table])


async def scores(server, director):
    """By board, as the log has them."""
    state = await Replica(server.store, director.tournament).catch_up()
    return {result.board: result.outcome.score for result in state.entered()}


async def refused(server, director):
    """What is on the director's list."""
    state = await Replica(server.store, director.tournament).catch_up()
    return [(each.submitted.board, each.code) for each in state.irregularities.refused.values()]


async def test_a_round_by_taps_from_a_typed_code(server, browser):
    async with event(server) as director:
        tablet = Tablet(await browser.open(server.url, 390, 844))
        await tablet.sees("Club night")
        await tablet.page.get_by_label("Type the code").fill((await director.codes())["1"].lower().replace("-", " "))
        await tablet.tap("Open the table")
        await tablet.sees("Round 1 of 3", "Dealer East · N–S vulnerable")

        await tablet.board(2).click()
        await tablet.key_in("4SX", "N", 9, lead="DT")
        await tablet.sees("E–W +200")
        await tablet.tap("East confirms")
        await tablet.sees("Accepted")
        await expect(tablet.page.get_by_role("region", name="Traveller")).to_contain_text("200", timeout=30_000)
        await tablet.tap("Continue")
        await tablet.put_off(1)
        await tablet.sees("Round 1: check the results", "Stay here, North–South", "Table 2, East–West")

        await tablet.tap("Finish the round")
        await tablet.sees("Round 2 of 3", "Pair 6", "Still to be entered")
        await expect(tablet.page.locator("body")).not_to_contain_text("200")
        await tablet.board(1).click()
        await tablet.key_in("3NT", "W", 10)
        await tablet.tap("East confirms", "Continue")
        await tablet.enter(3)
        await tablet.put_off(4, "Skip")
        await director.page("table/1", lambda page: page["sittings"][1]["boards"][1].get("status") == "skipped")
        await expect(tablet.page.locator("body")).not_to_contain_text("430")
        assert await scores(server, director) == {1: -430, 2: -200, 3: 0, 4: None}


async def test_a_table_plays_on_through_an_outage_a_reload_a_new_tab_and_the_next_round(server, browser):
    async with event(server) as director, Wifi(server.url, browser) as wifi:
        tablet = await tablet_at(browser, director, wifi.url)
        await director.page("table/1", lambda page: page["holder"])
        await tablet.sees("Round 1 of 3")
        before = await tablet.board(1).bounding_box()
        wifi.cut()
        await tablet.sees("No connection")
        assert await tablet.board(1).bounding_box() == before
        await tablet.enter(1, "4H", "S", 10)
        await tablet.correct(1, "4H", "S", 11)
        await tablet.correct(1, "4H", "S", 12)
        await tablet.sees("Unsent", "N–S +480")

        asked = []
        tablet.page.on("dialog", lambda dialog: asked.append(dialog.type) or dialog.accept())
        with pytest.raises(Error, match="net::ERR_"):
            await tablet.page.reload()
        assert asked == ["beforeunload"]
        await tablet.page.wait_for_function("location.protocol === 'chrome-error:'")
        await tablet.page.go_back()
        await tablet.sees("3 unsent", "N–S +480")

        closed = tablet.page
        tablet = Tablet(await browser.new_tab(closed.context, closed.url))  # from the browser's cache
        await closed.close()
        await tablet.sees("No connection", "3 unsent", "N–S +480")
        await tablet.enter(2, "1NT", "E", 6)
        await tablet.tap("Finish the round")
        await tablet.play_round(2, lambda board: ("2C", "N", 8))
        await tablet.sees("Round 3 of 3", "6 unsent")
        assert "version" not in (await director.page("table/1"))["sittings"][0]["boards"][0]

        wifi.mend()
        await director.page("table/1", lambda page: page["sittings"][1]["finished"])
        assert await scores(server, director) == {1: 480, 2: 50, 3: 90, 4: 90}
        assert await refused(server, director) == []


async def test_a_reload_keeps_unsent_results_and_a_half_entered_contract(server, browser):
    async with event(server) as director:
        tablet = await tablet_at(browser, director)
        await director.page("table/1", lambda page: page["holder"])
        lines_down = True

        def gate(line):
            if not lines_down:
                line.connect_to_server()

        await tablet.sees("Round 1 of 3")
        await tablet.page.route_web_socket("**/socket", gate)  # the page loads, but its socket hears nothing
        await tablet.page.reload()
        await tablet.enter(1, "6D", "W", 12)
        await tablet.board(2).click()
        await tablet.tap("3", "Spades", "South")
        tablet.page.on("dialog", lambda dialog: dialog.accept())
        await tablet.page.reload()
        await tablet.sees("1 unsent", "E–W +920")
        lines_down = False
        await tablet.page.reload()
        await tablet.board(2).click()
        await tablet.tap("Just made (9 tricks)", "East confirms")
        await tablet.sees("N–S +140", "Accepted")
        assert await scores(server, director) == {1: -920, 2: 140}


async def test_an_abandoned_round_is_covered_and_then_closed(server, browser):
    async with event(server) as director:
        tablet = await tablet_at(browser, director)
        body = tablet.page.locator("body")
        await tablet.board(1).click()
        await tablet.key_in("4H", "S", 10)
        await tablet.tap("East confirms")
        await tablet.sees("Traveller")
        await tablet.page.clock.set_system_time(time.time() + 61)
        await director.do(Announce(text="Move, please"))
        await tablet.sees("The results are for those who played round 1 here")
        await expect(body).not_to_contain_text("420")
        await tablet.tap("Show them")
        await tablet.sees("N–S +420")

        await director.do(SubmitResult(round=2, table="2", board=5, outcome=Outcome(contract="PASS")))
        await tablet.sees("Round 2 of 3", "Board 2 · Round 1")
        await expect(body).not_to_contain_text("420")


async def test_a_take_over_shows_on_the_old_device_whose_results_still_arrive(server, browser):
    async with event(server) as director, Wifi(server.url, browser) as wifi:
        old = await tablet_at(browser, director, wifi.url)
        await director.page("table/1", lambda page: page["holder"])
        await old.sees("Round 1 of 3")
        wifi.cut()
        await old.enter(1, "4H", "S", 10)
        await old.enter(2, "4H", "S", 10)

        phone = await tablet_at(browser, director)
        await phone.sees("Table 1 is open on another device")
        await phone.tap("Score on this device")
        await phone.enter(2, "4H", "S", 9)
        await director.page("director/calls", lambda page: page["takeovers"])
        await expect(phone.board(2)).to_contain_text("Accepted", timeout=30_000)

        wifi.mend()
        await old.sees("Another device has taken over table 1", "Board 2 of round 1 was not accepted")
        await phone.sees("N–S +420", "E–W +100")
        assert await refused(server, director) == [(2, "stale")]

        await director.do(RevokeCode(table="1"))
        await phone.sees("The director has replaced this code")


async def test_a_refusal_is_told_in_the_devices_language(server, browser):
    async with event(server) as director, Wifi(server.url, browser) as wifi:
        tablet = await tablet_at(browser, director, wifi.url)
        await tablet.sees("Round 1 of 3")
        wifi.cut()
        await tablet.enter(1, "4H", "S", 10)
        await director.do(SubmitResult(round=1, table="1", board=1, outcome=Outcome(status="pending")))
        wifi.mend()
        await tablet.sees("Someone else has entered or changed board 1", "Ruling pending", "Entered by the director")
        await tablet.page.get_by_label("Language").select_option("nb")
        await tablet.sees("Spill 1 i runde 1 ble ikke godtatt", "Noen andre har ført")
        await tablet.tap("OK")
        await expect(tablet.page.get_by_role("alert")).to_have_count(0)


async def test_a_pair_sitting_out_gives_a_member_number_and_a_name_and_calls_the_director(server, browser):
    async with event(server, (sitting(1, 1, "1", "2", 1), sitting(1, 2, "3", "")), PAIRS[:3]) as director:
        await director.do(SetMembers(members=(Member(member="0042", name="Åse Ruter"),)))
        tablet = await tablet_at(browser, director, table="2")
        await tablet.tap("Names: Pair 3")
        await tablet.page.get_by_label("Member no.").first.fill("42")
        await tablet.page.get_by_label("Name", exact=True).last.fill("<b>王</b>")
        await tablet.tap("Save")
        await director.page("names", lambda page: page["3"]["names"] == ["Åse Ruter", "<b>王</b>"])
        await tablet.sees("Åse Ruter – <b>王</b>")

        await tablet.tap("Call the director")
        (call,) = (await director.page("director/calls", lambda page: page["calls"]))["calls"]
        await director.do(AnswerCall(table=call["table"], call=call["call"]))
        await tablet.sees("The director is on the way")


async def test_a_team_lines_up_for_each_segment(server, browser):
    teams = tuple(Entrant(id=n, team=f"Team {n}", players=tuple(Player(name=c + n) for c in "ABCDE")) for n in "12")
    rooms = ((1, "1", "2"), (2, "2", "1"))
    match = tuple(sitting(1, *room, segment, segment=segment, match="m") for segment in (1, 2) for room in rooms)
    async with event(server, match, teams, "teams") as director:
        tablet = await tablet_at(browser, director)
        await tablet.tap("Line-up: Team 2")
        for seat, name in (("East", "E2"), ("West", "B2")):
            await tablet.page.get_by_role("group", name=seat).get_by_role("button", name=name).click()
        await tablet.tap("Save")
        await director.page("table/1", lambda page: page["sittings"][0]["line_ups"] == {"2": [5, 2]})
        await tablet.sees("E2 – B2")
        await tablet.play_round(1, lambda board: ("3NT", "N", 9))
        await tablet.sees("Segment 2", "Board 2")
        await expect(tablet.page.locator("body")).not_to_contain_text("E2 – B2")


async def test_a_table_picks_up_an_upgrade_and_keeps_its_results(server, browser, tmp_path, monkeypatch):
    upgraded = shutil.copytree(files("topboard_clients") / "web", tmp_path / "web")
    with (upgraded / "table/main.js").open("a") as script:
        script.write('document.documentElement.dataset.release = "next";')
    monkeypatch.setattr("topboard_server.app.WebPages", lambda: WebPages(upgraded))
    async with event(server) as director, Wifi(server.url, browser) as wifi:
        tablet = await tablet_at(browser, director, wifi.url)
        await tablet.sees("Round 1 of 3")
        wifi.cut()
        await tablet.enter(1, "4H", "S", 10)
        async with run_server(server.store, KEY, workers=False) as newer:
            wifi.port = urlsplit(newer.url).port
            wifi.mend()
            await expect(tablet.page.locator("html")).to_have_attribute("data-release", "next", timeout=30_000)
            await tablet.sees("N–S +420", "Accepted")


async def test_a_monrad_table_waits_for_the_draw_and_then_says_where_to_go(server, browser):
    async with await Director.create(server.url, KEY, CreateTournament(name="Monrad", preset="ebu")) as director:
        await director.do(SetEntrants(entrants=PAIRS[:4]))
        await director.do(StartMonrad(plan=MonradPlan(rounds=2, opening_rounds=1, boards_per_round=1, seed="1")))
        await director.page("table/1")
        tablet = await tablet_at(browser, director)
        await tablet.play_round(1, lambda board: ("4SXX", "W", 10))
        await tablet.sees("Waiting for the draw")
        await director.do(SubmitResult(round=1, table="2", board=1, outcome=Outcome(contract="PASS")))
        await tablet.sees("Those who have just played here", "Stay here", "Table 2,")
        await tablet.play_round(2, lambda board: ("PASS",))
        await tablet.sees("That was the last round")


async def test_individuals_each_have_a_seat_and_a_next_one(server, browser):
    rounds = (sitting(1, 1, "12", "34", 1), sitting(2, 1, "13", "42", 2))
    async with event(server, rounds, PAIRS[:4], "individual") as director:
        tablet = await tablet_at(browser, director)
        await tablet.enter(1)
        moves = tablet.page.get_by_role("region", name="Where to go next").get_by_role("listitem")
        seats = ("North", "West", "South", "East")
        await expect(moves).to_have_text([f"Player {at}Stay here, {seat}" for at, seat in enumerate(seats, 1)])
