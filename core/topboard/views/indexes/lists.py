"""The lists beside the main ranking: `category/NAME`, `handicap`, `session/N` and `section/NAME`."""

from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from topboard.errors import InputError
from topboard.model.record import number_order
from topboard.scoring.lists import among, with_handicaps
from topboard.scoring.scorer import Scorer
from topboard.scoring.standings import Field, Standings
from topboard.tournament.state import Tournament


class Lists:
    """Which lists an event has, and who is in each. It holds no score, so it serves every audience."""

    def __init__(self, state: Tournament) -> None:
        self._tie_decimals = state.rules.tie_decimals
        self._field = Field.of(state.entrants.values())
        entrants = self._field.entrants
        self._handicaps = np.array([entrant.handicap for entrant in entrants], np.float64)
        self._groups: dict[str, set[str]] = defaultdict(set)
        self._members: dict[str, NDArray[np.bool_]] = {}
        for entrant in entrants:
            for category in entrant.categories if entrant.ranked else ():
                self._groups[f"category/{category}"].add(entrant.id)
        self.pushed = sorted(self._groups, key=number_order)
        if self._handicaps.any() and not state.rules.matches.knockout:
            self.pushed.append("handicap")
        sections: dict[str, set[str]] = defaultdict(set)
        sessions: dict[int, set[str]] = defaultdict(set)
        for sitting in state.seating.sittings():
            sections[sitting.section].update(sitting.entrants)
            sessions[sitting.session].update(sitting.entrants)
        by_session = {f"session/{n}": sessions[n] for n in sorted(sessions) if len(sessions) > 1}
        by_section = {
            f"section/{n}": sections[n] for n in sorted(sections, key=number_order) if n and len(sections) > 1
        }
        self._groups |= by_session | by_section
        self.pushed += by_session
        # A large field has many sections whether or not it has prizes for them, so those lists are only asked for.
        self.names = [*self.pushed, *by_section]

    def standings(self, name: str, scorer: Scorer, overall: Standings) -> Standings:
        """`overall` is the same scorer's main ranking."""
        if name not in self.names:
            known = f"choose from {', '.join(self.names[:30])}" if self.names else "it has only its main ranking"
            raise InputError(f"This event has no list {name[:80]!r}: {known}.")
        if name == "handicap":
            return with_handicaps(overall, self._field, self._handicaps, self._tie_decimals)
        if name not in self._members:
            self._members[name] = np.array([who.id in self._groups[name] for who in self._field.entrants], np.bool_)
        if name.startswith("session/"):
            overall = scorer.session_standings(int(name.removeprefix("session/")))
        return among(overall, self._field, self._members[name])

    def all_pushed(self, scorer: Scorer, overall: Standings, through_round: int | None = None) -> dict[str, Standings]:
        """After an earlier round the sessions' lists are left out, since each counts all of its rounds."""
        names = (name for name in self.pushed if through_round is None or not name.startswith("session/"))
        return {name: self.standings(name, scorer, overall) for name in names}
