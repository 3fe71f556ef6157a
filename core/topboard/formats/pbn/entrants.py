"""Who took part in a PBN event of pairs or individuals, and the ids that tell them apart."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest

from topboard.formats.pbn.tables import TableRow
from topboard.formats.pbn.travellers import Line, Travellers
from topboard.model.entrant import Entrant, Player
from topboard.model.member import has_number
from topboard.model.sitting import Side

_SEATS = {"NS": ("North", "South"), "EW": ("East", "West")}
_BETWEEN_NAMES = re.compile(r"(?<!\S)[-–—](?!\S)")  # a word processor turns the hyphen into a dash
_SLIPS = 2  # so many numbers may play a board twice by one table's mistake


@dataclass(frozen=True, slots=True)
class Numbering:
    """A number that the file uses twice gets its section before it or its direction after it: `B3`, `3NS`."""

    individual: bool
    by_section: bool
    by_direction: bool  # which also means two winners

    @classmethod
    def of(cls, travellers: Travellers) -> "Numbering":
        """A number that is used twice is listed twice in the totals, or plays a board twice."""
        totals, lines = travellers.totals, travellers.lines
        plain = cls(any(row.get(f"PlayerId_{s}") for _, _, row in lines for s in ("North", "East")), False, False)
        numbers = [(row.get("Section"), row.get(plain._column)) for row in totals]
        by_section = len(set(numbers)) > len({number for _, number in numbers}) or (
            plain._in_two_sections(lines) > (_SLIPS if totals else 0)
        )
        sides = [{_place(line, line.row.get(f"PairId_{d}")) for line in lines} for d in _SEATS]
        both_ways = len({number for *_, number in sides[0] & sides[1] if number}) > _SLIPS
        meets_itself = any(row.get("PairId_NS") == row.get("PairId_EW") != "" for _, _, row in lines)
        listed_twice = not totals or len(numbers) > len(set(numbers))
        return cls(plain.individual, by_section, not plain.individual and (meets_itself or both_ways) and listed_twice)

    def _in_two_sections(self, lines: Sequence[Line]) -> int:
        """How many numbers are in two sections on one board, in one round or under two names."""
        sections: dict[tuple[object, ...], str] = {}
        names: dict[str, tuple[str, str]] = {}
        twice = set()
        for session, game, row in lines if len({line.row.get("Section") for line in lines}) > 1 else ():
            section = row.get("Section")
            for direction, who in ((d, who) for d in _SEATS for who in self.seated(row, d) if who):
                for when in ((game.get("Board"), ""), ("", row.get("Round"))):
                    if any(when) and sections.setdefault((session, who, when), section) != section:
                        twice.add(who)
                name = row.get(f"Names_{direction}")
                first = names.setdefault(who, (section, name))
                if first[0] != section and name and first[1] not in (name, ""):
                    twice.add(who)
        return len(twice)

    def seats(self, direction: str) -> tuple[str, ...]:
        """How this side's columns end: `PairId_NS` and `MP_NS`, or `PlayerId_North` and so on."""
        return _SEATS[direction] if self.individual else (direction,)

    def lacking(self, columns: Sequence[str]) -> str | None:
        """A column that a score table must have and does not."""
        seats = [f"{self._column}_{seat}" for direction in _SEATS for seat in self.seats(direction)]
        scores = [] if "contract" in columns and "score_ew" not in columns else ["Score_NS"]
        if "names_ns" in columns and "names_ew" in columns and "pairid_ns" not in columns:
            seats = []
        return next((column for column in seats + scores if column.lower() not in columns), None)

    def seated(self, row: TableRow, direction: str) -> list[str]:
        """An id for each seat, empty where the row names nobody."""
        return [self.id_of(row, row.get(f"{self._column}_{seat}"), direction) for seat in self.seats(direction)]

    def filled(self, row: TableRow, direction: str) -> Side:
        """Those who only filled the table get an id that begins with a question mark."""
        seats = zip(self.seated(row, direction), self.seats(direction), strict=True)
        return tuple(who or f"?{row.get('Section')}{row.get('Table')}{seat}" for who, seat in seats)

    def entrant(self, row: TableRow) -> Entrant:
        for column in (self._column, *["Section"] * self.by_section):
            if not row.get(column):
                raise row.error(f"a row of totals has no {column}")
        if self.individual:
            players = [Player(name=row.get("Name"), member=row.get("MemberID"))]
        else:
            players = _pair(row.get("Names"), [row.get("MemberID1"), row.get("MemberID2")])
        direction = direction_in(row)
        return Entrant(
            id=self.id_of(row, row.get(self._column), direction),
            players=tuple(players),
            club=row.get("Club"),
            field=direction if self.by_direction else row.get("Field") or None,
        )

    def named(self, lines: Sequence[Line]) -> dict[str, tuple[Player, ...]]:
        """The pairs that the score tables name."""
        names: dict[str, str] = {}
        for _, _, row in () if self.individual else lines:
            for direction in _SEATS:
                if text := row.get(f"Names_{direction}"):
                    names.setdefault(self.seated(row, direction)[0], text)
        return {who: tuple(_pair(text, ["", ""])) for who, text in names.items()}

    def unlisted(self, who: str) -> Entrant:
        """One who has results but no row of totals."""
        ranked = not who.startswith("?")
        return Entrant(id=who, ranked=ranked, field=who[-2:] if self.by_direction and ranked else None)

    @property
    def _column(self) -> str:
        return "PlayerId" if self.individual else "PairId"

    def id_of(self, row: TableRow, number: str, direction: str) -> str:
        section = row.get("Section") if self.by_section else ""
        joint = "-" if section[-1:].isdigit() else ""
        return number and f"{section}{joint}{number}{direction if self.by_direction else ''}"


def direction_in(totals: TableRow) -> str:
    return "NS" if totals.get("Direction").upper().startswith("N") else "EW"  # N-S, Ø-V, Ö-V, I-L


def _place(line: Line, number: str) -> tuple[int, str, str, str]:
    return line.session, line.game.get("Board"), line.row.get("Section"), number


def _pair(text: str, members: list[str]) -> list[Player]:
    """Each number goes with its own name, also where a name is missing or holds the separator itself."""
    parts = text.split(";") if text.count(";") == 1 else _BETWEEN_NAMES.split(text)  # the standard's, or Ruter's
    names = [" ".join(name.split()) for name in parts]
    if len(names) > 2:
        names = [name for name in names if name]
    if len(names) > 2 and (last := [at for at, name in enumerate(names) if at and " " in name]) in ([1], [2]):
        names = [" - ".join(names[: last[0]]), " - ".join(names[last[0] :])]  # a single word ends the name before it
    if len(names) == 1 and has_number(members[1]) and not has_number(members[0]):
        members = members[1:]
    players = [Player(name=name, member=member) for name, member in zip_longest(names, members, fillvalue="")]
    while players and not (players[-1].name or has_number(players[-1].member)):
        players.pop()
    return players
