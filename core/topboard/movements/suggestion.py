"""A movement's figures, and the command that seats it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from topboard.model.rules import Form
from topboard.model.shapes import to_plain
from topboard.movements.balance import quality
from topboard.movements.build import Seated
from topboard.movements.plan import TITLES, Movement


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    kind: str
    title: str
    rounds: int
    boards_per_round: int
    boards: int  # played by someone who never sits out
    boards_in_play: int
    sit_out_boards: int  # the most that anyone misses
    sharing: bool
    winners: int = 1
    sections: int = 1
    redeal: bool = False
    qf: float | None = None  # for one winner in pairs
    command: dict[str, Any]  # ready to send, once it has an `id`


def summary(movement: Movement, form: Form, seated: Seated) -> Suggestion:
    sittings = seated.sittings
    rounds = len({s.round for s in sittings})
    missed = Counter(who for s in sittings if s.sit_out for who in s.entrants)
    qf = quality(sittings) if form == "pairs" and not movement.two_winners else None
    settings: dict[str, Any] = {"kind": movement.kind, "rounds": rounds, "boards_per_round": movement.boards_per_round}
    if movement.sittings:
        settings["sittings"] = [to_plain(sitting) for sitting in movement.sittings]
    if movement.redeal:
        settings["redeal"] = True
    return Suggestion(
        kind=movement.kind,
        title=TITLES[movement.kind],
        rounds=rounds,
        boards_per_round=movement.boards_per_round,
        boards=rounds * movement.boards_per_round,
        boards_in_play=len({board for s in sittings if not s.sit_out for board in s.boards}),
        sit_out_boards=max(missed.values(), default=0) * movement.boards_per_round,
        sharing=any(s.shares_boards for s in sittings),
        winners=2 if movement.two_winners else 1,
        redeal=movement.redeal,
        qf=None if qf is None else round(qf, 2),
        command={
            "type": "set_movement",
            "movement": {**settings, "copies": seated.copies, "winners": 2 if movement.two_winners else 1},
        },
    )
