"""The ranking under one reveal rule.

A restricted ranking has a scorer of its own, which is never given the results that it must not betray.
"""

from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from typing import cast

import numpy as np

from topboard.model.adjustment import Adjustment
from topboard.model.match import MatchBook, MatchRuling
from topboard.model.result import Result
from topboard.model.reveal import RankingRule
from topboard.model.sitting import Slot
from topboard.scoring.scorer import Scorer
from topboard.scoring.standings import Columns, Standings
from topboard.tournament.state import Tournament
from topboard.views.indexes.journal import JournalCursor
from topboard.views.indexes.progress import Board, Progress, rounds_completed

LIVE = RankingRule()


class Feed:
    """The live ranking. `version` changes whenever a result that it counts does."""

    def __init__(self, state: Tournament, rule: RankingRule, progress: Progress) -> None:
        self.rule = rule
        self.version = 0
        self.through: int | None = None  # the last round that counts, if not all do
        self._state = state
        self._progress = progress
        self._journal = JournalCursor(state)
        self._first_round: dict[Board, int] = {}  # in which each board has had a result
        self._changes: Counter[int] = Counter()  # to the results that it counts, by the first round that they bear on
        self._ranks: dict[int, tuple[object, Columns]] = {}  # after each round, with all that they rest on

    @property
    def hidden(self) -> bool:
        return self.rule.when == "final"

    @property
    def scorer(self) -> Scorer:
        return self._state.scorer

    def results(self) -> Iterable[Result]:
        """Those that it counts."""
        return self._state.results.values()

    def reaches(self, round_number: int) -> bool:
        return self.through is None or round_number <= self.through

    def limited(self, round_number: int | None) -> int | None:
        return min((limit for limit in (self.through, round_number) if limit is not None), default=None)

    def standings(self, through_round: int | None = None) -> Standings:
        return self.scorer.standings(self.limited(through_round))

    def ranks_after(self, round_number: int) -> Columns:
        """By entrant's column. They are kept while the results that come in cannot change them."""
        state = self._state
        # The first result of a later round can make a bye count.
        basis = self.version_before(round_number + 1), len(self._changes), state.epoch, [*state.adjustments.values()]
        kept = self._ranks.get(round_number)
        if kept is None or kept[0] != (basis, self.limited(round_number)):
            standings = self.standings(round_number)
            ranks = np.zeros(len(standings.entrants), np.intp)
            ranks[standings.order] = standings.ranks
            kept = self._ranks[round_number] = (basis, self.limited(round_number)), ranks
        return kept[1]

    def latest_round(self) -> int:
        """The round that the ranking is of: the last that has begun and counts."""
        state = self._state
        self._progress.follow()
        begun = max(0, state.round_in_play - (self._progress.stage() == "waiting"))
        return self.limited(state.seating.last_round if state.final else begun) or 0

    def version_before(self, round_number: int) -> Hashable:
        """Changes whenever the ranking of the rounds before this one may."""
        self._count_changes()
        changes = sum(count for number, count in self._changes.items() if number < round_number)
        # A result outside the seating can raise the top of every board.
        unseated = self.version if self._state.irregularities.misfits else None
        return round_number, changes, unseated, len(self._state.match_book.changes)

    def follow(self) -> None:
        self.version = len(self._state.journal) + len(self._state.match_book.changes)

    def _count_changes(self) -> None:
        for slot in self._journal.fresh():
            self._note_change(self._state.results[slot])

    def _note_change(self, result: Result) -> None:
        """Where boards travel, a result also changes what the board gave those who played it in earlier rounds."""
        board = result.session, result.board
        first = self._first_round[board] = min(self._first_round.get(board, result.round), result.round)
        self._changes[first] += 1


