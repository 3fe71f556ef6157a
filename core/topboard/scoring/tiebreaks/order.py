"""Trying the tie-breaks in order, and keeping the record of what each decided."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cmp_to_key

from topboard.model.tiebreak import Tiebreak, labelled
from topboard.scoring.accounts import TiebreakAccount, TiebreakRival, TiebreakTerm
from topboard.scoring.match_result import MatchResult
from topboard.scoring.tiebreaks.crosstable import Crosstable, level
from topboard.scoring.tiebreaks.systems import SYSTEMS, Figure, Term


@dataclass(frozen=True, slots=True)
class _Trial:
    label: str
    figures: dict[str, Figure]
    parts: list[list[str]]  # the best first


def level_groups(merits: Mapping[str, tuple[float, ...]]) -> list[list[str]]:
    """The highest first. Within a group, the order given is kept."""

    def compare(one: str, other: str) -> int:
        differing = (1 if a < b else -1 for a, b in zip(merits[one], merits[other], strict=True) if not level(a, b))
        return next(differing, 0)

    groups: list[list[str]] = []
    for who in sorted(merits, key=cmp_to_key(compare)):
        if groups and compare(groups[-1][-1], who) == 0:
            groups[-1].append(who)
        else:
            groups.append([who])
    return groups


class TieBreaker:
    def __init__(self, matches: Iterable[MatchResult], tiebreaks: Sequence[Tiebreak]) -> None:
        self.table = Crosstable(matches)
        self._settings = labelled(tiebreaks)
        self._trials: dict[str, list[_Trial]] = defaultdict(list)
        self._splits: dict[str, tuple[Sequence[str], list[list[str]]]] = {}  # each entrant's latest, and its outcome
        self.values: dict[str, dict[str, float]] = {label: {} for label in self._settings}  # of all who were split

    def split(self, tied: Sequence[str]) -> list[list[str]]:
        """Those who are level on score, or one alone, as the groups that remain level: the best first."""
        known = self._splits.get(tied[0])
        if known is not None and known[0] == tied and all(self._splits[who] is known for who in tied):
            return known[1]
        for who in tied:
            self._trials.pop(who, None)
            for values in self.values.values():
                values.pop(who, None)
        groups = [list(tied)]
        for label, setting in self._settings.items():
            groups = [part for group in groups for part in self._apply(label, setting, group)]
        self._splits.update(dict.fromkeys(tied, (tied, groups)))
        return groups

    def _apply(self, label: str, setting: Tiebreak, tied: list[str]) -> list[list[str]]:
        # These depend on who is level, so they are tried again on those whom they leave level.
        repeats = setting.name == "direct_encounter" or setting.stepwise is not None
        done, waiting = [], [tied]
        while waiting:
            group = waiting.pop()
            figures = SYSTEMS[setting.name](self.table, group, setting)
            for who, figure in figures.items():
                self.values[label].setdefault(who, figure.value)
            parts = [group]
            if len(group) > 1:
                trial = _Trial(label, figures, parts := level_groups({who: figures[who].merit for who in group}))
                for who in group:
                    self._trials[who].append(trial)
            if repeats and len(parts) > 1:
                waiting += reversed(parts)
            else:
                done += parts
        return done

    def explain(self, who: str) -> list[TiebreakAccount]:
        """Each tie-break that was tried for this entrant, in order. Empty for one who was level with nobody."""
        return [self._account(trial, who) for trial in self._trials.get(who, ())]

    def _account(self, trial: _Trial, who: str) -> TiebreakAccount:
        own = next(place for place, part in enumerate(trial.parts) if who in part)
        figure = trial.figures[who]

        def listed(parts: list[list[str]]) -> list[TiebreakRival]:
            return [{"id": o, "value": tidy(trial.figures[o].value)} for part in parts for o in part if o != who]

        return {
            "tiebreak": trial.label,
            "value": tidy(figure.value),
            "limit": None if figure.limit is None else tidy(figure.limit),
            "decided": len(trial.parts) > 1,
            "behind": listed(trial.parts[:own]),
            "level_with": listed(trial.parts[own : own + 1]),
            "ahead_of": listed(trial.parts[own + 1 :]),
            "counted": [self._term(term, who) for term in sorted(figure.terms, key=lambda t: t.meeting.round)],
        }

    def _term(self, term: Term, who: str) -> TiebreakTerm:
        meeting = term.meeting
        return {
            "opponent": meeting.opponent,
            "round": meeting.round,
            "points": tidy(meeting.points),
            "opponent_total": tidy(self.table.totals[meeting.opponent or who]),
            "imps_won": tidy(meeting.imps_won),
            "imps_lost": tidy(meeting.imps_lost),
            "adds": tidy(term.value),
        }


def tidy(value: float) -> float:
    """Six decimals, which hides the last bits of float arithmetic; and no negative zero."""
    return round(value, 6) + 0.0
