"""The one check that guards every movement, draw and edit."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from topboard.model.rules import Form
from topboard.model.sitting import Sitting

FaultKind = Literal["two_places", "replayed_board", "rematch"]


@dataclass(frozen=True, slots=True)
class Fault:
    kind: FaultKind
    round: int
    message: str


def faults(sittings: Iterable[Sitting], form: Form) -> list[Fault]:
    found = []
    seated: dict[tuple[int, int, str], str] = {}
    played: dict[tuple[int, int, str], int] = {}
    met: dict[tuple[int, frozenset[str]], int] = {}
    for s in sorted(sittings, key=lambda s: (s.round, s.segment)):
        for who in s.entrants:
            if (s.round, s.segment, who) in seated:
                where = f"tables {seated[s.round, s.segment, who]} and {s.table_id}"
                found.append(Fault("two_places", s.round, f"{who} sits twice in round {s.round}, at {where}."))
            seated[s.round, s.segment, who] = s.table_id
            for slot in s.slots:
                if (s.session, slot.board, who) in played:
                    when = f"rounds {played[s.session, slot.board, who]} and {s.round}"
                    found.append(Fault("replayed_board", s.round, f"{who} plays board {slot.board} in {when}."))
                played[s.session, slot.board, who] = s.round
        if form == "pairs" and not s.sit_out:
            first = met.setdefault((s.session, frozenset(s.entrants)), s.round)
            if first != s.round:
                found.append(
                    Fault("rematch", s.round, f"{s.ns[0]} and {s.ew[0]} meet in rounds {first} and {s.round}.")
                )
    return found
