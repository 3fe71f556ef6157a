"""Which boards need a deal, and which have been played."""

from topboard.tournament.state import Tournament


def boards_due(state: Tournament, session: int) -> set[int]:
    """Those that are seated, and those of a Monrad's rounds to come."""
    seating, sessions = state.seating, state.seating.sessions()
    sets = {each.boards for number in sessions.get(session, ()) for each in seating.rounds[number].sittings}
    if state.plan and session == max(sessions, default=1):
        sets.update(map(state.plan.boards, range(seating.last_round + 1, state.plan.rounds + 1)))
    return {board for boards in sets for board in boards}


def boards_played(state: Tournament) -> set[tuple[int, int]]:
    """By session and board, at one table or more."""
    return {(each.session, each.board) for each in state.results.values() if each.outcome.status == "played"}
