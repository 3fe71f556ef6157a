"""What earlier rounds mean for the next draw: who has met, who has sat out, and which way each has sat."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from topboard.model.sitting import Side, Sitting


@dataclass(slots=True)
class History:
    met: defaultdict[str, set[str]] = field(default_factory=lambda: defaultdict(set))
    byes: Counter[str] = field(default_factory=Counter)
    lean: Counter[str] = field(default_factory=Counter)  # rounds North-South less rounds East-West
    last: dict[str, int] = field(default_factory=dict)  # 1 after North-South, -1 after East-West
    in_triangle: set[str] = field(default_factory=set)  # teams that have played in one

    @classmethod
    def of(cls, sittings: Iterable[Sitting]) -> "History":
        """From sittings in order of play."""
        history = cls()
        begun: dict[str, int] = {}
        for sitting in sittings:
            if sitting.sit_out:
                history.byes.update(sitting.entrants)
                continue
            if sitting.match in begun:  # the other table of a match
                if sitting.half_match or begun[sitting.match] != sitting.round:
                    history.in_triangle.update(sitting.entrants)
                continue
            if sitting.match:
                begun[sitting.match] = sitting.round
            history.meet(sitting.ns, sitting.ew)
            for side, way in ((sitting.ns, 1), (sitting.ew, -1)):
                for who in side:
                    history.lean[who] += way
                    history.last[who] = way
        return history

    def meet(self, ns: Side, ew: Side) -> None:
        for side, opponents in ((ns, ew), (ew, ns)):
            for who in side:
                self.met[who].update(opponents)

    def directions(self, higher: str, lower: str) -> tuple[str, str]:
        """North-South goes to whoever has had it less, then to whoever had it less recently."""
        north, east = sorted((higher, lower), key=lambda who: (self.lean[who], self.last.get(who, 0)))
        return north, east
