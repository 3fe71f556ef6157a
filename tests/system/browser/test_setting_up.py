import json
import re
from dataclasses import replace
from pathlib import Path

import httpx
import pytest
from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.club import club_api
from tests.support.directing import Desk
from tests.support.events import random_event
from tests.support.setting_up import (
    PATIENCE_MS,
    enter_names,
    fill,
    go_to,
    new_event,
    press,
    printed,
    seat,
    sees,
    set_up,
    tournament_of,
    upload,
)
from topboard.exports.pbn import write_pbn
from topboard.exports.report import Report
from topboard.model.entrant import Entrant, Player
from topboard.model.member import Member
from topboard.model.shapes import to_plain
from topboard.model.tiebreak import Tiebreak
from topboard.tournament.field.members import SetMembers
from topboard.views.ranking import standings_rows

OWN_MOVEMENT = "round,table,ns,ew,boards\n1,1,4,1,1-2\n1,2,2,3,1-2\n2,1,4,2,3-4\n2,2,3,1,3-4\n"
DEAL = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"


async def stored(server, page, path):
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {KEY}"}, trust_env=False) as client:
        reply = await client.get(f"{server.url}/api/v1/tournaments/{tournament_of(page)}/{path}", timeout=30)
    return reply.raise_for_status().json()


async def save(page, within=None):
    await press(within or page, "Save")
    await expect(page.get_by_role("button", name="Discard the changes")).to_be_hidden(timeout=PATIENCE_MS)


async def downloaded(page, button):
    async with page.expect_download() as coming:
        await press(page, button)
    download = await coming.value
    return download.suggested_filename, Path(await download.path()).read_bytes()


async def test_a_number_is_enough_and_a_wrong_choice_can_be_taken_back(server, browser):
    page = await set_up(browser, server.url, KEY, count=10)
    (movement,) = (await stored(server, page, "stages"))["movements"]
    assert movement["kind"] == "howell"
    await sees(page, "Print the table cards")

    await go_to(page, "Seating")
    await press(page, "Choose again", "Take it away")
    await enter_names(page, ["Ann Lee - Bob Ray", "<i>Cy - 李小龙"])
    await fill(page, {"Number of pairs": 8})
    options = {"Opening draw": "Seeded", "Seeding": "2, 1", "Keep apart": "1 2\n3, 4", "Danish rounds": 1}
    await seat(page, "Monrad", rounds=4, boards=2, options=options)
    assert list(await stored(server, page, "pages/names")) == list("12345678")

    await go_to(page, "Seating")
    await fill(page, {"Each draw": "Waits for my review"})
    await save(page)
    plan = (await stored(server, page, "stages"))["plan"]
    wanted = {"rounds": 4, "boards_per_round": 2, "seeding": ["2", "1"], "keep_apart": [["1", "2"], ["3", "4"]]}
    assert plan == {**plan, **wanted, "opening": "seeded", "danish_rounds": 1, "publish": "draft"}


async def test_the_clubs_own_movement_and_a_further_session_in_sections(server, browser):
    browser.tolerate("status of 400")
    page = await new_event(browser, server.url, KEY)
    await fill(page, {"Number of pairs": 4})
    await page.get_by_role("radio", name="The club's own movement").check()
    await upload(page, "Choose a movement file", "own.csv", OWN_MOVEMENT.replace("3,1,3-4", "3,1,x"))
    await sees(page, "line 5")
    await upload(page, "Choose a movement file", "own.csv", OWN_MOVEMENT)
    await seat(page)
    sittings = (await stored(server, page, "pages/seating/2"))["sittings"]
    assert [(s["ns"], s["ew"], s["boards"]) for s in sittings] == [(["4"], ["2"], [3, 4]), (["3"], ["1"], [3, 4])]

    await go_to(page, "Players")
    names = (f"{n}. North {chr(64 + n)} - South {chr(64 + n)}" for n in range(5, 13))
    await page.get_by_label("Type or paste names").fill("\n".join(names))
    await press(page, "Preview the names", "Put them on the list")
    await page.get_by_label("Only put them on the list").check()
    await Desk(page).finish("Continue")
    await go_to(page, "Seating")
    await press(page, "Choose a movement")
    await page.get_by_role("radio", name="Another movement").check()
    await fill(page, {"Kind of movement": "Mitchell"})
    await fill(page, {"Sections": 2})
    await press(page, "Preview the seating")
    await Desk(page).approve()
    await sees(page, "Session 2 · Section B")
    sittings = (await stored(server, page, "pages/seating/3"))["sittings"]
    assert [s["table"] for s in sittings] == ["A1", "A2", "A3", "B1", "B2", "B3"]


async def test_teams_go_straight_to_a_seeded_knockout(server, browser):
    options = {"Seeding": "4 3 2 1", "Segments in a match": 2}
    page = await set_up(browser, server.url, KEY, form="teams", count=4, movement="Knockout", boards=6, options=options)
    plan = (await stored(server, page, "stages"))["knockout"]
    assert (plan["seeds"], plan["segments"], plan["boards_per_segment"]) == (list("4321"), 2, 6)


