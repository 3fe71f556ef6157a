"""A file's score tables and totals, with each row's section and pair numbers filled in where it lacks them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from topboard.formats.pbn.games import Game, Pbn
from topboard.formats.pbn.tables import TableRow

_IDS = ("pairid", "pairid_ns", "pairid_ew")
_NAMES = ("names", "names_ns", "names_ew")
_LONGEST_SECTION = 16


class Line(NamedTuple):
    session: int
    game: Game
    row: TableRow

    def round(self, offsets: Mapping[int, int]) -> int | None:
        number = self.row.whole("Round")
        return number + offsets[self.session] if number else None


@dataclass(frozen=True, slots=True)
class Travellers:
    lines: list[Line]
    totals: list[TableRow]

    @classmethod
    def of(cls, pbn: Pbn) -> "Travellers":
        sections = _sections(pbn)
        lines = [
            Line(session, game, _in_section(row, sections.get(game.get("Section"))))
            for game, session in zip(pbn.games, pbn.sessions(), strict=True)
            for row in game.table("ScoreTable")
        ]
        totals: dict[str | None, list[TableRow]] = {}  # the first table of each section
        for game in pbn.games:
            if not totals.get(section := sections.get(game.get("Section"))):
                totals[section] = [_in_section(row, section) for row in game.table("TotalScoreTable")]
        found = cls(lines, [row for rows in totals.values() for row in rows])
        rows = [*found.totals, *(line.row for line in lines)]
        if pbn.has_column("ScoreTable", "Names_NS") and not pbn.has_column("ScoreTable", "PairId_NS"):
            _number_by_names(rows)
        return found

    def round_offsets(self) -> dict[int, int]:
        """By session. Topboard counts rounds through the whole event, and a file may start again at 1."""
        rounds: dict[int, list[int]] = {line.session: [] for line in self.lines}
        for line in self.lines:
            rounds[line.session] += filter(None, [line.row.whole("Round")])
        offsets, last = {}, 0
        for session, numbers in sorted(rounds.items()):
            offsets[session] = last if numbers and min(numbers) <= last else 0
            last = max(numbers, default=last) + offsets[session]
        return offsets


def _sections(pbn: Pbn) -> dict[str, str]:
    """What each value of the Section tag is called, if it tells games apart."""
    names = list(dict.fromkeys(filter(None, (game.get("Section") for game in pbn.games))))
    if len(names) < 2:
        return {}
    short = all(len(name) <= _LONGEST_SECTION for name in names)
    return {name: name if short else str(place) for place, name in enumerate(names, start=1)}


def _in_section(row: TableRow, section: str | None) -> TableRow:
    return replace(row, cells={"section": section} | row.cells) if section else row


def _number_by_names(rows: Iterable[TableRow]) -> None:
    """The totals' own numbers are kept, and the other pairs follow in the order that they are met."""
    numbers: dict[str, str] = {}
    taken, free = set[str](), 1
    for row in rows:
        for number, names in zip(_IDS, _NAMES, strict=True):
            pair = " ".join(sorted(row.get(names).replace(";", " ").replace("-", " ").casefold().split()))
            while str(free) in taken:
                free += 1
            if pair:
                row.cells[number] = numbers.setdefault(pair, row.get(number) or str(free))
                taken.add(row.cells[number])
