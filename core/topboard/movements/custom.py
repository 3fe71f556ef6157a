"""A club's own movement, given whole."""

from topboard.errors import RefusalError
from topboard.model.rules import Form
from topboard.model.sitting import Side
from topboard.movements.layout import Layout, Place, check_size, rounds_among
from topboard.movements.plan import Movement


def custom_layout(movement: Movement, form: Form, entrants: int) -> tuple[Layout, list[tuple[int, ...]]]:
    """The layout and its sets of boards. Entrants take the movement's numbers from the lowest up."""
    if not movement.sittings:
        raise RefusalError("bad_movement", "A `custom` movement needs its `sittings`.")
    seats = {number: seat for seat, number in enumerate(numbers_in(movement))}
    sizes = [len(seats)] if form == "individual" else [len(seats) - 1, len(seats)]
    check_size("This movement", entrants, sizes, "entrants")
    last = max(s.round for s in movement.sittings)
    if missing := set(range(1, last + 1)) - {s.round for s in movement.sittings}:
        raise RefusalError("bad_movement", f"The movement has no round {min(missing)}.")
    rounds = rounds_among("This movement", movement.rounds, range(1, last + 1))
    sets: dict[tuple[int, ...], int] = {}
    matches: dict[tuple[frozenset[str], int], list[Place]] = {}
    places = []

    def side(numbers: Side) -> tuple[int, ...]:
        return tuple(seats[int(number)] for number in numbers)

    for s in sorted(movement.sittings, key=lambda s: s.round):
        if s.round <= rounds:
            board_set = sets.setdefault(tuple(board + movement.first_board - 1 for board in s.boards), len(sets))
            place = Place(s.round - 1, s.table - 1, side(s.ns), side(s.ew), board_set, segment=s.segment - 1)
            if form == "teams" and not s.sit_out:  # two teams on the same boards are a match
                halves = matches.setdefault((frozenset(s.entrants), board_set), [])
                place = place._replace(match=halves[0].match if halves else f"{s.round}.{s.table}")
                halves.append(place)
            places.append(place)
    for first, *others in matches.values():
        if [other.ns for other in others] != [first.ew]:
            where = f"table {first.table + 1} in round {first.round + 1}"
            raise RefusalError("bad_movement", f"The match at {where} needs one other table, with directions reversed.")
    return Layout(places, len(seats)), list(sets)


def numbers_in(movement: Movement) -> list[int]:
    names = {who for s in movement.sittings for who in s.entrants}
    for name in sorted(names):
        if not (name.isascii() and name.isdigit()):
            raise RefusalError("bad_movement", f"A movement seats numbers, and {name!r} is not one.")
    return sorted({int(name) for name in names})
