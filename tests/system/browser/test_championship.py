"""A championship weekend, on the director's page and by clicks alone."""

from collections import Counter, defaultdict

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.prizes import list_prizes, winners
from tests.support.setting_up import enter_names, fill, new_event, press, printed, seat, sees, tournament_of
from topboard.model.record import number_order
from topboard.store.replica import Replica

expect.set_options(timeout=20_000)
FIRST_NAMES = "Ada Bo Cleo Dag Eli Finn Gro Hal Ida Jon Kai Liv".split()
PAIRS = [f"{name} Ace - {name} Void" for name in FIRST_NAMES]
PART_SCORES = [70, 80, 90, 110, 120, 130, 140, 150, 170, 180, 200]  # possible at any vulnerability


async def play(desk, server, session):
    """Types the session's results, and gives each pair's percentage by Law 78A.

    The lower number goes plus, and a table gets the same score on all its boards.
    """
    state = await Replica(server.store, tournament_of(desk.page)).catch_up()  # only to read the score slips
    slips = [s for s in state.seating.sittings() if s.session == session]
    slips.sort(key=lambda s: (s.round, number_order(s.table_id)))
    scores = [PART_SCORES[at * at % 11] * (1 if int(s.ns[0]) < int(s.ew[0]) else -1) for at, s in enumerate(slips)]
    await desk.tab("Results")
    await desk.type(*(f"{score:+}" for slip, score in zip(slips, scores, strict=True) for _ in slip.boards))
    await desk.sees("Every round is played")
    boards, points = defaultdict(list), Counter()
    for slip, score in zip(slips, scores, strict=True):
        boards[slip.boards].append((slip, score))
    for lines in boards.values():
        for slip, score in lines:
            share = (sum((score > other) + (score >= other) for _, other in lines) - 1) / (2 * len(lines) - 2)
            points.update({slip.ns[0]: 100 * share / len(boards), slip.ew[0]: 100 * (1 - share) / len(boards)})
    return points, {frozenset(slip.entrants) for slip in slips}


async def test_a_qualifier_of_two_sections_and_two_sessions_leads_to_finals_and_prizes(server, browser):
    page = await new_event(browser, server.url, KEY, "Spring Cup")
    desk = Desk(page)
    await enter_names(page, PAIRS)
    await fill(page, {"Boards to play": 6, "Sections": 2})
    await page.get_by_role("radio", name="3 rounds of 2 · 6 boards · two winners · 2 sections").check()
    await seat(page)
    saturday, met = await play(desk, server, 1)

    await desk.tab("Seating")
    await press(page, "Choose a movement")
    await fill(page, {"Date": "2027-02-07"})
    await press(page, "Preview the seating")
    await desk.approve("Mitchell")
    await desk.tab("Players")
    await desk.click("Change", desk.row("Ada Ace"))
    await desk.click("A substitute plays", desk.dialog)
    await desk.fill({"Name of the substitute": "Stan Din", "In place of": "Ada Void"})
    await desk.finish()
    await desk.sees("Substitute: Stan Din, session 2")
    sunday, met_on_sunday = await play(desk, server, 2)
    assert not met & met_on_sunday

    await desk.tab("Ranking", "Places")
    for name, names, points in (("Session 1", "Ada Void", saturday), ("Session 2", "Stan Din", sunday)):
        await fill(page, {"List": name})
        await desk.sees(f"Ada Ace – {names}", f"{points['1']:.2f}", within=desk.row("Ada Ace"))
    await desk.tab("Ranking", "Finals")
    await fill(page, {"Last place of each final": 6})
    await desk.sees("A final: 6 entrants", "B final: 6 entrants")
    await press(page, "Make the finals")
    await desk.sees("Spring Cup, B final")
    qualifier = page.url

    in_order = [who for who, _ in (saturday + sunday).most_common()]
    for letter, qualified in (("A", in_order[:6]), ("B", in_order[6:])):
        await page.get_by_role("button", name=f"Spring Cup, {letter} final").click()
        await sees(page, "Who is playing?")
        await seat(page, "Howell", boards=1)
        final, _ = await play(desk, server, 1)
        assert final.keys() == set(qualified)
        # Half of twelve boards are carried into five.
        totals = {who: (6 * (saturday[who] + sunday[who]) / 2 + 5 * final[who]) / 11 for who in final}
        names = [f"{FIRST_NAMES[int(who) - 1]} Void" for who in sorted(totals, key=totals.get, reverse=True)]
        await desk.tab("Ranking", "Places")
        await desk.sees(f"{max(totals.values()):.2f}", within=desk.row(names[0]))
        await list_prizes(page, {"Amounts": "100, 60"})
        paper = await printed(browser, page, "Prize list")
        await expect(winners(paper)).to_contain_text(names[:2])
        await expect(winners(paper)).to_contain_text(["100", "60"])
        await paper.close()
        await page.goto(qualifier)
        await desk.sees("Open a final to seat it")

    await desk.tab("Players")
    await desk.change("Ada Ace", "Fine or bonus", {"Points": 1})
    await desk.tab("Ranking", "Finals")
    await page.get_by_role("button", name="A correction waits").click()
    await press(page, "See what has changed")
    # One matchpoint of the 120 that twelve boards are worth.
    carried = f"Carry-over {(saturday['1'] + sunday['1']) / 2 - 100 / 120:.2f}"
    await desk.sees(carried, within=desk.dialog)
    await desk.finish("Take the change")
    await expect(page.get_by_role("button", name="See what has changed")).to_be_hidden()
    await desk.tab("Players")
    await desk.sees(carried, within=desk.row("Ada Ace"))
