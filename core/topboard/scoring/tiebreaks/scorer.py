"""Any scorer's standings, with the ties broken as the rules say."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

import numpy as np

from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.model.sitting import Sitting, Slot
from topboard.model.tiebreak import Tiebreak
from topboard.scoring.accounts import Account
from topboard.scoring.match_result import MatchResult, match_rows
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.scorer import Scorer, TravellerLine
from topboard.scoring.standings import Field, Standings
from topboard.scoring.tiebreaks.crosstable import Crosstable
from topboard.scoring.tiebreaks.order import Order, TieBreaker


def with_tiebreaks(scorer: Scorer, rules: Rules) -> Scorer:
    return TiebreakScorer(scorer, rules.tiebreaks) if rules.tiebreaks else scorer


def without_tiebreaks(scorer: Scorer) -> Scorer:
    return scorer.inner if isinstance(scorer, TiebreakScorer) else scorer


class TiebreakScorer:
    def __init__(self, inner: Scorer, tiebreaks: Sequence[Tiebreak]) -> None:
        self.inner = inner
        self._tiebreaks = tiebreaks
        self.field = inner.field
        self._ids = [entrant.id for entrant in self.field.entrants]
        self._column = {who: column for column, who in enumerate(self._ids)}
        self._list_numbers = np.zeros(len(self._ids), np.intp)
        for number, columns in enumerate(self.field.lists.values()):
            self._list_numbers[columns] = number
        self._kept: dict[bool, tuple[list[MatchResult], Crosstable]] = {}  # for the whole event, and for some rounds

    def seat(self, sittings: Collection[Sitting]) -> None:
        self.inner.seat(sittings)

    def enter(self, results: Mapping[Slot, Result]) -> None:
        self.inner.enter(results)

    def replace(self, old: Result | None, new: Result | None) -> None:
        self.inner.replace(old, new)

    def matches(self, through_round: int | None = None) -> list[MatchResult]:
        return self.inner.matches(through_round)

    def session_standings(self, session: int, field: Field | None = None) -> Standings:
        return self.inner.session_standings(session, field)

    def traveller(self, session: int, board: int) -> list[TravellerLine]:
        return self.inner.traveller(session, board)

    def standings(self, through_round: int | None = None) -> Standings:
        plain = self.inner.standings(through_round)
        on_score, breaker = self._breaker(plain, through_round)
        order = breaker.order
        ranks = plain.ranks + order.group_tops - on_score.group_tops
        tiebreaks = {**plain.tiebreaks, **breaker.values}
        return replace(plain, order=order.columns, ranks=ranks, shared=order.shared, tiebreaks=tiebreaks)

    def explain(self, entrant_id: str, through_round: int | None = None) -> Account:
        account = self.inner.explain(entrant_id, through_round)
        _, breaker = self._breaker(self.inner.standings(through_round), through_round)
        account["tiebreaks"] = breaker.explain(self._column[entrant_id], self._ids.__getitem__)
        return account

    def _breaker(self, plain: Standings, through_round: int | None) -> tuple[Order, TieBreaker]:
        """With the order that it starts from. Equal ranks in different lists are no tie."""
        starts, lists = np.ones(len(plain), np.bool_), self._list_numbers[plain.order]
        starts[1:] = (plain.ranks[1:] != plain.ranks[:-1]) | (lists[1:] != lists[:-1])
        on_score = Order(plain.order, starts)
        return on_score, TieBreaker(self._crosstable(through_round), self._tiebreaks, on_score)

    def _crosstable(self, through_round: int | None) -> Crosstable:
        """Only finished matches count, so it stands until one of those changes."""
        if isinstance(self.inner, PairsScorer):  # where every result changes all the matches of its round
            return Crosstable(len(self._ids), self.inner.match_rows(through_round))
        finished = [match for match in self.inner.matches(through_round) if match.complete]
        kept = self._kept.get(through_round is None)
        if kept is None or kept[0] != finished:
            table = Crosstable(len(self._ids), match_rows(finished, self._column))
            kept = self._kept[through_round is None] = finished, table
        return kept[1]
