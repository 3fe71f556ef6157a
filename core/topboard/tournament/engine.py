"""The state machine. No I/O and no clock: the same commands always give the same facts."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from topboard.errors import InputError, RefusalError
from topboard.tournament.changes import note_change
from topboard.tournament.commands.event import CreateTournament
from topboard.tournament.commands.held import CommandHeld, NotYetKnownError
from topboard.tournament.commands.knockout import due_ties
from topboard.tournament.commands.monrad import due_draw
from topboard.tournament.commands.seating import RoundSeated
from topboard.tournament.drawing import Draft, DraftSet
from topboard.tournament.protocol import Advice, Command, Fact, Stamp, Verdict
from topboard.tournament.state import Tournament

MAX_HELD_PER_TABLE = 250


@dataclass(frozen=True, slots=True)
class Step:
    """What came of one command. The tournament's own steps, such as a draw that fell due, have no verdict."""

    stamp: Stamp
    facts: Sequence[Fact]
    verdict: Verdict | None = None


def decide(state: Tournament, command: Command, stamp: Stamp) -> Step:
    """The facts and the verdict for a command, leaving the state as it is."""
    earlier = state.verdicts.get(_key(state, command.id, stamp.table))
    if earlier is not None:
        return Step(stamp, (), earlier)
    return _decide_afresh(state, command, stamp)


def apply(state: Tournament, step: Step) -> Tournament:
    if step.verdict is not None and step.stamp.role == "director":
        note_change(state, step.verdict.id, step.stamp.at, step.facts)
    for fact in step.facts:
        fact.apply(state)
    if (verdict := step.verdict) is not None:
        state.verdicts[_key(state, verdict.id, verdict.table)] = verdict
        if verdict.status != "held" and verdict.id in state.held and state.held[verdict.id][1].table == verdict.table:
            del state.held[verdict.id]
    return state


def refuse(command: Command, stamp: Stamp, error: InputError) -> Step:
    code, details = (error.code, error.details) if isinstance(error, RefusalError) else ("invalid", {})
    verdict = Verdict(id=command.id, status="refused", code=code, reason=str(error), details=details, table=stamp.table)
    return Step(stamp, command.if_refused(stamp, verdict), verdict)


def retry(state: Tournament, command: Command, stamp: Stamp) -> Step | None:
    """The step for a held command, unless it must wait longer."""
    step = _decide_afresh(state, command, stamp)
    return None if step.verdict and step.verdict.status == "held" else step


def handle(state: Tournament, command: Command, stamp: Stamp) -> list[Step]:
    """Decide and apply a command, and then any held ones that it lets through."""
    step = decide(state, command, stamp)
    apply(state, step)
    return [step, *release_held(state)]


def release_held(state: Tournament, retry: Callable[[Tournament, Command, Stamp], Step | None] = retry) -> list[Step]:
    steps: list[Step] = []
    before = -1
    while state.held and before != len(steps):
        before = len(steps)
        for waiting, (command, stamp) in list(state.held.items()):
            if waiting in state.held and (step := retry(state, command, stamp)):
                apply(state, step)
                steps.append(step)
    return steps


def due(state: Tournament) -> Callable[[], Sequence[Fact]] | None:
    """Work that the tournament owes itself, if any. Asking is cheap; doing it may not be."""
    work = None if state.final else due_draw(state) or due_ties(state)
    if work is None or not state.held:
        return work
    # While anything is held, a draw is made only if it proves to be the very one that was lost.
    named = {getattr(command, "draw", None) for command, _ in state.held.values()} - state.seating.draws - {None}
    facts = work() if named else ()
    made = {fact.draw for fact in facts if isinstance(fact, RoundSeated)}
    made.update(Draft(fact.sittings).draw for fact in facts if isinstance(fact, DraftSet))
    return (lambda: facts) if made & named else None


def advance(state: Tournament, at: float = 0.0) -> list[Step]:
    """Do and apply all that is due."""
    steps = []
    while work := due(state):
        steps.append(Step(Stamp(role="system", at=at), work()))
        apply(state, steps[-1])
        steps += release_held(state)
    return steps


def play(commands: Iterable[Command], state: Tournament | None = None) -> Tournament:
    """Run commands as the director, with no server. The first refusal raises InputError."""
    state = state or Tournament()
    for command in commands:
        verdict = handle(state, command, Stamp(role="director"))[0].verdict
        if verdict and verdict.status != "accepted":
            raise RefusalError(verdict.code, verdict.reason, **verdict.details)
        advance(state)
    return state


def _decide_afresh(state: Tournament, command: Command, stamp: Stamp) -> Step:
    try:
        _admit(state, command, stamp)
        facts = command.decide(state, stamp)
    except NotYetKnownError as gap:
        if command.id in state.given_up:
            return refuse(command, stamp, gap)
        if stamp.role == "table" and not _may_wait(state, command, stamp):
            reason = f"Table {stamp.table} has too many results waiting. Call the director."
            return refuse(command, stamp, RefusalError("too_many_held", reason))
        held = Verdict(id=command.id, status="held", code=gap.code, reason=str(gap), table=stamp.table)
        return Step(stamp, [CommandHeld.of(command, stamp)], held)
    except InputError as error:
        return refuse(command, stamp, error)
    advice = [fact for fact in facts if isinstance(fact, Advice)]
    if not advice:
        return Step(stamp, facts, Verdict(id=command.id, status="accepted", table=stamp.table))
    first, reason = advice[0], " ".join(each.message for each in advice)
    verdict = Verdict(
        id=command.id, status="accepted", code=first.code, reason=reason, details=first.details, table=stamp.table
    )
    return Step(stamp, facts, verdict)


def _key(state: Tournament, command: str, table: str) -> str:
    """Where a verdict is kept. An id is its sender's own, so that nobody can spoil another's by using it first."""
    first = state.verdicts.get(command)
    return command if first is None or first.table == table else f"{table}\0{command}"


def _may_wait(state: Tournament, command: Command, stamp: Stamp) -> bool:
    if command.id in state.held:
        return state.held[command.id][1].table == stamp.table
    return sum(held.table == stamp.table for _, held in state.held.values()) < MAX_HELD_PER_TABLE


def _admit(state: Tournament, command: Command, stamp: Stamp) -> None:
    if stamp.role not in command.roles:
        raise RefusalError("forbidden", f"A {stamp.role} may not send this command.")
    if stamp.role == "table" and stamp.generation < state.generations.get(stamp.table, 0):
        raise RefusalError("revoked", f"The director has replaced the code of table {stamp.table}.")
    if not state.created and not isinstance(command, CreateTournament):
        raise RefusalError("no_tournament", "The tournament has not been created.")
    if state.final and not command.when_final:
        raise RefusalError("final", "The results are final. The director can reopen them.")
