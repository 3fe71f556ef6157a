"""Awards that show only in a file's points. They are the one case in which published points are input."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from topboard.formats.event_file import EventFile, Row
from topboard.formats.usebio.traveller import UNSAID_AWARD, no_score
from topboard.formats.usebio.tree import Element
from topboard.model.result import Artificial, Outcome

_BARE_ZERO = Outcome(score=0)


@dataclass(slots=True, eq=False)
class Entry:
    """A row while its award may still be read from the points."""

    row: Row
    element: Element
    points: tuple[float, float] | None = None  # pairs: North-South's and East-West's, as printed
    awarded: float | None = None  # how far the larger award is from average, in percent

    @property
    def is_bare_zero(self) -> bool:
        """With no contract, it may be a pass-out or a placeholder."""
        return self.row.outcome == _BARE_ZERO

    @property
    def is_scored(self) -> bool:
        """Whether a result at the table surely stands behind its points."""
        outcome = self.row.outcome
        if outcome is None or outcome.status != "played" or self.is_bare_zero:
            return False
        return not isinstance(outcome.ns_award, Artificial)

    def award(self, ns: Artificial, ew: Artificial, *, in_imps: bool) -> None:
        self.awarded = max(abs(each.percent - 50) if each.percent is not None else 0 for each in (ns, ew))
        self.row = replace(self.row, outcome=Outcome(ns_award=_within(ns), ew_award=_within(ew)), in_imps=in_imps)


def rows_of(entries: Iterable[Entry], event: EventFile) -> list[Row]:
    """Once the awards have been read. The event is told of them."""
    rows, awarded, cut = [], [], []
    for entry in entries:
        if entry.row.outcome == UNSAID_AWARD:
            raise no_score(entry.element)
        if entry.awarded is not None:
            awarded.append(entry.row.line)
            cut += [entry.row.line] * (entry.awarded > 50.001)
        rows.append(entry.row)
    if awarded:
        event.notes.append(f"No score stands behind the points on these lines, so they are awards: {listed(awarded)}.")
    if cut:
        event.notes.append(f"An award is from 0 to 100%, or at most 15 IMPs, so these lines get less: {listed(cut)}.")
    return rows


def listed(lines: Iterable[int]) -> str:
    numbers = sorted(set(lines))
    return ", ".join(map(str, numbers[:20])) + "…" * (len(numbers) > 20)


def _within(award: Artificial) -> Artificial:
    return award if award.percent is None else Artificial(percent=round(min(max(award.percent, 0.0), 100.0), 9))
