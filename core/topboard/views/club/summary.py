"""One event, summed up for its club."""

from datetime import UTC, date, datetime

from topboard.club.events import EventSummary, Placing, Progress
from topboard.club.likeness import fingerprint
from topboard.formats.plain import day_of
from topboard.model.entrant import Player
from topboard.tournament.event.standings import final_places
from topboard.tournament.state import Tournament
from topboard.views.club.played_deals import played_deals
from topboard.views.event import planned_rounds
from topboard.views.ranking import master_point_kind, master_points_of


def event_summary(tournament: str, state: Tournament) -> EventSummary:
    sessions = state.seating.sessions()
    players = dict.fromkeys(player for entrant in state.entrants.values() for player in entrant.everyone)
    return EventSummary(
        id=tournament,
        name=state.name,
        day=event_day(state),
        days=tuple(sorted({day for session in (1, *sessions) if (day := day_of(state.date_of(session)))})),
        made=state.created_at,
        last_result=state.results[state.journal[-1]].at if state.journal else 0.0,
        form=state.form,
        method=state.rules.method,
        progress=progress_of(state),
        round=state.round_in_play,
        rounds=planned_rounds(state),
        entrants=len(state.entrants),
        has_member_list=bool(state.members),
        players=tuple(player for player in players if player != Player()),
        placings=_placings(state) if state.final else (),
        master_point_kind=master_point_kind(state) if state.final else "",
        made_final=_made_final(state) if state.final else 0.0,
        fingerprint=fingerprint(state) if progress_of(state) in ("played", "final") else "",
        played_deals=played_deals(state, event_day(state)),
    )


def event_day(state: Tournament) -> date:
    return day_of(state.date) or datetime.fromtimestamp(state.created_at, UTC).date()


def progress_of(state: Tournament) -> Progress:
    rounds = state.seating.rounds
    if state.final:
        return "final"
    if not any(map(state.play_started, rounds)):
        return "waiting"
    more = state.seating.last_round < planned_rounds(state) or any(seated.missing for seated in rounds.values())
    return "playing" if more else "played"


def _made_final(state: Tournament) -> float:
    return next((change.at for change in reversed(state.changes.values()) if change.of("final")), 0.0)


def _placings(state: Tournament) -> tuple[Placing, ...]:
    """One who played no board has a place at average, and no result."""
    places, sessions = final_places(state), state.seating.sessions()
    points, placings = master_points_of(state, places), []
    for place in places if state.play_has_begun else ():
        entrant = state.entrants[place.id]
        players = entrant.regulars(sessions)
        if place.boards or state.form == "teams":
            placings.append(
                Placing(
                    entrant=place.id,
                    team=entrant.team,
                    players=players,
                    entered=None if players == entrant.players else entrant.players,
                    field=place.field,
                    rank=place.rank,
                    shared=place.shared,
                    score=place.score,
                    percent=place.percent,
                    boards=place.boards,
                    master_points=points.get(place.id, 0.0),
                )
            )
    return tuple(placings)
