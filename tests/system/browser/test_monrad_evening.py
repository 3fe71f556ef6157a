"""A whole evening by clicks alone, from an empty server to the final ranking."""

import asyncio
from collections import Counter

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.directing import Desk
from tests.support.setting_up import set_up, table_codes, tournament_of
from tests.support.tablet import Tablet, Wifi

NAMES = [f"{name} Trump - {name} Finesse" for name in ("Ada", "Bo", "Cleo", "Dag", "Eir", "Åse")]
TRICKS = {"1": 11, "2": 10, "3": 9}  # in four spades by North, on every board


async def seats(desk, round):
    """North-South and East-West at each table, as the Draw tab has them."""
    await desk.tab("Seating")
    await desk.page.get_by_label("Round", exact=True).select_option(str(round))
    await desk.sees(f"{2 * round - 1}–{2 * round}", within=desk.page.locator("td.last").first)
    numbers = await desk.page.locator("button.seat b").all_text_contents()
    return dict(zip(TRICKS, zip(numbers[::2], numbers[1::2], strict=True), strict=True))


async def play(tablets, round):
    await asyncio.gather(
        *(each.play_round(round, lambda _, table=table: ("4S", "N", TRICKS[table])) for table, each in tablets.items())
    )


async def test_a_pairs_monrad_with_an_outage_a_take_over_and_a_ruling(server, browser):
    desk = Desk(await set_up(browser, server.url, KEY, names=NAMES, movement="Monrad", rounds=3, boards=2))
    tournament, codes = tournament_of(desk.page), await table_codes(browser, desk.page)
    async with Wifi(server.url, browser) as wifi:
        urls = {"1": wifi.url, "2": server.url, "3": server.url}
        tablets = {table: await Tablet.open(browser, urls[table], tournament, codes[table]) for table in TRICKS}
        await tablets["1"].sees("Round 1 of 3", "Connected")
        await expect(desk.page.get_by_role("button", name="Table 1, round 1: 0 of 2")).to_be_visible()

        wifi.cut()
        await play(tablets, 1)
        await desk.page.get_by_role("button", name="Table 1, round 1: 0 of 2 boards. Slow").wait_for()
        wifi.mend()
        await desk.page.get_by_role("button", name="Table 1, round 1: 2 of 2").wait_for()

        dead, tablets["2"] = tablets["2"], await Tablet.open(browser, server.url, tournament, codes["2"])
        await tablets["2"].tap("Score on this device")
        await dead.sees("Another device has taken over table 2")
        await dead.page.close()
        await desk.click("That is fine", desk.item("Another device took over table 2"))
        await play(tablets, 2)

        await desk.page.get_by_role("button", name="Table 3, round 2: 2 of 2").click()
        await desk.click("Ruling", desk.row("Board 3"))
        await desk.fill({"North–South get": "An assigned or weighted score", "Result 1": "4S N +2"})
        await desk.finish()
        await play(tablets, 3)

        await desk.tab("Room")
        await desk.sees("Every round is played", "Provisional")
        await desk.click("Finish the event")
        await desk.finish("Make final")
        await desk.sees("The results are final")
        await tablets["1"].sees("final")

    # Law 78A: two points for each score beaten, so the most tricks take four and the fewest none.
    points = Counter()
    for round in (1, 2, 3):
        seated = await seats(desk, round)
        for board in (2 * round - 1, 2 * round):
            tricks = {**TRICKS, "3": 12} if board == 3 else TRICKS
            for table, (ns, ew) in seated.items():
                won = 2 * sum(tricks[table] > other for other in tricks.values())
                points.update({ns: won, ew: 4 - won})
    await desk.tab("Ranking")
    rows = desk.page.get_by_role("region", name="Ranking").locator("tbody tr")
    await expect(rows.locator("td:nth-child(3)")).to_have_text([f"{total:.2f}" for _, total in points.most_common()])
    for number, total in points.items():
        await desk.sees(f"{100 * total / 24:.2f}", within=rows.filter(has_text=NAMES[int(number) - 1].split(" - ")[0]))
