"""The loop: decide, apply, and retry what is held. No I/O and no clock, so the same commands give the same facts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Generic, TypeVar

from topboard.errors import InputError, RefusalError
from topboard.log.catalogue import Catalogue
from topboard.log.held import CommandHeld, NotYetKnownError
from topboard.log.protocol import Command, Fact, Note, Stamp, Step, Verdict
from topboard.log.state import LogState

S = TypeVar("S", bound=LogState)

Work = Callable[[], Sequence[Fact]]  # that has fallen due; finding it is cheap, and doing it may not be
Decide = Callable[[S, Command, Stamp], Step]
Observer = Callable[[S, Step], Callable[[], None] | None]  # called before a step is applied; what it gives, after


@dataclass(frozen=True, slots=True)
class Engine(Generic[S]):
    """What the log is about comes in through these fields."""

    catalogue: Catalogue
    admit: Callable[[S, Command, Stamp], None]  # raises InputError to refuse a command before it is decided
    admit_held: Callable[[S, Command, Stamp], None]  # raises InputError to refuse one in place of holding it
    due: Callable[[S], Work | None]
    review: Callable[[S, Command, Sequence[Fact]], tuple[Sequence[Fact], Sequence[Note]]]  # may add facts and notes
    observers: Sequence[Observer[S]]

    def decide(self, state: S, command: Command, stamp: Stamp) -> Step:
        """The facts and the verdict for a command, leaving the state as it is."""
        try:
            self.admit(state, command, stamp)
            facts, remarks = self.review(state, command, command.decide(state, stamp))
        except NotYetKnownError as gap:
            return self._hold(state, command, stamp, gap)
        except InputError as error:
            return refuse(command, stamp, error)
        verdict = Verdict(id=command.id, status="accepted", table=stamp.table)
        if notes := [*(note for fact in facts if (note := fact.note())), *remarks]:
            reason = " ".join(each.message for each in notes)
            verdict = replace(verdict, code=notes[0].code, reason=reason, details=notes[0].details)
        return Step(stamp, facts, verdict)

    def apply(self, state: S, step: Step) -> None:
        afterwards = [observe(state, step) for observe in self.observers]
        for fact in step.facts:
            state.applied[type(fact)] += 1
            if isinstance(fact, CommandHeld):
                command = self.catalogue.stored_command(fact.command)
                (state.offered if command.id in state.discarded else state.held)[command.id] = command, fact.stamp
            else:
                fact.apply(state)
        for finish in filter(None, afterwards):
            finish()
        if (verdict := step.verdict) is not None:
            state.verdicts[state.verdict_key(verdict.id, verdict.table)] = verdict
            waiting = state.held.get(verdict.id)
            if waiting and verdict.status != "held" and waiting[1].table == verdict.table:
                del state.held[verdict.id]

    def handle(self, state: S, command: Command, stamp: Stamp, decide: Decide[S] | None = None) -> list[Step]:
        """Decide and apply a command, and then any held ones that it lets through. A repeat gets its first verdict.

        A caller that wants to catch faults gives a `decide` that wraps the engine's own.
        """
        if earlier := state.verdicts.get(state.verdict_key(command.id, stamp.table)):
            repeat = Step(stamp, (), earlier)
            self.apply(state, repeat)  # as a rebuild from the log will
            return [repeat]
        return self.take(state, (decide or self.decide)(state, command, stamp), decide)

    def take(self, state: S, step: Step, decide: Decide[S] | None = None) -> list[Step]:
        """Apply a new step, and then any held commands that it lets through."""
        self.apply(state, step)
        steps, before = [step], 0
        while state.held and before != len(steps):
            before = len(steps)
            for waiting, (command, stamp) in list(state.held.items()):
                again = (decide or self.decide)(state, command, stamp) if waiting in state.held else None
                if again and again.verdict and again.verdict.status != "held":
                    self.apply(state, again)
                    steps.append(again)
        return steps

    def advance(self, state: S, at: float = 0.0) -> list[Step]:
        """Do and apply all that is due."""
        steps = []
        while work := self.due(state):
            steps += self.take(state, step_of(work, at))
        return steps

    def _hold(self, state: S, command: Command, stamp: Stamp, gap: NotYetKnownError) -> Step:
        if command.id in state.given_up:
            return refuse(command, stamp, gap)
        try:
            self.admit_held(state, command, stamp)
        except InputError as error:
            return refuse(command, stamp, error)
        held = Verdict(id=command.id, status="held", code=gap.code, reason=str(gap), table=stamp.table)
        return Step(stamp, [CommandHeld.of(command, stamp)], held)


def step_of(work: Work, at: float) -> Step:
    return Step(Stamp(role="system", at=at), work())


def refuse(command: Command, stamp: Stamp, error: InputError) -> Step:
    code, details = error.code if isinstance(error, RefusalError) else "invalid", dict(error.details)
    verdict = Verdict(id=command.id, status="refused", code=code, reason=str(error), details=details, table=stamp.table)
    return Step(stamp, command.if_refused(stamp, verdict), verdict)
