"""Who may know what. Every page and query that holds a score, a contract or a deal asks here first."""

from dataclasses import replace

from topboard.errors import RefusalError
from topboard.log.protocol import Role, Stamp
from topboard.model.result import Result
from topboard.model.reveal import RankingRule
from topboard.model.sitting import Slot
from topboard.tournament.state import Tournament
from topboard.views.play import STILL_TO_PLAY, Board, play_of, rounds_completed
from topboard.views.whereabouts import is_left

LIVE = RankingRule()


def is_played(result: Result | None) -> bool:
    """Whether the table is done with the board. A late play, or a skipped board, may yet be played."""
    return result is not None and result.outcome.status not in STILL_TO_PLAY


def ranking_rule(state: Tournament, role: Role) -> RankingRule:
    if state.final:
        return LIVE
    reveal = state.reveal
    if role == "projector":
        return reveal.projector
    if role in ("director", "system"):
        rule, playing = reveal.director, reveal.playing_director is not None
    else:
        rule, playing = reveal.tables if role == "table" else reveal.public, True
    if playing and _matches_are_secret(state) and rule.when != "final":
        return replace(rule, when="completed_rounds")
    return rule


def may_see_board(state: Tournament, who: Stamp, board: Board) -> bool:
    """Whether the board's deal, contracts and scores are open to this viewer."""
    if who.role == "director":
        return director_may_see(state, *board)
    if who.role == "table":
        slot = Slot(state.tables.latest_round.get(who.table, 0), who.table, board[1])
        if table_may_see(state, slot) and state.results[slot].session == board[0]:
            return True
    return public_may_see(state, board)


def require_board(state: Tournament, who: Stamp, board: Board) -> None:
    if not may_see_board(state, who, board):
        raise RefusalError("hidden", f"Board {board[1]} is not open yet.", board=board[1])


def public_may_see(state: Tournament, board: Board) -> bool:
    play, when = play_of(state), state.reveal.boards
    if state.final:
        return board in play.last_round or board in play.entered
    if when == "final" or not play.is_complete(board):
        return False
    if when == "completed_rounds" or _matches_are_secret(state):
        return play.last_round[board] <= rounds_completed(state)
    return True


def table_may_see(state: Tournament, slot: Slot) -> bool:
    """Whether the table of this slot may see the board's traveller and deal: it has played it in its current round."""
    when = state.reveal.travellers
    seated = state.seating.rounds.get(slot.round)
    if when == "never" or seated is None or state.tables.latest_round.get(slot.table) != slot.round:
        return False
    result = state.results.get(slot)
    if result is None or result.outcome.status != "played" or slot in state.tables.finished:
        return False
    sitting = seated.sitting_for(slot.table, slot.board)
    if sitting and is_left(state, sitting):  # nobody finished the round, and others sit here now
        return False
    if _matches_are_secret(state):  # a traveller holds the other room's score
        return not seated.missing
    due = (each for sitting in seated.tables.get(slot.table, ()) for each in sitting.slots)
    return when == "at_once" or seated.missing.isdisjoint(due)


def director_may_see(state: Tournament, session: int, board: int) -> bool:
    """A playing director is kept from a board until their own entrant has played it, or can no longer meet it."""
    playing = state.reveal.playing_director
    if playing is None or state.final:
        return True
    due = [s for s in state.seating.sittings() if s.session == session and board in s.boards]
    own = [Slot(s.round, s.table_id, board) for s in due if playing in s.entrants and not s.sit_out]
    return bool(due) and all(is_played(state.results.get(slot)) for slot in own)


def _matches_are_secret(state: Tournament) -> bool:
    return state.form == "teams" and not state.reveal.running_scores and not state.final
