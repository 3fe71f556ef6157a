"""A pairs movement that is changed after some rounds are played."""

from collections import Counter

import pytest

from tests.support.inspector import meetings, played
from tests.support.room import Room, at_table
from tests.support.views import shown
from topboard.model.entrant import Entrant
from topboard.movements import completion
from topboard.movements.plan import Movement
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.field.departures import Withdraw
from topboard.tournament.recovery.undo import Undo
from topboard.tournament.registry import command_from
from topboard.views.other_movements import other_movements


def in_play(kind, pairs, rounds_played, rounds=None):
    room = Room(pairs)
    room.do(SetMovement(movement=Movement(kind=kind, rounds=rounds)))
    for number in range(1, rounds_played + 1):
        room.play_round(number)
    return room


def suggested(room, newcomers):
    new = [{"id": str(100 + n)} for n in range(newcomers)]
    found = shown(other_movements, room.state, newcomers=newcomers)["suggestions"]
    return [command_from({**each["command"], "id": f"m{n}", "newcomers": new}) for n, each in enumerate(found)]


def check(room, results, first_new_round):
    """Every result stands where it was, nobody replays a board, and all have a place in each later round."""
    state = room.state
    assert {result.slot: result for result in state.entered()} == results
    assert state.misfits() == []
    assert state.seating.current_round == first_new_round
    sittings = list(state.seating.sittings())
    assert max(Counter((who, b) for s in played(sittings) for who in s.entrants for b in s.boards).values()) == 1
    here = sorted(who for who in state.entrants if not state.attendance.absence(who, first_new_round))
    for number in range(first_new_round, state.seating.last_round + 1):
        assert sorted(who for s in room.sittings(number) for who in s.entrants) == here
        assert len({s.table for s in room.sittings(number)}) == len(room.sittings(number))


def test_two_more_pairs_come_to_a_howell_of_eight_after_round_one():
    room = in_play("howell", 8, 1)
    results, before = dict(room.state.results), room.places()
    newcomers = (Entrant(id="9"), Entrant(id="10"))
    change = room.do(SetMovement(movement=Movement(kind="howell"), newcomers=newcomers, score="average_minus"))
    check(room, results, 2)
    assert (len(results), room.attention()) == (12, [])
    assert [room.places()[who].percent for who in ("9", "10")] == [40, 40]
    met = meetings(room.state.seating.sittings())
    assert (len(met), set(met.values()), met[frozenset(("9", "10"))]) == (44, {1}, 0)  # all else play all
    room.do(Undo(version=change.id))
    assert (room.places(), room.state.seating.last_round) == (before, 7)


@pytest.mark.parametrize("change", [2, 1, -1, -2])
@pytest.mark.parametrize(
    ("kind", "pairs"), [("howell", 7), ("howell", 10), ("mitchell", 12), ("mitchell_switched", 14)]
)
@pytest.mark.parametrize("rounds_played", [1, 3])
def test_every_suggestion_keeps_every_result(kind, pairs, change, rounds_played, monkeypatch):
    monkeypatch.setattr(completion, "_STEPS", 2000)
    monkeypatch.setattr("topboard.movements.irregular.completion", completion.completion.__wrapped__)
    room = in_play(kind, pairs, rounds_played)
    for who in ("2", "5")[: max(0, -change)]:
        room.change(Withdraw(entrant=who, from_round=rounds_played + 1))
    results, commands = dict(room.state.results), suggested(room, max(0, change))
    assert commands[0].movement.kind == kind
    for command in commands:
        room.do(command)
        check(room, results, rounds_played + 1)
        room.do(Undo(version=command.id))


def test_after_more_rounds_the_search_finds_rounds_with_no_rematch_and_north_south_stay():
    room = in_play("mitchell", 14, 3)
    results = dict(room.state.results)
    room.do(suggested(room, 2)[0])
    check(room, results, 4)
    assert room.attention() == []
    homes = {(s.ns, s.table) for s in room.state.seating.sittings()}
    assert sorted(table for _, table in homes) == list(range(1, 9))


def test_a_round_that_goes_on_is_finished_as_it_was_seated():
    room = in_play("howell", 8, 0)
    room.play_round(1, but="3")
    waiting = room.result(*room.sittings(1)[2].slots[0])
    room.do(suggested(room, 2)[0])
    room.do(waiting, at_table("3"))
    assert room.state.seating.rounds[1].due == 12
