"""One session as an event of its own, which is how clubs and federations take their files."""

from dataclasses import replace

from topboard.errors import InputError
from topboard.model.sitting import Sitting
from topboard.tournament.state import Tournament
from topboard.tournament.state.deals import Deals
from topboard.tournament.state.seating import Round
from topboard.views.indexes.lists import session_fields


def one_session(state: Tournament, session: int, title: str) -> Tournament:
    """It ranks as the session's own list does. Its rounds keep their numbers, which matches and line-ups go by."""
    sessions = state.seating.sessions()
    if session not in sessions:
        raise InputError(f"This event has no session {session}.")
    sittings = _sittings(state, session)
    shift = min((s.session for s in sittings), default=session) - 1
    code = state.publication.event_code
    alone = Tournament(
        created=True,
        name=f"{state.name}, {title}",
        date=state.date_of(session),
        club=state.club,
        form=state.form,
        rules=replace(state.rules, tiebreaks=()),
        final=state.final,
        publication=replace(state.publication, event_code=code and f"{code[:60]}-{session}"),
        adjustments={key: each for key, each in state.adjustments.items() if each.round in sessions[session]},
        match_book=state.match_book,
        deals=Deals(
            {
                (session - shift, deal.board): replace(deal, session=session - shift)
                for deal in state.deals.in_order()
                if deal.session == session
            }
        ),
    )
    tables = {(s.round, s.table_id) for s in sittings}
    results = [r for r in state.entered() if (r.round, r.table) in tables]
    present = {who for s in sittings for who in s.entrants} | {who for r in results for who in r.ns + r.ew}
    present |= {each.entrant for each in alone.adjustments.values()}
    for listed in (each for each in session_fields(state)[session].entrants if each.id in present):
        alone.entrants[listed.id] = listed.in_rounds(session, sessions[session]).without_carry_over()
    for number in dict.fromkeys(s.round for s in sittings):
        seated = tuple(replace(s, session=s.session - shift) for s in sittings if s.round == number)
        alone.seat(Round(number, state.seating.rounds[number].draw, seated))
    for result in results:
        alone.record(replace(result, session=result.session - shift))
    return alone


def _sittings(state: Tournament, session: int) -> list[Sitting]:
    """A teams match that spans sessions belongs to the one in which it ends."""
    if state.form != "teams":
        return [s for s in state.seating.sittings() if s.session == session]
    ending = (each.sittings for each in state.fixtures.values() if each.sittings[-1].session == session)
    return sorted((s for sittings in ending for s in sittings), key=lambda s: s.round)