async def test_entrants_come_from_files_and_are_changed_one_by_one(server, browser):
    page = await new_event(browser, server.url, KEY, width=390, height=844)
    await go_to(page, "Players")
    async with club_api(server.url, KEY) as api:
        await api.send(tournament_of(page), SetMembers(members=(Member(member="012", name="Åse Sørum"),)))
    await sees(page, "a list of its own with one member")
    await upload(page, "Choose an entry list", "e.csv", "No,Name 1,Name 2\n1,Ann Lee,Bob Ray\n2,Cy Dal,Di Moe\n")
    await sees(page, "2 found")
    assert (await stored(server, page, "entry-list"))["entrants"] == []
    await press(page, "Put them on the list")

    desk = Desk(page)
    await desk.click("Change", desk.row("Ann Lee"))
    await fill(page, {"Start number": 2, "Member number 2": "12", "Categories": "Seniors, B", "Handicap": "1.5"})
    await press(page, "Save")
    await sees(page, "Number 2 is taken")
    await fill(page, {"Start number": 9})
    await press(page, "Save")
    await expect(page.get_by_label("Start number")).to_be_hidden(timeout=PATIENCE_MS)
    await desk.click("Change", desk.row("Cy Dal"))
    await press(page, "Take off the list")
    await expect(desk.row("Cy Dal")).to_be_hidden(timeout=PATIENCE_MS)
    players = Player(name="Ann Lee"), Player(name="Åse Sørum", member="12")
    expected = Entrant(id="9", players=players, categories=("Seniors", "B"), handicap=1.5)
    assert (await stored(server, page, "entry-list"))["entrants"] == json.loads(json.dumps([to_plain(expected)]))


async def test_settings_are_saved_and_serve_as_next_weeks_template(server, browser):
    page = await set_up(browser, server.url, KEY, names=["Ann Lee - Bob Ray"], count=8, movement="Howell")
    await go_to(page, "Settings")
    by_vp = "Rank on victory points for each round, as in Swiss pairs"
    await fill(page, {"Scored by": "Butler IMPs", "Or per cent off each end": 10, by_vp: True})
    await fill(page, {"Victory point scale": "The club's own table"})
    await upload(page, "Choose a VP table", "vp.csv", "margin,winner,loser\n0,10,10\n1-4,12,8\n5+,15,5\n")
    await sees(page, "From IMPs")
    await fill(page, {"Add a tie-break": "Wins"})
    await fill(page, {"Add a tie-break": "Koya", "Opponents with at least, per cent": 40})
    await fill(page, {"If still level": "Extend: lower the limit"})

    other = await Desk.open(browser, server.url, tournament_of(page), KEY)
    await other.tab("Settings")
    await fill(other.page, {"A sit-out scores": "Average plus"})
    await save(other.page)
    await expect(page.get_by_label("A sit-out scores")).to_have_value("average_plus", timeout=PATIENCE_MS)
    await press(page, "Move up: Koya")
    await save(page)

    await go_to(page, "Settings", "Who sees what")
    await page.get_by_text("Choose each setting yourself").click()
    await fill(page, {"On the projector": "Completed rounds only", "On the projector: Frozen after round": 5})
    await save(page)
    await go_to(page, "Settings", "Projectors")
    await fill(page, {"Where it stands": "Foyer"})
    await press(page, "Add the projector")
    foyer = page.get_by_role("region", name="Foyer")
    await foyer.get_by_role("checkbox", name="Clock").check()
    await save(page, foyer)
    await expect(foyer.get_by_role("link")).to_have_attribute("href", await foyer.locator("code").text_content())

    first = tournament_of(page)
    await press(page, "All events")
    await page.get_by_label("Start from").select_option(first)
    await fill(page, {"Copy the entrants too": True})
    await press(page, "Create the event")
    await expect(page.get_by_role("radio", name=re.compile("^Howell.* 7 rounds of 3"))).to_be_checked(
        timeout=PATIENCE_MS
    )
    assert tournament_of(page) != first
    setup = await stored(server, page, "setup")
    rules, koya = setup["rules"], Tiebreak(name="koya", limit=40, stepwise="extended")
    assert (rules["method"], rules["butler"]["trim_results"], rules["butler"]["trim_percent"]) == ("butler", 0, 10)
    assert (rules["sit_out"], rules["tiebreaks"]) == ("average_plus", [to_plain(koya), to_plain(Tiebreak(name="wins"))])
    assert [band["winner"] for band in rules["matches"]["own_table"]] == [10, 12, 15]
    assert setup["entrants"][0]["players"][0]["name"] == "Ann Lee"
    assert (await stored(server, page, "pages/reveal"))["projector"] == {"when": "completed_rounds", "frozen_after": 5}
    assert (await stored(server, page, "pages/projectors"))["Foyer"]["panels"] == ["clock"]


