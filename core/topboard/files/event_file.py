"""An event as a results file tells it: raw results only, never the published points or places."""

from dataclasses import dataclass, field

from topboard.model.adjustment import Adjustment
from topboard.model.entrant import Entrant
from topboard.model.match import MatchRuling, MatchTotal
from topboard.model.result import Outcome
from topboard.model.rules import Form, Rules
from topboard.model.sitting import Side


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
    match_rulings: dict[str, MatchRuling] = field(default_factory=dict)  # by match
    notes: list[str] = field(default_factory=list)  # what the reader had to assume

    @property
    def has_rounds(self) -> bool:
        return bool(self.rows) and all(row.round is not None for row in self.rows)
