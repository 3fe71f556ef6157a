"""The arithmetic behind each board of a pairs or individual event."""

from collections.abc import Iterable

from topboard.model.record import number_order
from topboard.model.result import Artificial, Result
from topboard.scoring.accounts import AwardAccount, BoardAccount, BoardValue, ComparisonAccount
from topboard.scoring.awards import Credit
from topboard.scoring.ledger import Ledger, Pool
from topboard.scoring.method import Comparison, Shares
from topboard.scoring.precision import tidied
from topboard.scoring.scorer import TravellerLine
from topboard.scoring.traveller import Scored, line_of

_UNSCORED: BoardValue = {"value": None, "weight": None, "percent": None, "factor": None}


class Scorecards:
    """Reads a settled ledger, and is good until the next result."""

    def __init__(self, ledger: Ledger, credits: Iterable[Credit]) -> None:
        self._ledger = ledger
        self._credits = {(credit.slot, credit.column): credit for credit in credits}

    def boards(self, who: str, results: Iterable[Result], top: float) -> list[BoardAccount]:
        """One row for each board. The values, each times its `factor`, add up to the total on `top`."""
        column = self._ledger.column[who]
        rows = [self._result_row(who, result, top) for result in results]
        rows += [self._sit_out_row(c, top) for c in self._credits.values() if c.column == column and c.sit_out]
        return sorted(rows, key=lambda row: (row["round"], row["board"], number_order(row["table"])))

    def value(self, who: str, result: Result) -> tuple[float | None, float | None]:
        """What a result gave one of its entrants, and as a percentage."""
        if result.outcome.status != "played":
            return None, None
        value, weight = self._worth(result, int(who in result.ew), who)
        return tidied(value), tidied(self._percent(value, weight))

    def line(self, result: Result) -> TravellerLine:
        """Where partners' own averages give them different awards, the line shows their mean."""
        if result.outcome.status != "played":
            return TravellerLine(result)
        values, percents = [], []
        for side, seated in enumerate((result.ns, result.ew)):
            worth = [self._worth(result, side, who) for who in seated]
            values.append(sum(value for value, _ in worth) / len(worth))
            percents.append(self._percent(values[-1], worth[0][1]))
        line, datum = line_of(result.outcome), None
        if not isinstance(line.ns, Artificial):
            datum = self._ledger.method.workings(self._of(result).comparisons[line.group, 0], line.ns).get("datum")
        return TravellerLine(result, *tidied([*values, *percents, datum]))

    def _result_row(self, who: str, result: Result, top: float) -> BoardAccount:
        side = int(who in result.ew)
        own, others = (result.ew, result.ns) if side else (result.ns, result.ew)
        row: BoardAccount = {
            "session": result.session,
            "round": result.round,
            "table": result.table,
            "board": result.board,
            "direction": "EW" if side else "NS",
            "partner": next((other for other in own if other != who), None),
            "opponents": others,
            "outcome": result.outcome,
            "comparison": None,
            "award": None,
            **_UNSCORED,
        }
        if result.outcome.status != "played":
            return row
        pool = self._ledger.pool(result.session, result.section)
        row = {**row, **self._valued(*self._worth(result, side, who), pool, top)}
        line = line_of(result.outcome)
        got = line.ew if side else line.ns
        if isinstance(got, Artificial):
            row["award"] = self._award(got.grade, self._credits[result.slot, self._ledger.column[who]])
        else:
            row["comparison"] = self._comparison(self._of(result).comparisons[line.group, side], got)
        return row

    def _sit_out_row(self, credit: Credit, top: float) -> BoardAccount:
        sitting = credit.sit_out
        assert sitting is not None
        return {
            "session": sitting.session,
            "round": credit.slot.round,
            "table": credit.slot.table,
            "board": credit.slot.board,
            "direction": None,
            "partner": None,
            "opponents": [],
            "outcome": None,
            "comparison": None,
            **self._valued(credit.value, credit.weight, self._ledger.pool(sitting.session, sitting.section), top),
            "award": self._award(sitting.sit_out_score or self._ledger.rules.sit_out, credit),
        }

    def _valued(self, value: float, weight: float, pool: Pool, top: float) -> BoardValue:
        own_top = self._ledger.top(pool)
        factor = top / own_top if own_top else 1.0
        return {"value": value, "weight": weight, "percent": self._percent(value, weight), "factor": factor}

    def _award(self, grade: str, credit: Credit) -> AwardAccount:
        own = credit.own_average
        if own is not None:
            percent = self._ledger.method.percent(own)
            own = own * credit.weight if percent is None else percent
        return {"grade": grade, "own_average": own}

    def _comparison(self, comparison: Comparison, own: Shares) -> ComparisonAccount:
        method = self._ledger.method
        values, own_values = method.values(comparison), method.values(comparison, own)
        return {
            "results": comparison.results,
            "expected": comparison.expected,
            "group_sizes": comparison.group_sizes,
            "frequencies": [
                {"score": score, "frequency": comparison.frequencies[score], "value": values[score]}
                for score in sorted(comparison.frequencies, reverse=True)
            ],
            "own": [{"score": score, "share": share, "value": own_values[score]} for score, share in own],
            **method.workings(comparison, own),
        }

    def _worth(self, result: Result, side: int, who: str) -> tuple[float, float]:
        credit = self._credits.get((result.slot, self._ledger.column[who]))
        return (credit.value, credit.weight) if credit else self._of(result).values[line_of(result.outcome), side]

    def _percent(self, value: float, weight: float) -> float | None:
        method = self._ledger.method
        return method.percent(value / weight if weight else method.average)

    def _of(self, result: Result) -> Scored:
        pool = self._ledger.pool(result.session, result.section)
        return self._ledger.travellers[pool, result.board].scored(self._ledger.expected[pool])
