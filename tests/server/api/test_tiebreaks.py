"""Four meet once each, and every match is a whitewash: 2 beats 1 and 3, 1 beats 3 and 4, 3 beats 4, 4 beats 2."""

import pytest

from tests.support.room import Room
from topboard.model.result import Outcome
from topboard.model.sitting import Sitting, draw_id
from topboard.tournament.event.settings import ChangeRules, CreateTournament, MakeFinal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.matches.commands import SubmitMatchTotal
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.seating.publishing import PublishSeating
from topboard.views.tiebreaks import tiebreak_advice
from topboard_clients import Director
from topboard_clients.players import invented_entrants

WINNERS_FIRST = {1: ["21", "34"], 2: ["13", "42"], 3: ["14", "23"]}
SLAM, PART_SCORE = Outcome(contract="7NT", declarer="N", tricks=13), Outcome(contract="1C", declarer="N", tricks=7)
KOYA, ENCOUNTER = [{"name": "koya"}], [{"name": "direct_encounter"}]


def pairs_round(number):
    """One board at two tables. North-South win at the first, and East-West at the second."""
    (a, b), (c, d) = WINNERS_FIRST[number]
    seats = [
        Sitting(round=number, table=t, ns=(ns,), ew=(ew,), boards=(number,)) for t, ns, ew in ((1, a, b), (2, d, c))
    ]
    yield PublishSeating(sittings=tuple(seats))
    for table, outcome in (("1", SLAM), ("2", PART_SCORE)):
        yield SubmitResult(round=number, table=table, board=number, outcome=outcome, draw=draw_id(seats))


def teams_round(number):
    boards = tuple(range(8 * number - 7, 8 * number + 1))
    seats = [
        Sitting(round=number, table=2 * place + room, ns=(ns,), ew=(ew,), boards=boards, match=match)
        for place, match in enumerate(WINNERS_FIRST[number])
        for room, (ns, ew) in enumerate([match, match[::-1]], 1)
    ]
    yield PublishSeating(sittings=tuple(seats))
    for match in WINNERS_FIRST[number]:
        yield SubmitMatchTotal(match=match, home=match[0], away=match[1], home_imps=100, away_imps=1)


EVENTS = [("pairs", pairs_round, 100), ("teams", teams_round, 20)]


@pytest.mark.parametrize(("form", "commands", "win"), EVENTS)
async def test_the_director_s_tie_breaks_order_the_live_ranking(server, form, commands, win):
    create = CreateTournament(name="Round robin", form=form, rules={"tiebreaks": ENCOUNTER})
    async with await Director.create(server.url, server.key, create) as director:
        await director.do(SetEntrants(entrants=invented_entrants(4, 2, 1)))
        for number in WINNERS_FIRST:
            for command in commands(number):
                await director.do(command)
        assert [row["id"] for row in (await director.ask("standings"))["standings"]] == ["2", "1", "3", "4"]
        await director.do(ChangeRules(rules={"tiebreaks": KOYA}))
        await director.do(MakeFinal())
        shown = await director.standings(final=True)
        asked = (await director.ask("standings"))["standings"]
    assert [(row["id"], row["rank"]) for row in shown] == [("2", 1), ("1", 2), ("4", 3), ("3", 4)]
    assert [row["tiebreaks"] for row in asked] == [{"koya": win}, {"koya": 0}, {"koya": win}, {"koya": 0}]


@pytest.mark.parametrize(("form", "commands", "win"), EVENTS)
def test_a_place_is_explained_and_koya_warns_until_all_have_met(form, commands, win):
    room = Room(4, form, tiebreaks=[{"name": "wins"}, *KOYA])
    assert {place.rank for place in room.places().values()} == {1}
    for number in WINNERS_FIRST:
        for command in commands(number):
            room.do(command)
        assert bool(tiebreak_advice(room.state)) == (number < 3)
    wins, koya = room.state.scorer.explain("4")["tiebreaks"]
    assert (wins["decided"], wins["level_with"]) == (False, [{"id": "3", "value": 1}])
    assert (koya["decided"], koya["ahead_of"]) == (True, [{"id": "3", "value": 0}])
    assert [(term["round"], term["opponent"], term["adds"]) for term in koya["counted"]] == [(2, "2", win), (3, "1", 0)]
    assert [(place.id, place.rank) for place in room.state.standings(1).places()] == [
        ("2", 1),
        ("3", 1),
        ("1", 3),
        ("4", 3),
    ]
    assert room.rebuilt().standings().places() == room.state.standings().places()
