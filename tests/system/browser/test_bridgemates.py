"""Bridgemates, from the director's page."""

from playwright.async_api import expect

from tests.support.data_connector import INITIALIZE, DataConnector
from tests.support.directing import Desk
from tests.support.hall import barometer, event
from tests.support.linked import until
from topboard_clients.players import invented_entrants


async def test_an_evening_on_bridgemates(server, browser):
    browser.tolerate("400")
    pairs, seating = invented_entrants(8, 2, 1), barometer(4, 3)
    async with event(server, pairs, seating) as director, event(server, pairs, seating, name="Other") as other:
        with DataConnector() as units:
            desk = await Desk.open(browser, server.url, director.tournament, server.key)
            await desk.tab("Seating", "Bridgemates")
            await desk.sees("has not been tried with real units")
            await desk.click("Start the Bridgemates")
            address = "Address of the computer with the base station"
            await desk.fill({"Club id": "77", "Licence key": "not-a-real-licence", address: "the club's PC"})
            await desk.click("Save", desk.dialog)
            await desk.sees("is not a Data Connector's address")
            await desk.fill({address: f" 127.0.0.1:{units.port} "})
            await desk.click("Save", desk.dialog)
            await desk.sees("This clears the units")
            await desk.finish("Start the Bridgemates")
            await desk.sees("The Bridgemates are linked.")
            await desk.sees(f"on the units is {units.settings2['A'].bm2_pi_ncode}")
            assert units.logins == {("77", "not-a-real-licence")}

            await desk.tab("Room")
            units.enter(2, 1, 1, "4S", "N", 10)
            await expect(desk.page.get_by_role("button", name="Table 2, round 1: 1 of 1")).to_be_visible()
            units.enter(3, 1, 1, "4S", "N", 10, PairNorthSouth=9, DeclaringPair=9)
            await desk.sees("A Bridgemate has it for pairs 9 and 6", within=desk.attention)
            units.call(4, 1)
            await desk.click("On my way", desk.item("Table 4"))
            await until(lambda: units.calls["A", 4] == 3)

            units.kill()
            await desk.sees("No results are coming in from the Bridgemates.", f"does not answer at {units.url}")
            norsk = await Desk.open(browser, server.url, director.tournament, server.key, 390, 844, locale="nb-NO")
            await norsk.sees("Data Connector svarer ikke", "En Bridgemate har det for par 9 og 6")
            await norsk.click("Se på det")
            await norsk.sees("PIN-koden til TL-menyen")
            units.start()
            await desk.sees("The Bridgemates are linked.")

            second = await Desk.open(browser, server.url, other.tournament, server.key)
            await second.tab("Seating", "Bridgemates")
            await second.click("Start the Bridgemates")
            await second.finish("Start the Bridgemates")
            await second.sees("The Bridgemates are in use for Club night.")
            assert units.asked[INITIALIZE] == 1

            await desk.tab("Seating", "Bridgemates")
            await desk.click("Load the units again")
            await desk.finish("Load the units again")
            await until(lambda: units.asked[INITIALIZE] == 2 and units.holds(2, 1, 1))
            await desk.click("Stop using Bridgemates")
            await desk.finish("Stop using Bridgemates")
            await desk.click("Start the Bridgemates")
            units.enter(1, 1, 1, "PASS")
            await until(lambda: not units.unaccepted())
            assert units.asked[INITIALIZE] == 2
            await desk.click("Stop using Bridgemates")
            await desk.finish("Stop using Bridgemates")
