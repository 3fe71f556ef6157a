"""The movements that could take over in play, when the field has grown or shrunk."""

from contextlib import suppress
from dataclasses import replace

from typing_extensions import TypedDict

from topboard.errors import InputError, RefusalError
from topboard.model.record import MAX_NEWCOMERS, MAX_ROUNDS
from topboard.movements.build import numbered
from topboard.movements.plan import KINDS, Movement
from topboard.movements.suggestion import Suggestion, summary
from topboard.tournament.state import Tournament
from topboard.views.policy import Audience

_MORE_ROUNDS = (0, 1, 2, -1, -2, 3, 4)  # in the order that they are offered
_MOST_OF_A_KIND = 3


class OtherMovements(TypedDict):
    entrants: int
    suggestions: list[Suggestion]  # the least change first


def other_movements(audience: Audience, newcomers: int = 0, section: str | None = None) -> OtherMovements:
    """For the session in play. Rounds stay as long as they are, so that the sets of boards stay too."""
    if not 0 <= newcomers <= MAX_NEWCOMERS:
        raise InputError(f"At most {MAX_NEWCOMERS} can come late at once.")
    state = audience.state
    seated = state.seating.rounds.get(state.seating.current_round)
    chosen = [m for m in state.movements.chosen.values() if seated and m.session == seated.sittings[0].session]
    present = next((movement for movement in chosen if section in (None, movement.section)), None)
    if present is None:
        return {"entrants": 0, "suggestions": []}
    own = [s for s in state.seating.sittings() if (s.session, s.section) == (present.session, present.section)]
    staying = {who for s in own for who in s.entrants if not state.attendance.absence(who, MAX_ROUNDS)}
    entrants, rounds = len(staying) + newcomers, len({s.round for s in own})
    played = sum(map(state.play_started, {s.round for s in own}))
    others = ("howell", "mitchell_switched") if state.form == "pairs" else KINDS[state.form]
    found: list[Suggestion] = []
    for kind in dict.fromkeys((present.kind, *others)):
        like = replace(present, kind=kind, phantom=None, winners=present.winners if kind == present.kind else None)
        like = replace(like, redeal=present.redeal and kind.endswith("round_robin"))
        found += (each for each in _lengths(state, like, entrants, rounds) if each.rounds > played)
    return {"entrants": entrants, "suggestions": found}


def _lengths(state: Tournament, movement: Movement, entrants: int, rounds: int) -> list[Suggestion]:
    found: dict[int, Suggestion] = {}
    near = [rounds + more for more in _MORE_ROUNDS if rounds + more > 1]
    # Cutting a round robin short would leave some teams with an easier draw.
    for length in [None] if movement.kind.endswith("round_robin") else [*near, None]:
        if len(found) < _MOST_OF_A_KIND and (length or not found):
            with suppress(RefusalError):
                tried = replace(movement, rounds=length)
                each = summary(tried, state.form, numbered(tried, state.form, entrants))
                where = {"session": tried.session, "section": tried.section, "first_board": tried.first_board}
                each.command["movement"].update(where)
                found[each.rounds] = each
    return list(found.values())
