"""Scores for those who are absent from a round."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from topboard.draws.tables import next_table
from topboard.model.sitting import Sitting
from topboard.tournament.state.attendance import Absence


def with_places_held(sittings: Sequence[Sitting], absences: Iterable[Absence]) -> list[Sitting]:
    """One round's sittings, and a sit-out for each of the absent who is given a score for it."""
    held = list(sittings)
    seated = {who for sitting in sittings for who in sitting.entrants}
    for absence in absences:
        if sittings and absence.score != "none" and absence.entrant not in seated:
            like = next((s for s in absence.vacated if s.round == sittings[0].round), sittings[0])
            table = next_table(held, like.section)
            out = Sitting(round=like.round, table=table, ns=(absence.entrant,), ew=(), boards=like.boards)
            held.append(replace(out, section=like.section, session=like.session, sit_out_score=absence.score))
    return held