async def test_deals_go_in_and_files_and_a_backup_come_out(server, browser):
    browser.tolerate("status of 400")
    page = await set_up(browser, server.url, KEY, count=6, movement="Mitchell", boards=1)
    await go_to(page, "Seating", "Deals")
    await upload(page, "Choose a deal file", "d.lin", "qx|o2|md|4SAKQJT98765432,HAKQJT98765432,DAKQJT98765432,|")
    await sees(page, "Boards in the file: 2")
    await upload(page, "Choose a deal file", "d.pbn", f'[Board "1"]\n[Deal "{DEAL}"]\n')
    await sees(page, "Boards 2–3 are to be played but are not in the file")
    await press(page, "Use these deals")
    await sees(page, "One deal is stored")
    await go_to(page, "Ranking", "Print and files")
    _, backup = await downloaded(page, "Download a backup")

    await fill(page, {"Club number": "0042"})
    await save(page)
    await upload(page, "Choose a master point table", "mp.csv", "place,points\n1,12\n2,6\n")
    await sees(page, "12 · 6")
    name, usebio = await downloaded(page, "USEBIO")
    assert name.endswith("club-night-provisional.xml")
    assert b">0042<" in usebio
    others = {"Web page": b"Club night", "PBN": b"% PBN 2.1", "JSON": b'"0042"'}
    for button, text in {**others, "Ranking as CSV": b"ank", "Results as CSV": b"oard"}.items():
        assert text in (await downloaded(page, button))[1], button

    await press(page, "All events")
    await upload(page, "Restore a backup", "b.topboard", backup)
    await sees(page, "Club night has changes here that the backup lacks")
    await press(page, "Cancel")


async def test_a_results_file_opens_and_its_best_qualify_for_a_final(server, browser):
    state = random_event("matchpoints", 1)
    state.change_field(put=[replace(each, field=None) for each in state.entrants.values()])
    page = await browser.open(f"{server.url}/director#key={KEY}")
    await upload(page, "Choose a results file", "old.pbn", write_pbn(Report.for_director(state)))
    await sees(page, f"Entrants: {len(state.entrants)}.")
    await press(page, "Open as an event")
    await go_to(page, "Ranking")
    places = [(row["id"], row["rank"]) for row in (await stored(server, page, "standings"))["standings"]]
    assert places == [(row["id"], row["rank"]) for row in standings_rows(state, state.standings())]

    page = await new_event(browser, server.url, KEY, "Final")
    await go_to(page, "Players")
    await page.get_by_text("Qualifiers from another event").click()
    await fill(page, {"Places that qualify": 4, "Carry-over, per cent": 50})
    for method in ("Butler IMPs", "Matchpoints"):
        await go_to(page, "Settings")
        await fill(page, {"Scored by": method})
        await save(page)
        await go_to(page, "Players")
        await page.get_by_text("Qualifiers from another event").click()
        if method != "Matchpoints":
            browser.tolerate("400 (Bad Request)")  # the server refuses a carry-over onto another scale
            await press(page, "Preview the qualifiers")
            await sees(page, "not scored on the same scale")
    await press(page, "Preview the qualifiers", "Put them on the list")
    await sees(page, "Find by name or number")
    entrants = (await stored(server, page, "entry-list"))["entrants"]
    carried = {each["id"]: (each["carry_over_boards"], each["carry_over_percent"]) for each in entrants}
    best = state.standings().places()[:4]
    assert carried == {each.id: pytest.approx((each.boards / 2, each.percent), abs=1e-5) for each in best}
    await sees(page, f"Carry-over {best[0].percent:.2f}%")


async def test_the_best_teams_of_a_finished_stage_go_on_to_a_knockout(server, browser):
    page = await set_up(browser, server.url, KEY, form="teams", count=3, movement="Round robin", boards=2)
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {KEY}"}, trust_env=False) as client:
        for number in "123":
            (match,) = (m for m in (await stored(server, page, f"matches?round={number}"))["matches"] if m["away"])
            teams = {side: match[side] for side in ("home", "away")}
            imps = {f"{side}_imps": 5 * int(team) for side, team in teams.items()}  # the higher number wins
            total = {"type": "submit_match_total", "id": number, "match": match["match"], **teams, **imps}
            reply = await client.post(f"{server.url}/api/v1/tournaments/{tournament_of(page)}/commands", json=total)
            assert reply.status_code == 200, reply.text
    await go_to(page, "Seating")
    await page.get_by_text("Set up the knockout").click()
    await fill(page, {"Teams that take part": 2})
    await press(page, "Preview the knockout")
    await Desk(page).approve()
    await expect(page.get_by_text("Finish with a knockout")).to_be_hidden(timeout=PATIENCE_MS)
    assert (await stored(server, page, "stages"))["knockout"]["seeds"] == ["3", "2"]
    paper = await printed(browser, page, "Cross table")
    await sees(paper, "Knockout · Round 4", "Team 3Team 2", "v 115–5")
