"""Which of two movements a director would rather play."""

from topboard.movements.suggestion import Suggestion
from topboard.movements.wishes import BOARDS_IN_A_SET, AdviserInput


def preference(found: Suggestion, wanted: AdviserInput) -> tuple[bool, int, float]:
    """The lowest is best. `wanted` is of one section."""
    # Teams' matches spread over many boards, and those that the club does not own cannot be played.
    beyond = found.boards_in_play > max(found.boards, BOARDS_IN_A_SET + 4)
    return wanted.form == "teams" and beyond, _standing(found, wanted), _cost(found, wanted)


def shape_cost(rounds: int, size: int, wanted: AdviserInput) -> float:
    over = rounds * size - wanted.boards
    short_rounds = 6 if size == 1 else 0
    return max(over * 1.2, -over) + short_rounds + size * (0.3 if wanted.form == "teams" else 1.5)


def _standing(found: Suggestion, wanted: AdviserInput) -> int:
    """0 for the kinds that a club would choose by default, and more for the less usual."""
    duplicated = wanted.copies > 1 and 2 * wanted.copies >= wanted.tables - 1
    if found.kind in ("monrad", "swiss", "barometer", "individual", "round_robin", "double_round_robin"):
        return 0 if duplicated and wanted.copies > 2 else 1 if duplicated else 3
    if found.kind in ("american_whist", "rainbow"):
        return 1
    usual = found.kind == "howell" if wanted.tables < 7 else found.kind.startswith("mitchell")
    return 1 if usual else 2


def _cost(found: Suggestion, wanted: AdviserInput) -> float:
    """In boards, roughly: what a director would give up to be rid of each drawback."""
    unplayed = 0 if wanted.form == "teams" else 1 - found.boards / max(found.boards_in_play, found.boards)
    # A barometer far from all-play-all leaves it to luck whom one meets, which a Monrad does not.
    unmet = 1 - found.rounds / (wanted.entrants - 1) if found.kind == "barometer" else 0.4 * (found.kind == "monrad")
    return (
        shape_cost(found.rounds, found.boards_per_round, wanted)
        + 12 * unplayed
        + 8 * unmet
        + 0.3 * found.boards * (found.kind == "double_round_robin")  # teams seldom meet twice in an evening
        + 1.5 * found.sharing
        + 0.5 * found.sit_out_boards
        + (100 - (found.qf or 95)) / 15
    )
