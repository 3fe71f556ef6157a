"""A phone in a field of several pages, where the ranking is paced and compressed."""

import pytest
from playwright.async_api import expect

from tests.support.hall import barometer, enter, event, player_link
from topboard import Outcome
from topboard_clients.players import invented_entrants
from topboard_server.live import watched_page


@pytest.mark.parametrize("can_inflate", [True, False])
async def test_a_phone_follows_its_pair_from_page_to_page(server, browser, monkeypatch, can_inflate):
    monkeypatch.setattr(watched_page, "PACE_S", 0.2)
    entrants, frames = invented_entrants(120, 2, 1), []
    async with event(server, entrants, barometer(60, 1)) as director:
        phone = await browser.open(f"{player_link(director)}&entrant=2", 360, 740)
        if not can_inflate:
            await phone.add_init_script("delete window.DecompressionStream")
        phone.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(type(frame))))
        await phone.reload()
        frames.clear()
        place = phone.locator(".figures b").first
        await expect(place).to_have_text("1=")
        for table, score in ((1, 100), (2, 50), (3, 70)):
            await enter(director, 1, table, 1, Outcome(score=score))
        await expect(place).to_have_text("119=")
        await phone.get_by_role("link", name="Ranking").click()
        await expect(phone.locator(".pager")).to_contain_text("3 / 3")
        last = phone.locator("tbody tr").last
        await expect(last).to_contain_text(entrants[2].players[0].name)
        await enter(director, 1, 4, 1, Outcome(score=-50))
        await expect(last).to_contain_text(entrants[6].players[0].name)
    assert (bytes in frames) == can_inflate
