"""The matches that a seating holds."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from topboard.model.match import MatchBook, MatchRuling, MatchTotal
from topboard.model.rules import Rules
from topboard.model.sitting import Sitting, Slot


class Deal(NamedTuple):
    """One board of a match. Its number may come again in another session, or in the same one."""

    session: int
    board: int
    repeat: int = 0


@dataclass(frozen=True)
class Fixture:
    label: str
    sittings: tuple[Sitting, ...]

    @property
    def home(self) -> str:
        return self.sittings[0].entrants[0]

    @property
    def away(self) -> str | None:
        """None for a bye."""
        return None if self.sittings[0].sit_out else self.sittings[0].ew[0]

    @cached_property
    def teams(self) -> tuple[str, ...]:
        return self.sittings[0].entrants

    @cached_property
    def first_round(self) -> int:
        return min(sitting.round for sitting in self.sittings)

    @cached_property
    def last_round(self) -> int:
        return max(sitting.round for sitting in self.sittings)

    @property
    def half(self) -> bool:
        return self.sittings[0].half_match

    @cached_property
    def deals(self) -> dict[Slot, Deal]:
        """The deal of each result that is due. The two tables' slots for a board share one."""
        seen: Counter[tuple[object, ...]] = Counter()
        deals = {}
        for sitting in self.sittings:
            for slot in sitting.slots:
                seat = sitting.ns, sitting.session, slot.board
                deals[slot] = Deal(sitting.session, slot.board, seen[seat])
                seen[seat] += 1
        # A board that has one table in each of two sessions was kept for the return half.
        lone: dict[int, tuple[Deal, tuple[str, ...]]] = {}
        tables = Counter(deals.values())
        for sitting in self.sittings:
            for slot in (slot for slot in sitting.slots if tables[deals[slot]] == 1):
                if slot.board in lone and lone[slot.board][1] != sitting.ns:
                    deals[slot] = lone.pop(slot.board)[0]
                else:
                    lone[slot.board] = deals[slot], sitting.ns
        return deals

    @cached_property
    def segments(self) -> dict[Deal, int]:
        """Each deal's segment, counted from 1 through the whole match, as the home team's N-S meets them."""
        numbers: dict[tuple[int, int], int] = {}
        segments: dict[Deal, int] = {}
        for sitting in sorted(self.sittings, key=lambda s: (s.ns != (self.home,), s.round, s.segment)):
            for deal in (self.deals[slot] for slot in sitting.slots):
                if deal not in segments:
                    segments[deal] = numbers.setdefault((sitting.round, sitting.segment), len(numbers) + 1)
        return segments

    @cached_property
    def length(self) -> int:
        """The boards scheduled, which choose the VP scale however many are played."""
        return len(self.segments) if self.away else sum(len(sitting.boards) for sitting in self.sittings)

    def under(self, rules: Rules) -> Rules:
        """The rules as they apply to this match: one in a qualifying stage is no knockout."""
        if rules.matches.knockout and self.first_round < rules.matches.knockout_from:
            return replace(rules, matches=replace(rules.matches, knockout=False))
        return rules

    def totals(self, book: MatchBook) -> dict[int | None, MatchTotal]:
        """The totals that stand, with this match's home team first. One for the whole match overrides the rest."""
        found = {}
        for segment, total in book.totals.get(self.label, {}).items():
            if not total.deleted and (total.home, total.away) == self.teams:
                found[segment] = total
            elif not total.deleted and (total.away, total.home) == self.teams:
                found[segment] = replace(
                    total, home=total.away, away=total.home, home_imps=total.away_imps, away_imps=total.home_imps
                )
        return {None: found[None]} if None in found else found

    def ruling(self, book: MatchBook) -> MatchRuling:
        return book.rulings.get((self.label, frozenset(self.teams)), _NO_RULING)

    def ruling_version(self, book: MatchBook) -> str:
        """Empty if the match has never been ruled on."""
        return book.ruling_versions.get((self.label, frozenset(self.teams)), "")

    def excused(self, book: MatchBook) -> Iterator[Slot]:
        """The slots that owe no result, since a total or a ruling stands for them."""
        totals, ruling = self.totals(book), self.ruling(book)
        whole = None in totals or bool(ruling.defaulted) or len(ruling.points) == 2
        return (slot for slot, deal in self.deals.items() if whole or self.segments[deal] in totals)


_NO_RULING = MatchRuling()


def match_label(sitting: Sitting, *, pairs: bool = False) -> str:
    """Pairs, and sittings with no label of their own, are joined by round and sides."""
    return (None if pairs else sitting.match) or f"{sitting.round}:{'-'.join(sorted(sitting.entrants))}"


def fixtures_of(sittings: Iterable[Sitting], *, pairs: bool = False) -> dict[str, Fixture]:
    """By label, in order of their first rounds."""
    grouped: dict[str, list[Sitting]] = {}
    for sitting in sorted(sittings, key=lambda sitting: sitting.round):
        grouped.setdefault(match_label(sitting, pairs=pairs), []).append(sitting)
    return {label: Fixture(label, tuple(seated)) for label, seated in grouped.items()}
