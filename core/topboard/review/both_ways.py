"""The same results scored at matchpoints and at cross-IMPs."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import replace
from functools import cached_property

from topboard.bridge.board import Direction
from topboard.model.entrant import Entrant
from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.model.sitting import Sitting
from topboard.review.play import Play, play_of
from topboard.review.shapes import Worth
from topboard.scoring.ledger import Pool
from topboard.scoring.method import Comparison
from topboard.scoring.methods import method_for
from topboard.scoring.pairs import PairsScorer
from topboard.scoring.precision import rounded
from topboard.scoring.scorer import Sheet
from topboard.scoring.standings import Standings

_Table = tuple[Pool, int, str]  # the results that are compared: on one board, in one group if it was fouled


class BothWays:
    """By the event's own conventions. Fines and carry-overs have no worth in the other method, and are left out."""

    def __init__(
        self, rules: Rules, entrants: Iterable[Entrant], sittings: Collection[Sitting], results: Collection[Result]
    ) -> None:
        field = [each.without_carry_over() for each in entrants]
        plain = replace(rules, cross_imp_divisor="comparisons", totals_per_board=False)
        self.matchpoints, self.imps = (
            PairsScorer(Sheet(each, field, {}), method_for(each))
            for each in (replace(plain, method="matchpoints"), replace(plain, method="cross_imps"))
        )
        self.results = {each.slot: each for each in results}
        for scorer in (self.matchpoints, self.imps):
            scorer.seat(sittings)
            scorer.enter(self.results)
            scorer.ledger.settle()
        self._plays: dict[_Table, Counter[Play]] = defaultdict(Counter)
        for result in results:
            if play := play_of(result):
                self._plays[self._table(result)][play] += 1
        self._worths: dict[tuple[_Table, Direction, int, int], Worth] = {}

    @cached_property
    def standings(self) -> tuple[Standings, Standings]:
        return self.matchpoints.standings(), self.imps.standings()

    @cached_property
    def knows_seats(self) -> bool:
        """Some programs record only the declaring side, as North or East."""
        return any(play.bid and play.bid.declarer in "SW" for plays in self._plays.values() for play in plays)

    def others(self, result: Result, own: Play | None) -> Counter[Play]:
        return self._plays[self._table(result)] - Counter([own] if own else [])

    def worth_with(self, result: Result, direction: Direction, score: int, other: int) -> Worth:
        """Had the table scored `other` and not `score`, with every other table as it is. Both are North-South's."""
        key = self._table(result), direction, score, other
        if key not in self._worths:
            was, now = (score, other) if direction == "NS" else (-score, -other)
            comparison = self._comparison(result, direction)
            frequencies = Counter(comparison.frequencies)
            frequencies.subtract([was])
            frequencies.update([now])
            changed = replace(comparison, frequencies=+frequencies)
            method, decimals = self.matchpoints.ledger.method, self.matchpoints.sheet.rules.board_decimals
            top = method.weight(changed.results, changed.expected)
            share = rounded(method.values(changed)[now], decimals) / top if top else method.average
            imps = rounded(self.imps.ledger.method.values(changed)[now], decimals)
            self._worths[key] = {"percent": method.percent(share) or 0.0, "imps": imps}
        return self._worths[key]

    def _table(self, result: Result) -> _Table:
        return self.matchpoints.ledger.pool(result.session, result.section), result.board, result.outcome.group

    def _comparison(self, result: Result, direction: Direction) -> Comparison:
        (pool, board, group), ledger = self._table(result), self.matchpoints.ledger
        return ledger.travellers[pool, board].scored(ledger.expected[pool]).comparisons[group, direction == "EW"]
