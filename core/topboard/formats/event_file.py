"""An event as a results file tells it: raw results only, never the published points or places."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from types import MappingProxyType
from typing import Any

from topboard.errors import InputError
from topboard.log.protocol import Command
from topboard.model.adjustment import Adjustment
from topboard.model.deal import Deal
from topboard.model.entrant import Entrant
from topboard.model.match import MatchRuling, MatchTotal
from topboard.model.presets import overridden, rebased
from topboard.model.publication import Publication
from topboard.model.result import Artificial, Award, Outcome
from topboard.model.rules import Form, Rules
from topboard.model.sitting import Side, Sitting
from topboard.scoring.carry_over import exchange_rate, on_new_scale, unit_of
from topboard.tournament.results.adjustments import Adjust

SECTIONS_ASSUMED = "The sections are scored as one field. If they were not, have them scored apart."
SCALE_ASSUMED = "USEBIO names no VP scale, so the WBF's discrete one is used. If the event had another, give its table."
CONTINUOUS_ASSUMED = "USEBIO names no VP scale. These VPs have decimals, so the WBF's continuous one is used."
_METHOD_UNSAID = re.compile(r"The file does not say how (?!long)")


class MatchLengthError(InputError):
    """The file can be read once the length of a match is given."""

    details = MappingProxyType({"needs": "match_boards"})


@dataclass(frozen=True, slots=True)
class Row:
    """One line of a traveller. A sit-out has one side and no outcome; a board that was only seated has two sides."""

    board: int
    ns: Side
    ew: Side
    outcome: Outcome | None
    round: int | None = None
    table: int | None = None
    section: str = ""
    session: int = 1
    match: str = ""  # teams: the rows of one match share a label, and its lowest table's N-S is at home
    ns_players: tuple[int, ...] | None = None  # teams: the line-up, as places in the team's list, from 1
    ew_players: tuple[int, ...] | None = None
    half_match: bool = False  # one of a triple's matches, played for half the victory points
    segment: int | None = None  # of its round; by default a table's sittings are counted
    in_imps: bool = False  # its awards are percentages that stand for so many IMPs, under the event's rules
    line: int = field(default=0, compare=False)  # in the file, for messages


@dataclass(slots=True)
class EventFile:
    name: str
    form: Form
    rules: Rules  # the conventions of the program that wrote the file
    date: str = ""
    club: str = ""
    entrants: list[Entrant] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    adjustments: list[Adjustment] = field(default_factory=list)
    totals: list[MatchTotal] = field(default_factory=list)  # of matches whose rows have no outcomes
    match_rulings: dict[str, MatchRuling] = field(default_factory=dict)  # by the rows' `match`
    notes: list[str] = field(default_factory=list)  # what the reader had to assume
    deals: list[Deal] = field(default_factory=list)
    publication: Publication = field(default_factory=Publication)
    source: str = ""  # the file's name, for messages
    # Only Topboard's own files say these.
    final: bool = True
    made_up_rounds: bool = False
    sittings: list[Sitting] | None = None
    commands: list[tuple[int, Command]] = field(default_factory=list)  # with their lines

    def change_rules(self, preset: str | None, overrides: Mapping[str, Any]) -> None:
        """Score by a preset, or with some settings replaced. A note about a rule that is now given is dropped."""
        rules = self.rules if preset is None else rebased(self.rules, preset, self.form)
        was, self.rules = self.rules, overridden(rules, overrides, self.form)
        if unit_of(was) != unit_of(self.rules):
            self._convert_amounts(was)
        if was.average_plus_imps != self.rules.average_plus_imps > 0:
            rate = was.average_plus_imps / self.rules.average_plus_imps
            self.rows = [_with_same_imps(row, rate) for row in self.rows]
        matches = overrides.get("matches")
        settled = [SECTIONS_ASSUMED] * ("sections" in overrides)
        if preset is not None or (isinstance(matches, dict) and "scale" in matches):
            settled += [SCALE_ASSUMED, CONTINUOUS_ASSUMED]
        if "method" in overrides:
            settled += filter(_METHOD_UNSAID.match, self.notes)
        self.notes = [note for note in self.notes if note not in settled]

    def _convert_amounts(self, was: Rules) -> None:
        """Fines and carry-overs are in the file's own unit, and only the matchpoint scales have a rate of exchange."""
        fines = any(isinstance(each, Adjust) for _, each in self.commands)
        if (rate := exchange_rate(was, self.rules)) is None:
            if fines or self.adjustments or any(each.carry_over for each in self.entrants):
                self.notes.append("Fines and carry-overs count as the file has them, although the scale is another.")
            return
        self.adjustments = [replace(each, amount=each.amount * rate) for each in self.adjustments]
        self.commands = [
            (line, replace(each, amount=each.amount * rate) if isinstance(each, Adjust) else each)
            for line, each in self.commands
        ]
        self.entrants = [on_new_scale(each, was, self.rules) for each in self.entrants]

    @contextmanager
    def unless_faulty_deals(self) -> Iterator[None]:
        """No score hangs on the deals, so a fault in them stops nothing."""
        try:
            yield
        except InputError as error:
            self.notes.append(f"The deals are left out: {error}.")

    @property
    def has_rounds(self) -> bool:
        if self.sittings is not None:
            return bool(self.sittings) and not self.made_up_rounds
        return bool(self.rows) and all(row.round is not None for row in self.rows)


def _with_same_imps(row: Row, rate: float) -> Row:
    """At IMPs a percentage is read on the line through average plus, so it moves when that does."""

    def moved(award: Award | None) -> Award | None:
        if not isinstance(award, Artificial) or award.percent is None:
            return award
        return replace(award, percent=min(max(50 + (award.percent - 50) * rate, 0.0), 100.0))

    if not (row.in_imps and row.outcome):
        return row
    awards = moved(row.outcome.ns_award), moved(row.outcome.ew_award)
    return replace(row, outcome=replace(row.outcome, ns_award=awards[0], ew_award=awards[1]))