class RestrictedFeed(Feed):
    def __init__(self, state: Tournament, rule: RankingRule, progress: Progress) -> None:
        super().__init__(state, rule, progress)
        self._live_scorer = state.scorer
        self._epoch = state.epoch
        self._book, self._book_at = MatchBook(), cast("Hashable", None)
        self._adjustments: dict[str, Adjustment] = {}
        self._scorer = replace(state, match_book=self._book, adjustments=self._adjustments).scorer_for({})
        self._counted: dict[Slot, Result] = {}
        self._rounds: dict[int, set[Slot]] = {}
        self._complete: set[Board] = set()
        self._held_back: set[Slot] = set()
        self.through = 0

    @property
    def scorer(self) -> Scorer:
        return self._scorer

    def results(self) -> Iterable[Result]:
        return self._counted.values()

    @property
    def outdated(self) -> bool:
        """The tournament makes its own scorer anew when the rules or the field change, and so must this."""
        return self._live_scorer is not self._state.scorer

    def follow(self) -> None:
        state = self._state
        if self.hidden:
            return
        self._progress.follow()
        if self._epoch != state.epoch:
            self._epoch = state.epoch
            self._scorer.seat(list(state.seating.sittings()))
        doubtful = set(self._journal.fresh())
        for slot in doubtful:
            self._rounds.setdefault(slot.round, set()).add(slot)
        for slot in doubtful | self._move_limit() | self._move_boards() | self._move_matches():
            old, new = self._counted.get(slot), self._if_allowed(state.results.get(slot))
            if old is not new:
                self._scorer.replace(old, new)
                self._note_change(state.results[slot])
                self.version += 1
                if new is None:
                    del self._counted[slot]
                else:
                    self._counted[slot] = new
        self._adjustments.clear()
        self._adjustments.update({k: each for k, each in state.adjustments.items() if self.reaches(each.round)})
        position = len(state.match_book.changes), self.through, state.epoch
        if state.match_book.changes and position != self._book_at:
            self._book_at = position
            self._copy_book()

    def _count_changes(self) -> None:
        """`follow` has done so."""

    def _copy_book(self) -> None:
        """Teams: the totals and rulings of the rounds that count. A carry-over counts from its match's start."""
        whole, own = self._state.match_book, self._book
        for label, fixture in self._state.fixtures.items():
            later = {fixture.segments[deal] for slot, deal in fixture.deals.items() if not self.reaches(slot.round)}
            barred = {None, *later} if later else set()
            totals = {segment: total for segment, total in whole.totals.get(label, {}).items() if segment not in barred}
            ruling = fixture.ruling(whole)
            if later or not self.reaches(fixture.last_round):
                ruling = MatchRuling(carry_over=ruling.carry_over if self.reaches(fixture.first_round) else {})
            if (totals, ruling) != (own.totals.get(label, {}), fixture.ruling(own)):
                own.totals[label], own.rulings[label, frozenset(fixture.teams)] = totals, ruling
                own.changes.append(label)
                self.version += 1

    def _if_allowed(self, result: Result | None) -> Result | None:
        if result is None or not self.reaches(result.round) or result.slot in self._held_back:
            return None
        return None if self.rule.when == "completed_boards" and not self._is_complete(result) else result

    def _is_complete(self, result: Result) -> bool:
        board = result.session, result.board
        if match := self._state.redealt_for(result.slot):
            return self._progress.is_complete_in(board, match)
        return board in self._complete

    def _move_limit(self) -> set[Slot]:
        """The results that a round's completion, or its reopening, may let in or take out."""
        old, self.through = self.through, self.rule.frozen_after
        if self.rule.when == "completed_rounds":
            done = rounds_completed(self._state)
            self.through = min(done, self.through or done)
        if old is None or self.through is None or old == self.through:
            return set()
        self.version += 1
        low, high = sorted((old, self.through))
        return {slot for number, slots in self._rounds.items() if low < number <= high for slot in slots}

    def _move_boards(self) -> set[Slot]:
        if self.rule.when != "completed_boards":
            return set()
        play = self._progress
        old, self._complete = self._complete, {board for board in play.last_round if play.is_complete(board)}
        return {slot for board in (old ^ self._complete) | play.redealt for slot in play.entered.get(board, ())}

    def _move_matches(self) -> set[Slot]:
        """A late play does not hold up its round, but the match that it is part of is not over."""
        if self.rule.when != "completed_rounds":
            return set()
        old, self._held_back = self._held_back, self._progress.held_back
        return old ^ self._held_back
