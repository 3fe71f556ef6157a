"""A Monrad's rounds that are out but not begun, after someone has left or come."""

from dataclasses import replace

from topboard.draws.history import History
from topboard.draws.mending import filled
from topboard.log.protocol import Fact
from topboard.model.sitting import Sitting
from topboard.tournament.drawing.monrad import running_plan
from topboard.tournament.drawing.rounds import draw_facts, history_before, present
from topboard.tournament.seating.changing import reseat
from topboard.tournament.state import Tournament


def rounds_to_mend(state: Tournament) -> list[int]:
    if state.plan is None or state.knockout is not None:
        return []
    rounds = state.seating.rounds
    begun = max(filter(state.play_started, rounds), default=0)
    return [number for number in rounds if number > begun and state.plan.first_round <= number <= state.plan.rounds]


def mended_round(state: Tournament, number: int, *, redraw: bool) -> tuple[list[Fact], bool]:
    """Two who sit out meet, if they may. Only if that is not enough is the round drawn again, which the flag tells."""
    plan, here = running_plan(state), present(state, number)
    if len(here) < 2:
        return [], redraw
    history = history_before(state, number)
    sittings = _with_byes_joined(
        state, list(state.seating.rounds[number].sittings), History.of(state.seating.sittings())
    )
    waiting = [who for sitting in _byes(state, sittings) for who in sitting.entrants]
    fewest = min(history.byes[who] for who in here)
    fair = len(waiting) <= (plan.odd == "bye") and all(history.byes[who] == fewest for who in waiting)
    if fair and not redraw and here <= {who for sitting in sittings for who in sitting.entrants}:
        return reseat(state, number, sittings), False
    return draw_facts(state, plan, number, as_draft=False), True


def _byes(state: Tournament, sittings: list[Sitting]) -> list[Sitting]:
    return [sitting for sitting in sittings if sitting.sit_out and not state.attendance.holds_place(sitting)]


def _with_byes_joined(state: Tournament, sittings: list[Sitting], history: History) -> list[Sitting]:
    byes = sorted(_byes(state, sittings), key=lambda sitting: sitting.table)
    if len(byes) != 2 or running_plan(state).odd != "bye":
        return sittings
    (one, *_), (other, *_) = (bye.entrants for bye in byes)
    plan, fixed = running_plan(state), state.attendance.fixed
    if other in history.met[one] or other in fixed or any({one, other} <= set(g) for g in plan.apart(byes[0].round)):
        return sittings
    rest = [sitting for sitting in sittings if sitting not in byes]
    joined = filled(replace(byes[0], match=""), other, [*rest, byes[0]], teams=state.form == "teams")
    return sorted(rest + joined, key=lambda sitting: sitting.table)
