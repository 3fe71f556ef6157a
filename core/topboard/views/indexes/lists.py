"""The lists beside the main ranking: `category/NAME`, `handicap`, `session/N`, `section/NAME`, and a session's
sections, as `session/N/section/NAME`.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from topboard.errors import InputError
from topboard.model.record import number_order
from topboard.model.sitting import Sitting
from topboard.scoring.lists import among, with_handicaps
from topboard.scoring.scorer import Scorer
from topboard.scoring.standings import Field, Standings
from topboard.tournament.field.directions import lines_by_session
from topboard.tournament.state import Tournament


def session_of(name: str) -> int | None:
    """The session that a list counts, if it does not count them all."""
    found = re.match(r"session/([0-9]{1,3})(/|$)", name)
    return int(found[1]) if found else None


def no_list(name: str, names: list[str]) -> InputError:
    known = f"choose from {', '.join(names[:30])}" if names else "it has only its main ranking"
    return InputError(f"This event has no list {name[:80]!r}: {known}.")


class Lists:
    """Which lists an event has, and who is in each. It holds no score, so it serves every audience."""

    def __init__(self, state: Tournament) -> None:
        self._tie_decimals = state.rules.tie_decimals
        self._field = Field.of(state.entrants.values())
        entrants = self._field.entrants
        self._handicaps = np.array([entrant.handicap for entrant in entrants], np.float64)
        self._groups: dict[str, set[str]] = defaultdict(set)
        self._members: dict[str, NDArray[np.bool_]] = {}
        self._spellings: dict[str, str] = {}  # a category is spelt as its first entrant has it
        for entrant in entrants:
            for name in (f"category/{category}" for category in entrant.categories if entrant.ranked):
                self._groups[self._spellings.setdefault(name.casefold(), name)].add(entrant.id)
        self.pushed = sorted(self._groups, key=number_order)
        if self._handicaps.any() and not state.rules.matches.knockout:
            self.pushed.append("handicap")
        sittings = list(state.seating.sittings())
        self._sessions = session_fields(state) if len(state.seating.sessions()) > 1 else {}
        self.pushed += (f"session/{n}" for n in self._sessions)
        # A large field has many sections whether or not it has prizes for them, so those lists are only asked for.
        whole = _sections(sittings, "")
        parts = [_sections((s for s in sittings if s.session == n), f"session/{n}/") for n in self._sessions]
        by_session = {name: members for part in parts for name, members in part.items()}
        self._groups |= whole | by_session
        # After a crossover, the section that an entrant started in says little. It can still be asked for.
        kept = all(members <= whole.get(name.split("/", 2)[2], set()) for name, members in by_session.items())
        self.names = [*self.pushed, *(whole if kept else ()), *by_session]

    def standings(self, name: str, scorer: Scorer, overall: Standings) -> Standings:
        """`overall` is the same scorer's main ranking."""
        name = self._spellings.get(name.casefold(), name)
        if name not in self.names and name not in self._groups:
            raise no_list(name, self.names)
        if name == "handicap":
            return with_handicaps(overall, self._field, self._handicaps, self._tie_decimals)
        field = self._field
        if session := session_of(name):
            field = self._sessions[session]
            overall = scorer.session_standings(session, field)
        if name not in self._groups:
            return overall
        if name not in self._members:
            self._members[name] = np.array([who.id in self._groups[name] for who in field.entrants], np.bool_)
        return among(overall, field, self._members[name])

    def all_pushed(self, scorer: Scorer, overall: Standings, through_round: int | None = None) -> dict[str, Standings]:
        """After an earlier round the sessions' lists are left out, since each counts all of its rounds."""
        names = (name for name in self.pushed if through_round is None or not session_of(name))
        return {name: self.standings(name, scorer, overall) for name in names}


def session_fields(state: Tournament) -> dict[int, Field]:
    """Each session ranks those who were seated in it, in its own lines."""
    return {
        session: Field.of(
            replace(
                each,
                field=lines.get(who) or each.own_field,
                ranked=each.ranked and who in lines,
            )
            for who, each in state.entrants.items()
        )
        for session, lines in lines_by_session(state, state.seating.sittings(), state.movements.chosen).items()
    }


def _sections(sittings: Iterable[Sitting], prefix: str) -> dict[str, set[str]]:
    """An entrant belongs to the section that it starts in, so that no two overlap."""
    homes: dict[str, str] = {}
    for sitting in sittings:
        for who in sitting.entrants:
            homes.setdefault(who, sitting.section)
    members: dict[str, set[str]] = defaultdict(set)
    for who, section in homes.items():
        members[section].add(who)
    return {f"{prefix}section/{n}": members[n] for n in sorted(members, key=number_order) if n and len(members) > 1}
