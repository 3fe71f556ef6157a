"""Artificial scores that show only as points with a caret before them (section 5.2 of the standard)."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property

from topboard.errors import InputError
from topboard.formats.pbn.entrants import Numbering
from topboard.formats.pbn.tables import TableRow
from topboard.formats.pbn.travellers import Line
from topboard.model.result import Artificial
from topboard.model.rules import Rules


class Awarded:
    """Each is taken as it stands, since the program has already held it against the pair's own average."""

    def __init__(self, rules: Rules, numbering: Numbering, lines: Sequence[Line]) -> None:
        self._rules, self._lines = rules, lines
        self._seats = [numbering.seats(direction)[0] for direction in ("NS", "EW")]

    def on(self, row: TableRow) -> tuple[Artificial | None, Artificial | None]:
        return self._award(row, self._seats[0]), self._award(row, self._seats[1])

    def _award(self, row: TableRow, seat: str) -> Artificial | None:
        rules = self._rules
        units = ("Percentage", "MP") if rules.method == "matchpoints" else ("IMP",)
        if not any(row.get(f"{unit}_{seat}").startswith("^") for unit in units):
            return None
        unit = next(unit for unit in units if row.get(f"{unit}_{seat}"))
        percent = points = row.amount(f"{unit}_{seat}")
        if unit == "MP":
            percent = 100 * points / self._top + 50 * (rules.matchpoint_scale == "zero_based")
        elif unit == "IMP":
            undivided = rules.method == "cross_imps" and rules.cross_imp_divisor == "none"
            percent = 50 + 10 * points / rules.average_plus_imps / (self._comparisons if undivided else 1)
        if not 0 <= percent <= 100:
            raise row.error(f"{unit}_{seat} is {points:g}, which is beyond what an artificial score can give")
        return Artificial(percent=round(percent, 6))

    @cached_property
    def _comparisons(self) -> int:
        """On a full board."""
        return max(max(Counter((line.session, line.game.get("Board")) for line in self._lines).values()) - 1, 1)

    @cached_property
    def _top(self) -> float:
        """What the two sides of most results share, or else what the number of results gives."""
        shared: Counter[float] = Counter()
        for _, _, row in self._lines:
            columns = [f"MP_{seat}" for seat in self._seats]
            with suppress(InputError):
                if all(row.get(column)[:1] not in ("", "^") for column in columns):
                    shared[round(sum(map(row.amount, columns)), 1)] += 1
        usual = max(shared, key=shared.__getitem__, default=0)
        return usual if usual > 0 else self._comparisons * (1 if self._rules.matchpoint_scale == "1/0.5/0" else 2)
