"""The engine alone, on a log that is not about bridge: a ladder whose rungs must be climbed in order."""

from dataclasses import dataclass
from typing import Literal

from topboard.errors import RefusalError
from topboard.log.catalogue import Catalogue
from topboard.log.engine import Engine
from topboard.log.held import CommandHeld, GiveUpHeld, HeldGivenUp, NotYetKnownError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.log.state import LogState
from topboard.model.record import record

SENDER, TOP = Stamp(role="director"), 3


@dataclass(slots=True)
class Ladder(LogState):
    rung: int = 0


@record
class Climb(Command):
    type: Literal["climb"] = "climb"
    to: int

    def decide(self, state, stamp):
        if self.to > state.rung + 1:
            raise NotYetKnownError("gap", "A rung is missing.")
        if self.to <= state.rung:
            raise RefusalError("below", "That rung is behind.")
        return [Moved(to=self.to)]


@record
class Moved(Fact):
    type: Literal["moved"] = "moved"
    to: int

    def apply(self, state):
        state.rung = self.to


ENGINE = Engine(
    Catalogue([Climb, GiveUpHeld], [Moved, CommandHeld, HeldGivenUp]),
    admit=lambda *_: None,
    admit_held=lambda *_: None,
    due=lambda state: (lambda: [Moved(to=0)]) if state.rung == TOP else None,
    review=lambda state, command, facts: (facts, ()),
    observers=(),
)


def verdicts(state, command):
    return [(step.verdict.id, step.verdict.status) for step in ENGINE.handle(state, command, SENDER)]


def test_a_repeated_command_changes_nothing_and_gets_its_first_verdict():
    state = Ladder()
    assert [verdicts(state, Climb(id="a", to=1)) for _ in range(2)] == [[("a", "accepted")]] * 2
    assert verdicts(state, Climb(id="b", to=1)) == [("b", "refused")]
    assert (state.rung, state.applied[Moved]) == (1, 1)


def test_held_commands_go_through_when_the_gap_is_filled_and_then_what_is_due_is_done():
    state = Ladder()
    assert verdicts(state, Climb(id="c", to=3)) + verdicts(state, Climb(id="b", to=2)) == [("c", "held"), ("b", "held")]
    assert ENGINE.advance(state) == []
    assert verdicts(state, Climb(id="a", to=1)) == [(name, "accepted") for name in "abc"]
    assert (state.rung, state.held) == (TOP, {})
    assert [step.facts for step in ENGINE.advance(state)] == [[Moved(to=0)]]


def test_a_held_command_that_is_given_up_is_refused():
    state = Ladder()
    verdicts(state, Climb(id="b", to=2))
    assert verdicts(state, GiveUpHeld(id="g", command="b")) == [("g", "accepted"), ("b", "refused")]
