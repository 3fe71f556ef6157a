"""How far play has come, board by board. It follows the results as they arrive, so asking costs almost nothing."""

from collections.abc import Iterator
from typing import Literal

from topboard.model.result import Result
from topboard.model.sitting import Slot
from topboard.scoring.teams.fixtures import Fixture
from topboard.tournament.state import Tournament
from topboard.views.indexes.journal import JournalCursor

Board = tuple[int, int]  # session and number
Stage = Literal["waiting", "playing", "finishing", "over"]
STILL_TO_PLAY = ("deleted", "late_play", "skipped")


class Progress:
    def __init__(self, state: Tournament) -> None:
        self.last_round: dict[Board, int] = {}  # of every board that is due anywhere
        self.awaited: dict[Board, set[Slot]] = {}
        self.entered: dict[Board, set[Slot]] = {}
        self.redealt: set[Board] = set()  # teams: the numbers that stand for other cards in each match
        self.held_back: set[Slot] = set()  # teams: the results of matches that have a late play outstanding
        self.late_changes = 0  # corrections, rulings and late plays
        self._state = state
        self._journal = JournalCursor(state)
        self._postponed: dict[Slot, Board] = {}
        self._seated_at: tuple[int, int] | None = None

    def is_complete(self, board: Board) -> bool:
        """Whether every table due to play it has done so."""
        return board in self.last_round and not self.awaited.get(board)

    def is_complete_in(self, board: Board, match: str) -> bool:
        """The same, for the tables of one match."""
        return self.awaited.get(board, set()).isdisjoint(self._state.fixtures[match].deals)

    def is_played_out(self, board: Board) -> bool:
        """Whether it has results, and nobody is still to play it. It need not be in the seating."""
        results = [self._state.results[slot] for slot in self.entered.get(board, ())]
        standing = [result for result in results if result.outcome.status != "deleted"]
        return bool(standing) and all(map(is_played, standing)) and not self.awaited.get(board)

    def stage(self) -> Stage:
        """Of the round in play. It is coarse, so that the page that holds it seldom changes."""
        seated = self._state.seating.rounds.get(self._state.round_in_play)
        if seated is None or len(seated.missing) == seated.due:
            return "waiting"
        if not seated.missing:
            return "over"
        return "finishing" if 2 * len(seated.missing) <= seated.due else "playing"

    def follow(self) -> None:
        state = self._state
        for slot in self._journal.fresh():
            self._take(state, slot)
        position = state.epoch, len(state.match_book.changes)  # a match's total excuses its boards
        if self._seated_at != position:
            self._seated_at = position
            self._reseat(state)
        if state.form == "teams":
            self.held_back = {
                slot for late, fixture in late_matches(state) for slot in fixture.deals if slot.round >= late
            }

    def _take(self, state: Tournament, slot: Slot) -> None:
        result = state.results[slot]
        board = result.session, result.board
        entered = self.entered.setdefault(board, set())
        self.late_changes += slot in entered
        entered.add(slot)
        self._postponed.pop(slot, None)
        if result.outcome.status in STILL_TO_PLAY:
            self._postponed[slot] = board
        if slot in self._postponed and state.seating.sitting_for(slot) and slot not in state.seating.excused:
            self.awaited.setdefault(board, set()).add(slot)
        elif board in self.awaited:
            self.awaited[board].discard(slot)

    def _reseat(self, state: Tournament) -> None:
        self.last_round, self.awaited, self.redealt = {}, {}, set()
        for number, seated in state.seating.rounds.items():
            played = [sitting for sitting in seated.sittings if not sitting.sit_out]
            for session, boards in {(sitting.session, sitting.boards) for sitting in played}:
                self.last_round.update({(session, board): number for board in boards})
            self.redealt.update((s.session, board) for s in played if s.redealt for board in s.boards)
            for slot in seated.missing:
                if sitting := seated.sitting_for(slot.table, slot.board):
                    self.awaited.setdefault((sitting.session, slot.board), set()).add(slot)
        for slot, board in self._postponed.items():
            if state.seating.sitting_for(slot) and slot not in state.seating.excused:
                self.awaited.setdefault(board, set()).add(slot)


def rounds_completed(state: Tournament) -> int:
    """The round up to which nothing is missing. A late play holds up its board, but not its round."""
    done = 0
    for number, seated in state.seating.rounds.items():
        if seated.missing:
            break
        done = number
    return done


def late_matches(state: Tournament) -> Iterator[tuple[int, Fixture]]:
    """The teams matches that have a late play outstanding, each with that board's round."""
    for slot, result in state.irregularities.unfinished.items():
        owed = result.outcome.status == "late_play" and slot not in state.seating.excused
        if owed and (fixture := state.fixture_at(slot)):
            yield slot.round, fixture


def is_played(result: Result | None) -> bool:
    """Whether the table is done with the board. A late play, or a skipped board, may yet be played."""
    return result is not None and result.outcome.status not in STILL_TO_PLAY
