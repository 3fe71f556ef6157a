"""Ids that a user types may have slashes in them."""

from urllib.parse import quote

import pytest

from tests.support.live import monrad
from topboard.model.entrant import Entrant, Player
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.registry import command_from
from topboard_clients.api import call


@pytest.mark.parametrize("entrant", ["3/4", "/ø%2F/"])
async def test_an_entrant_and_a_member_are_found_whatever_their_ids(server, entrant):
    async with monrad(server.url, server.key) as director:
        await director.do(SetEntrants(entrants=(Entrant(id=entrant, players=(Player(name="Ann Ace"),)),)))
        await director.do(
            command_from({"id": "m", "type": "set_members", "members": [{"member": entrant, "name": "Bo"}]})
        )

        async def get(path):
            whole = f"tournaments/{director.tournament}/{path.format(quote(entrant, safe=''))}"
            return await call(server.url, server.key, whole, patience_s=0)

        assert "Ann Ace" in str(await get("entrants/{}"))
        assert await get("entrants/{}/scorecard") != await get("entrants/{}")
        assert "key" in await get("entrants/{}/link")
        assert (await get("members/{}"))["name"] == "Bo"
