"""Private links."""

from tests.support.hall import deal
from tests.support.live import bearer
from tests.support.room import FOUR_SPADES
from topboard import commands
from topboard_clients import Table


async def test_a_link_comes_from_the_pairs_table_and_shows_its_own_results_alone(director, http, keys):
    async def ask(path, key):
        return await http.get(path, headers=bearer(key))

    async def contracts(entrant, key):
        card = (await ask(f"entrants/{entrant}/scorecard", key)).json()
        return [
            board["outcome"] and board["outcome"]["contract"] for each in card["sittings"] for board in each["boards"]
        ]

    await director.do(commands.SetDeals(deals=(deal(1),)))
    first, second = [(await director.page(f"table/{name}"))["sittings"] for name in "12"]
    own, other = first[0]["ns"][0], second[0]["ns"][0]
    async with (
        Table(director.url, director.tournament, keys["table"]) as table,
        Table(director.url, director.tournament, (await director.codes())["2"]) as neighbour,
    ):
        for each in (table, neighbour):
            await each.submit(1, 1, FOUR_SPADES)
        assert (await ask(f"entrants/{own}/link", keys["table"])).status_code == 403
        for who, number in ((other, 1), (first[1]["ew"][0], 2)):
            assert (await table.send(commands.ShowLink(entrant=who, round=number))).code == "not_seated_here"
        await table.do(commands.ShowLink(entrant=own, round=1))
    link = (await ask(f"entrants/{own}/link", keys["table"])).json()["key"]
    assert [await contracts(*each) for each in ((own, link), (other, link), (own, ""))] == [["4S"], [None], [None]]
    for path in ("boards/1", "pages/table/1", f"entrants/{own}/link", "members/1"):
        assert (await ask(path, link)).status_code == 403
    assert (
        await http.post("commands", json={"id": "x", "type": "call_director"}, headers=bearer(link))
    ).status_code == 403

    await director.do(commands.ChangeReveal(reveal={"travellers": "never"}))
    assert await contracts(own, link) == [None]
    await director.do(commands.RevokeCode(table=f"{own}/own"))
    await director.page("director/generations", bool)
    assert (await ask(f"entrants/{own}/scorecard", link)).status_code == 401
