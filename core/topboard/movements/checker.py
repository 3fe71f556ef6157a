"""The one check that guards every movement, draw and edit. Its work grows in step with the seating."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from topboard.model.rules import Form
from topboard.model.sitting import Sitting
from topboard.movements.sharing import users_of_boards

FaultKind = Literal["two_places", "replayed_board", "rematch", "too_few_copies", "bad_match"]
Copies = Mapping[tuple[int, str], int]  # of the boards, by session and section


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FaultKind
    round: int
    message: str


def faults(sittings: Iterable[Sitting], form: Form, copies: Copies | None = None) -> list[Fault]:
    """Copies are counted only in the sections for which they are given."""
    ordered = sorted(sittings, key=lambda s: (s.round, s.segment))
    found = [*_two_places(ordered, form), *_replays(ordered, form), *_rematches(ordered, form)]
    if form == "teams":
        found += _mixed_matches(ordered)
    if copies:
        found += _shortages(ordered, copies)
    return sorted(found, key=lambda fault: fault.round)


def _sitters(s: Sitting, form: Form) -> Sequence[str]:
    """A team is two pairs, one for each direction. Both have its bye, unless that stands in for a match given up."""
    if form != "teams":
        return s.entrants
    ns, ew = (s.entrants, s.entrants) if s.sit_out and not s.match else (s.ns, s.ew)
    return [f"{team} (N-S)" for team in ns] + [f"{team} (E-W)" for team in ew]


def _two_places(sittings: Iterable[Sitting], form: Form) -> Iterator[Fault]:
    seated: dict[tuple[int, int, str], Sitting] = {}
    for s in sittings:
        for who in _sitters(s, form):
            if other := seated.get((s.round, s.segment, who)):
                where = f"tables {other.table_id} and {s.table_id}"
                yield Fault("two_places", s.round, f"{who} sits twice in round {s.round}, at {where}.")
            seated[s.round, s.segment, who] = s


def _replays(sittings: Iterable[Sitting], form: Form) -> Iterator[Fault]:
    played: dict[tuple[int, str], dict[int, int]] = {}
    for s in sittings:
        for who in () if s.sit_out else _sitters(s, form):
            rounds = played.setdefault((s.session, who), {})
            for board in s.boards:
                if board in rounds:
                    when = f"rounds {rounds[board]} and {s.round}"
                    yield Fault("replayed_board", s.round, f"{who} plays board {board} in {when}.")
                rounds[board] = s.round


def _rematches(sittings: Iterable[Sitting], form: Form) -> Iterator[Fault]:
    """Individuals oppose each other often, so for them it is a partnership that must not come twice."""
    met: dict[tuple[int, bool, frozenset[str]], Sitting] = {}
    verb = "are partners" if form == "individual" else "meet"
    for s in sittings:
        for both in () if s.sit_out else (s.ns, s.ew) if form == "individual" else (s.entrants,):
            # Teams may meet once in full and once in a short triangle.
            first = met.setdefault((s.session, s.half_match, frozenset(both)), s)
            if first.match != s.match if form == "teams" else first.round != s.round:
                when = f"rounds {first.round} and {s.round}"
                yield Fault("rematch", s.round, f"{' and '.join(both)} {verb} in {when}.")


def _mixed_matches(sittings: Iterable[Sitting]) -> Iterator[Fault]:
    teams: dict[str, set[str]] = {}
    for s in sittings:
        if s.match and teams.setdefault(s.match, set(s.entrants)) != set(s.entrants):
            yield Fault("bad_match", s.round, f"The tables of match {s.match} do not seat the same two teams.")


def _shortages(sittings: Iterable[Sitting], copies: Copies) -> Iterator[Fault]:
    counted = (s for s in sittings if (s.session, s.section) in copies)
    for (number, _, section, board), users in users_of_boards(counted).items():
        have = copies[users[0].session, section]
        if len(users) > have and (need := len({"" if s.shares_boards else s.table_id for s in users})) > have:
            tables = ", ".join(s.table_id for s in users[:8]) + ("…" if len(users) > 8 else "")
            reason = f"Round {number} needs {need} copies of board {board}, at tables {tables}; the club has {have}."
            yield Fault("too_few_copies", number, reason)
