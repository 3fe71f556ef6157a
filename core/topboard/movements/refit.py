"""A new pairs movement for the rounds that remain, when some are played and the field has grown or shrunk."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice

from topboard.errors import RefusalError
from topboard.model.sitting import Sitting
from topboard.movements.build import Seated, Start, build, check_board_numbers
from topboard.movements.checker import faults, second_sit_outs
from topboard.movements.irregular import irregular_rounds
from topboard.movements.plan import Movement
from topboard.movements.sharing import with_sharing_declared

Boards = tuple[int, ...]
SEARCHED = ("howell", "mitchell", "mitchell_switched", "web", "hesitation")


def refitted_rounds(
    movement: Movement, entrants: Sequence[str], kept: Sequence[Sitting], stationary: Sequence[str]
) -> Seated | None:
    """The rounds after those `kept`, which stay as they are. None if this movement cannot follow them."""
    first, last = kept[0].round, kept[-1].round
    in_play = _sets_in_play(kept)
    regular = build(movement, "pairs", entrants, first, stationary)
    rounds = range(last + 1, max(s.round for s in regular.sittings) + 1)
    if not rounds or any(min(boards) < movement.first_board for boards in in_play):
        return None
    rest = _renumbered_rounds(movement, entrants, kept, stationary, in_play)
    if not rest:
        if movement.kind not in SEARCHED:
            return None
        sets = max(len({s.boards for s in regular.sittings if not s.sit_out}), len(in_play))
        movement = replace(movement, copies=regular.copies)
        rest = irregular_rounds(movement, entrants, kept, stationary, rounds, _sets(movement, in_play), sets)
    check_board_numbers(s.boards for s in rest)
    return Seated(with_sharing_declared(rest, regular.copies), regular.copies)


def _renumbered_rounds(
    movement: Movement,
    entrants: Sequence[str],
    kept: Sequence[Sitting],
    stationary: Sequence[str],
    in_play: Sequence[Boards],
) -> list[Sitting]:
    """From the first renumbering that fits with no second sit-out, or else the first that fits. Empty if none does."""
    first: list[Sitting] = []
    for seated in _renumberings(movement, entrants, kept, stationary):
        rest = _on_the_same_boards(movement, seated.sittings, kept, in_play)
        if rest and not any(fault.round > kept[-1].round for fault in second_sit_outs([*kept, *rest])):
            return rest
        first = first or rest
    return first


def _sets_in_play(kept: Sequence[Sitting]) -> list[Boards]:
    sets, used = [], set[int]()
    for sitting in kept:
        if not sitting.sit_out and sitting.boards and used.isdisjoint(sitting.boards):
            sets.append(sitting.boards)
            used.update(sitting.boards)
    return sets


def _sets(movement: Movement, in_play: Sequence[Boards]) -> Iterator[Boards]:
    """Those in play, filled up if rounds have become longer, and then new ones without end."""
    used, size = {board for boards in in_play for board in boards}, movement.boards_per_round
    fresh = (board for board in count(movement.first_board) if board not in used)
    for boards in in_play:
        yield boards + tuple(islice(fresh, max(0, size - len(boards))))
    while True:
        yield tuple(islice(fresh, size))


def _renumberings(
    movement: Movement, entrants: Sequence[str], kept: Sequence[Sitting], stationary: Sequence[str]
) -> Iterator[Seated]:
    """The movement with those who have met at one table of its first round; and with each number left out in turn."""
    starts = _starts(entrants, [s for s in kept if s.round == kept[0].round])
    free_choice = len(entrants) % 2 and movement.phantom is None
    for phantom in (movement.phantom, *(range(1, len(entrants) + 2) if free_choice else ())):
        with suppress(RefusalError):
            yield build(replace(movement, phantom=phantom), "pairs", entrants, kept[0].round, stationary, starts)


def _starts(entrants: Sequence[str], opening: Sequence[Sitting]) -> dict[Start, str]:
    """A table keeps its number if the movement has it. Whole tables come before those that have lost a pair."""
    field, numbers = set(entrants), range(1, (len(entrants) + 1) // 2 + 1)
    whole = [s for s in opening if not s.sit_out and field.issuperset(s.entrants)]
    placed = {s.table: s for s in whole if s.table in numbers}
    placed.update(
        zip((n for n in numbers if n not in placed), (s for s in whole if s.table not in numbers), strict=False)
    )
    for sitting in opening:
        if sitting not in whole and not field.isdisjoint(sitting.entrants):
            placed.setdefault(sitting.table, sitting)
    sides = ((table, east, side) for table, s in placed.items() for east, side in ((False, s.ns), (True, s.ew)))
    return {(table, east, 0): side[0] for table, east, side in sides if side}


def _on_the_same_boards(
    movement: Movement, sittings: Sequence[Sitting], kept: Sequence[Sitting], in_play: Sequence[Boards]
) -> list[Sitting]:
    """The later rounds, with the sets numbered so that the earlier ones are those really played. Empty if faulty."""
    last, sets = kept[-1].round, _sets(movement, in_play)
    filled_up = dict(zip(in_play, sets, strict=False))
    played = {(s.round, who): s.boards for s in kept if not s.sit_out for who in s.entrants}
    numbers: dict[Boards, Boards] = {}
    for sitting in sittings:
        for boards in (played.get((sitting.round, who), ()) for who in sitting.entrants):
            if boards in filled_up and sitting.boards not in numbers:
                numbers[sitting.boards] = filled_up.pop(boards)
    if filled_up:  # a set would be left with nothing to compare its results with
        return []
    numbers.update(zip(sorted({s.boards for s in sittings} - numbers.keys()), sets, strict=False))
    rest = [replace(s, boards=numbers[s.boards]) for s in sittings if s.round > last]
    return [] if any(fault.round > last for fault in faults([*kept, *rest], "pairs")) else rest
