"""Making finals over HTTP."""

import pytest

from tests.support.hall import enter
from tests.support.live import bearer
from topboard import Outcome, Prizes
from topboard.commands import SetPrizes, SetPublication
from topboard.store.replica import Replica


async def test_a_repeated_request_makes_the_same_finals_and_another_is_refused(server, director, http):
    for table, score in ((1, 420), (2, 170)):
        await enter(director, 1, table, 1, Outcome(score=score))
    await director.do(SetPrizes(prizes=(Prizes(values=(10,)),)))
    await director.do(SetPublication(settings={"club_number": "7", "event_code": "1", "awards": [{"points": [9]}]}))

    async def make(request):
        params = {"id": request, "places": "2", "percent": 50, "language": "nb"}
        return (await http.post("finals", params=params, headers=bearer(server.key))).json()

    first, again, other = [await make(request) for request in ("one", "one", "two")]
    assert (again["finals"], other["code"], len(await server.store.tournaments())) == (first["finals"], "has_finals", 3)
    final = await Replica(server.store, first["finals"][0]).catch_up()
    assert final.name.endswith(", A-finale")
    # By Neuberg, the better of two results at four tables gets (2 + 1) * 4 / 2 - 1 of six matchpoints.
    assert [each.carry_over_percent for each in final.entrants.values()] == pytest.approx([500 / 6] * 2)
    publication = final.publication
    assert (publication.club_number, publication.event_code, publication.awards, final.prizes) == ("7", "", (), ())
