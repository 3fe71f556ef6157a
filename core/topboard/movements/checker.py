"""The one check that guards every movement, draw and edit. Its work grows in step with the seating."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from topboard.model.rules import Form
from topboard.model.sitting import Sitting
from topboard.movements.sharing import users_of_boards

FaultKind = Literal["two_places", "replayed_board", "rematch", "too_few_copies", "bad_match"]
Drawback = Literal["second_sit_out", "no_place"]  # told of, but never refused
Copies = Mapping[tuple[int, str], int]  # of the boards, by session and section
_Played = dict[tuple[int, str, str], dict[int, Sitting]]  # by session and sitter, and then by board
_Met = dict[tuple[int, bool, frozenset[str]], Sitting]  # where each two first met


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FaultKind | Drawback
    round: int
    message: str
    entrants: tuple[str, ...] = field(default=(), compare=False)
    table: str = field(default="", compare=False)
    board: int = field(default=0, compare=False)
    earlier_round: int = field(default=0, compare=False)  # where it has happened before
    earlier_table: str = field(default="", compare=False)


class Checker:
    """It remembers the rounds that it has seen, so that one more costs only its own sittings."""

    def __init__(self, form: Form, copies: Copies | None) -> None:
        """Copies are counted only in the sections for which they are given."""
        self.form, self.copies = form, copies
        self.found: list[Fault] = []
        self._played: _Played = {}
        self._met: _Met = {}
        self._teams: dict[str, set[str]] = {}

    def add(self, sittings: Iterable[Sitting]) -> None:
        """Whole rounds, later than those before."""
        ordered, form = sorted(sittings, key=lambda s: (s.round, s.segment)), self.form
        found = [*_two_places(ordered, form), *_replays(ordered, form, self._played)]
        found += _rematches(ordered, form, self._met)
        if form == "teams":
            found += _mixed_matches(ordered, self._teams)
        if self.copies:
            found += _shortages(ordered, self.copies)
        self.found += sorted(found, key=lambda fault: fault.round)


def faults(sittings: Iterable[Sitting], form: Form, copies: Copies | None = None) -> list[Fault]:
    checker = Checker(form, copies)
    checker.add(sittings)
    return checker.found


def second_sit_outs(sittings: Iterable[Sitting]) -> Iterator[Fault]:
    """While another has sat out less. One that stands for a meeting given up has its own score, and does not count."""
    earlier: defaultdict[tuple[int, str], list[Sitting]] = defaultdict(list)
    for _, group in groupby(sorted(sittings, key=_place), key=_place):
        seated = list(group)
        outs = [s for s in seated if s.sit_out and s.sit_out_score is None and not s.match]
        playing = (len(earlier[s.session, who]) for s in seated if not s.sit_out for who in s.entrants)
        fewest = min(playing, default=0) if outs else 0
        for s, who in ((out, each) for out in outs for each in out.entrants):
            if len(own := earlier[s.session, who]) > fewest:
                message = f"{who} sits out in rounds {own[-1].round} and {s.round}."
                yield _again("second_sit_out", message, (who,), own[-1], s)
            own.append(s)


def _place(s: Sitting) -> tuple[int, str]:
    return s.round, s.section


def _again(
    kind: FaultKind | Drawback, message: str, who: tuple[str, ...], first: Sitting, again: Sitting, board: int = 0
) -> Fault:
    return Fault(kind, again.round, message, who, again.table_id, board, first.round, first.table_id)


def _sitters(s: Sitting, form: Form) -> list[tuple[str, str]]:
    """A team is two pairs, one for each direction. Both have its bye, unless that stands in for a match given up."""
    if form != "teams":
        return [(who, "") for who in s.entrants]
    ns, ew = (s.entrants, s.entrants) if s.sit_out and not s.match else (s.ns, s.ew)
    return [(team, " (N-S)") for team in ns] + [(team, " (E-W)") for team in ew]


def _two_places(sittings: Iterable[Sitting], form: Form) -> Iterator[Fault]:
    seated: dict[tuple[int, int, str, str], Sitting] = {}
    for s in sittings:
        for who, way in _sitters(s, form):
            if other := seated.get((s.round, s.segment, who, way)):
                message = f"{who}{way} sits twice in round {s.round}, at tables {other.table_id} and {s.table_id}."
                yield _again("two_places", message, (who,), other, s)
            seated[s.round, s.segment, who, way] = s


def _replays(sittings: Iterable[Sitting], form: Form, played: _Played) -> Iterator[Fault]:
    for s in sittings:
        for who, way in () if s.sit_out else _sitters(s, form):
            had = played.setdefault((s.session, who, way), {})
            for board in s.boards:
                if board in had and not (s.redealt and had[board].match != s.match):
                    message = f"{who}{way} plays board {board} in rounds {had[board].round} and {s.round}."
                    yield _again("replayed_board", message, (who,), had[board], s, board)
                had[board] = s


def _rematches(sittings: Iterable[Sitting], form: Form, met: _Met) -> Iterator[Fault]:
    """Individuals oppose each other often, so for them it is a partnership that must not come twice."""
    for s in sittings:
        for both in () if s.sit_out else (s.ns, s.ew) if form == "individual" else (s.entrants,):
            # Teams may meet once in full and once in a short triangle.
            first = met.setdefault((s.session, s.half_match, frozenset(both)), s)
            if first.match != s.match if form == "teams" else first.round != s.round:
                message = (
                    f"{both[0]} and {both[-1]} are partners in rounds {first.round} and {s.round}."
                    if form == "individual"
                    else f"{both[0]} and {both[-1]} meet in rounds {first.round} and {s.round}."
                )
                yield _again("rematch", message, both, first, s)


def _mixed_matches(sittings: Iterable[Sitting], teams: dict[str, set[str]]) -> Iterator[Fault]:
    for s in sittings:
        if s.match and teams.setdefault(s.match, set(s.entrants)) != set(s.entrants):
            message = f"The tables of match {s.match} do not seat the same two teams."
            yield Fault("bad_match", s.round, message, table=s.table_id)


def _shortages(sittings: Iterable[Sitting], copies: Copies) -> Iterator[Fault]:
    counted = (s for s in sittings if (s.session, s.section) in copies)
    for (number, _, section, board), users in users_of_boards(counted).items():
        have = copies[users[0].session, section]
        if len(users) > have and (need := len({"" if s.shares_boards else s.table_id for s in users})) > have:
            tables = ", ".join(s.table_id for s in users[:8]) + ("…" if len(users) > 8 else "")
            reason = f"Round {number} needs {need} copies of board {board}, at tables {tables}; the club has {have}."
            yield Fault("too_few_copies", number, reason, table=users[0].table_id)
