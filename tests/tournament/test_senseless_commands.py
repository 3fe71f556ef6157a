"""Commands of every type, well shaped but senseless, through the engine and everything that reads its state."""

import random

import pytest

from tests.support.nonsense import ODD_TEXTS, Nonsense
from tests.support.room import Room, at_table
from tests.support.views import DIRECTOR, parameters_of, shown
from topboard.draws.plan import MonradPlan
from topboard.errors import InputError
from topboard.log.protocol import Stamp
from topboard.movements.plan import Movement
from topboard.tournament.drawing.knockout import StartKnockout
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.event.settings import Reopen
from topboard.tournament.registry import COMMANDS, command_from
from topboard.views.preview import preview
from topboard.views.ranking import standings_rows
from topboard.wire.codec import pack
from topboard_server.api.routes.queries import QUERIES

PLAN = MonradPlan(rounds=4, boards_per_round=2, seed="1")
EVENTS = {
    "empty": (6, "pairs", None),
    "monrad": (7, "pairs", StartMonrad(plan=PLAN)),
    "mitchell": (7, "pairs", SetMovement(movement=Movement(kind="mitchell", boards_per_round=2))),
    "swiss": (5, "teams", StartMonrad(plan=PLAN)),
    "knockout": (6, "teams", StartKnockout(boards_per_segment=2, segments=2)),
    "individual": (8, "individual", SetMovement(movement=Movement(kind="individual", boards_per_round=1))),
}


def ask_anything(room, rng, query):
    """Whether the question was answered. It may be refused, but only with a message."""
    texts, numbers = [*"11223", *room.state.fixtures][:8], [0, 1, 1, 2, 3, 50, 999_999_999]
    params = {}
    for each in parameters_of(query.view):
        needed = each.default is each.empty
        if needed or rng.random() < 0.4:
            params[each.name] = rng.choice(
                numbers if "int" in str(each.annotation) else texts + ODD_TEXTS * (not needed)
            )
    if "format" in params:
        params["format"] = rng.choice(["usebio", "pbn", "html", "csv", "results-csv", "json"])
    role = rng.choice(query.roles)
    try:
        shown(query.view, room.indexes, Stamp(role=role, table="1" if role == "table" else ""), **params)
    except InputError:
        return False
    return True


def play_nonsense(event, seed):
    rng = random.Random(f"{event}/{seed}")
    entrants, form, start = EVENTS[event]
    room, nonsense, accepted, answered = Room(entrants, form), Nonsense(rng), 0, []
    if start:
        room.do(start)
        for number in range(1, rng.randint(1, 3)):
            room.play_round(number)
    for name in rng.sample([*COMMANDS] * 3, 3 * len(COMMANDS)):
        nonsense.learn(room.state)
        data = nonsense.command(name)
        try:
            command = command_from(data)
        except InputError:
            continue
        stamp = DIRECTOR if "director" in command.roles else at_table("1")
        if rng.random() < 0.05:
            shown(preview, room.indexes, stamp, data=data)
        if room.send(command, stamp).status != "accepted":
            continue
        accepted += 1
        pack(room.pages.build())
        answered += [ask_anything(room, rng, rng.choice(QUERIES)) for _ in range(3)]
        if room.state.final:
            room.do(Reopen())
        missing = sorted(slot for seated in room.state.seating.rounds.values() for slot in seated.missing)
        for slot in missing[: rng.choice([0, 0, 3])]:
            room.send(room.result(*slot))
    return room, accepted, answered


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("event", EVENTS)
def test_nothing_raises_and_the_log_reads_back_the_same(event, seed):
    room, accepted, answered = play_nonsense(event, seed)
    rebuilt = room.rebuilt()
    assert standings_rows(rebuilt, rebuilt.standings()) == standings_rows(room.state, room.state.standings())
    assert accepted > 20
    assert sum(answered) > len(answered) / 3
