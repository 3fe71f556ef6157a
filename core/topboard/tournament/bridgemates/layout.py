"""One session's seating, as the units can play it."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import count
from string import ascii_uppercase

from topboard.model.record import number_order
from topboard.model.sitting import Side, Sitting
from topboard.model.units import Load, UnitSitting
from topboard.scoring.teams.fixtures import match_label
from topboard.tournament.state import Tournament
from topboard.tournament.state.units import Units

LETTERS = tuple(letter * times for times in (1, 2, 3) for letter in ascii_uppercase)
MAX_TABLES = 1000
_MOST_FAULTS = 3


@dataclass(frozen=True, slots=True)
class Layout:
    letters: dict[str, str]  # by section
    rounds: dict[int, tuple[UnitSitting, ...]]
    faults: list[str]  # what is left out, since units cannot play it


def load_wanted(state: Tournament) -> Load | None:
    """Units go on to the next session when the room does, and never back. None while nobody is seated."""
    sessions, units = state.seating.sessions(), state.bridgemates.units
    in_play = next((each for each, rounds in sessions.items() if rounds[-1] >= state.round_in_play), None)
    if in_play is None:
        return None
    if units and not state.bridgemates.reload:
        load = units.load
        if load.form == state.form and load.session >= in_play and load.session in sessions:
            return load
    return Load(
        number=units.load.number + 1 if units else 1,
        session=in_play,
        form=state.form,
        method=state.rules.method,
        one_field=state.rules.sections == "across",
        winners=2 if _directions_apart(state, _sittings(state, in_play)) else 1,
    )


def layout_of(state: Tournament, units: Units) -> Layout:
    """Letters and numbers that the units have already stay as they are."""
    sittings = _sittings(state, units.load.session)
    sections = sorted({each.section for each in sittings} | units.letters.keys(), key=number_order)
    if len(sections) > len(LETTERS) or len({each.table_id for each in sittings}) > MAX_TABLES:
        fault = f"Bridgemates are linked for at most {MAX_TABLES} tables in {len(LETTERS)} sections."
        return Layout(units.letters, {n: tuple(each.values()) for n, each in units.rounds.items()}, [fault])
    letters, numbers = _lettered(sections, units.letters), _Numbers(units, sittings)
    rounds: dict[int, tuple[UnitSitting, ...]] = {}
    for stage in _stages(sittings):
        number = len(rounds) + 1
        rounds[number] = tuple(
            _on_units(each, letters[each.section], number, numbers) for each in stage if _is_one_run(each)
        )
    faults = [
        f"Bridgemates play only boards in one run, and table {each.table_id} has "
        f"{', '.join(map(str, each.boards))} in round {each.round}."
        for each in sittings
        if not _is_one_run(each)
    ]
    return Layout(letters, rounds, faults[:_MOST_FAULTS])


def _sittings(state: Tournament, session: int) -> list[Sitting]:
    return [each for each in state.seating.sittings() if each.session == session]


def _directions_apart(state: Tournament, sittings: Sequence[Sitting]) -> bool:
    """Whether a number may stand for one pair in each direction, as a team's does."""
    if state.form != "pairs":
        return state.form == "teams"
    ns, ew = {who for each in sittings for who in each.ns}, {who for each in sittings for who in each.ew}
    lists = [{state.entrants[who].field for who in side} for side in (ns, ew)]
    return lists[0].isdisjoint(lists[1]) and None not in lists[0] | lists[1]


def _is_one_run(sitting: Sitting) -> bool:
    return sitting.sit_out or not sitting.boards or max(sitting.boards) - min(sitting.boards) < len(sitting.boards)


def _stages(sittings: Sequence[Sitting]) -> Iterator[list[Sitting]]:
    """A round in which a table seats several line-ups is that many rounds on the units."""
    rounds: dict[int, dict[str, list[Sitting]]] = defaultdict(lambda: defaultdict(list))
    for each in sorted(sittings, key=lambda s: (s.round, number_order(s.section), s.table, s.segment)):
        rounds[each.round][each.table_id].append(each)
    for tables in rounds.values():
        turns = [[each for each in here if not each.sit_out] or here[:1] for here in tables.values()]
        for turn in range(max(map(len, turns))):
            yield [here[turn] for here in turns if turn < len(here)]


def _lettered(sections: Sequence[str], known: Mapping[str, str]) -> dict[str, str]:
    letters = dict(known)
    letters |= {each: each for each in sections if each in LETTERS and each not in (*known, *known.values())}
    free = (each for each in LETTERS if each not in letters.values())
    for section in sections:
        letters[section] = letters.get(section) or next(free)
    return letters


def _on_units(sitting: Sitting, letters: str, number: int, numbers: "_Numbers") -> UnitSitting:
    seated = UnitSitting(
        letters=letters,
        table=sitting.table,
        round=number,
        ns_number=numbers.of(letters, "NS", sitting.ns),
        ew_number=numbers.of(letters, "EW", sitting.ew),
        low=0,
        high=0,
        event_round=sitting.round,
        table_id=sitting.table_id,
        ns=sitting.ns,
        ew=sitting.ew,
        match=match_label(sitting) if numbers.form == "teams" else "",
    )
    return replace(seated, low=min(sitting.boards), high=max(sitting.boards)) if sitting.slots else seated


class _Numbers:
    """An entrant has the number in its id, unless another in the section has that. Two individuals go by the first."""

    def __init__(self, units: Units, sittings: Sequence[Sitting]) -> None:
        self.form = units.load.form
        self._by_direction = units.load.winners == 2 and self.form == "pairs"
        self._given: dict[tuple[str, str], int] = {}
        self._taken: set[tuple[str, str, int]] = set()
        for each in units.sittings():
            for direction, side, number in (("NS", each.ns, each.ns_number), ("EW", each.ew, each.ew_number)):
                if side and (each.letters, side[0]) not in self._given:
                    self._give(each.letters, direction, side[0], number)
        own = (_number_in(who) for each in sittings for who in each.entrants)
        self._spare = count(max(*own, *self._given.values(), 0, 0) + 1)

    def of(self, letters: str, direction: str, side: Side) -> int:
        if side and (letters, side[0]) not in self._given:
            own = _number_in(side[0])
            is_free = own and self._place(letters, direction, own) not in self._taken
            self._give(letters, direction, side[0], own if is_free else next(self._spare))
        return self._given[letters, side[0]] if side else 0

    def _give(self, letters: str, direction: str, who: str, number: int) -> None:
        self._given[letters, who] = number
        self._taken.add(self._place(letters, direction, number))

    def _place(self, letters: str, direction: str, number: int) -> tuple[str, str, int]:
        return letters, direction if self._by_direction else "", number


def _number_in(entrant: str) -> int:
    found = re.fullmatch(r"[^0-9]*([0-9]{1,4})[^0-9]*", entrant)
    return int(found[1]) if found else 0
