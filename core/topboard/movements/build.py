"""From a movement's description and a list of entrants to sittings."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from topboard.errors import RefusalError
from topboard.model.record import MAX_BOARD, MAX_ROUNDS
from topboard.model.rules import Form
from topboard.model.sitting import Sitting, check_size
from topboard.movements import howell, individuals, mitchell, teams
from topboard.movements.balance import balanced
from topboard.movements.custom import custom_layout
from topboard.movements.layout import Layout, Place
from topboard.movements.plan import KINDS, TITLES, Kind, Movement
from topboard.movements.sharing import with_sharing_declared

Start = tuple[int, bool, int]  # a chair in the first round: the table, whether East-West, and which of two players

_FOR_PAIRS: dict[Kind, Callable[[int, int | None], Layout]] = {
    "mitchell": mitchell.mitchell,
    "mitchell_switched": mitchell.mitchell,
    "web": mitchell.web,
    "hesitation": mitchell.hesitation,
    "howell": howell.howell,
    "barometer": howell.barometer,
}


@dataclass(frozen=True, slots=True)
class Seated:
    sittings: list[Sitting]
    copies: int


def numbered(movement: Movement, form: Form, entrants: int) -> Seated:
    return build(movement, form, [str(number) for number in range(1, entrants + 1)])


def build(
    movement: Movement,
    form: Form,
    entrants: Sequence[str],
    first_round: int = 1,
    stationary: Sequence[str] = (),
    starts: Mapping[Start, str] | None = None,
) -> Seated:
    """Entrants take the movement's numbers in order, but for the `stationary` and those whose start is given."""
    layout, sets = _laid_out(movement, form, len(entrants))
    if first_round + max(place.round for place in layout.places) > MAX_ROUNDS:
        raise RefusalError("bad_movement", f"An event has at most {MAX_ROUNDS} rounds.")
    staying = () if form == "teams" else stationary  # a team's North-South pair never moves
    seats = _seats(layout, entrants, movement.phantom, staying, starts or {})
    locked = frozenset(seat for seat, who in seats.items() if who in staying)
    places, copies = layout.places, movement.copies or layout.copies
    _check_enough_boards([p for p in places if p.ns and p.ew and p.ns[0] in seats and p.ew[0] in seats], sets, copies)
    if form == "pairs" and movement.kind != "custom" and not movement.two_winners:
        anchor = set() if layout.anchor is None else {layout.anchor}
        places = directed(tuple(places), locked | anchor, layout.anchor is None, bool(starts))
    every = (_sitting(place, movement, seats, sets[place.board_set], first_round) for place in places)
    sittings = [sitting for sitting in every if sitting.entrants]
    if movement.two_winners and (form != "pairs" or {s.ns for s in sittings if s.ns} & {s.ew for s in sittings}):
        reason = f"{TITLES[movement.kind]}: there is one winner. For two, choose a plain or web Mitchell."
        raise RefusalError("bad_movement", reason)
    return Seated(with_sharing_declared(sittings, copies), copies)


def slots_needed(movement: Movement, form: Form, entrants: int) -> int:
    """Known before anyone is seated, which is the slow part."""
    return _slots(*_laid_out(movement, form, entrants))


def _slots(layout: Layout, sets: Sequence[tuple[int, ...]]) -> int:
    return sum(len(sets[place.board_set]) // (3 if place.in_thirds else 1) for place in layout.places)


def _laid_out(movement: Movement, form: Form, entrants: int) -> tuple[Layout, list[tuple[int, ...]]]:
    if movement.kind != "custom" and movement.kind not in KINDS[form]:
        kinds = ", ".join(KINDS[form])
        raise RefusalError("bad_movement", f"`{movement.kind}` is no movement for this event. Choose from: {kinds}.")
    if movement.sittings and movement.kind != "custom":
        raise RefusalError("bad_movement", "Only a `custom` movement brings its own sittings.")
    if movement.redeal and not movement.kind.endswith("round_robin"):
        raise RefusalError("bad_movement", "Only a round robin's boards are dealt again for each match.")
    if movement.kind == "custom":
        layout, sets = custom_layout(movement, form, entrants)
    else:
        layout = _layout(movement, form, entrants)
        size, first = movement.boards_per_round, movement.first_board
        count = max(place.board_set for place in layout.places) + 1
        sets = [tuple(range(first + n * size, first + (n + 1) * size)) for n in range(count)]
    check_board_numbers(sets)
    check_size(_slots(layout, sets))
    return layout, sets


def check_board_numbers(sets: Iterable[Sequence[int]]) -> None:
    if any(board > MAX_BOARD for boards in sets for board in boards):
        raise RefusalError("bad_movement", f"Board numbers stop at {MAX_BOARD}.")


def starts_of(sittings: Collection[Sitting]) -> dict[Start, str]:
    first = min(((s.round, s.segment) for s in sittings), default=None)
    opening = [s for s in sittings if (s.round, s.segment) == first]
    return {
        (s.table, east, n): who
        for s in opening
        for east, side in ((False, s.ns), (True, s.ew))
        for n, who in enumerate(side)
    }


def _layout(movement: Movement, form: Form, entrants: int) -> Layout:
    kind, rounds = movement.kind, movement.rounds
    if movement.two_winners and kind not in ("mitchell", "web"):
        raise RefusalError("bad_movement", f"{TITLES[kind]}: there is one winner. For two, choose a Mitchell.")
    if form == "pairs":
        return _FOR_PAIRS[kind]((entrants + 1) // 2, rounds)
    if kind == "individual":
        return individuals.whist(entrants, rounds)
    if kind == "rainbow":
        return individuals.rainbow(entrants, rounds, rotate=movement.boards_per_round % 3 == 0)
    if kind == "american_whist":
        return teams.american_whist(entrants, rounds)
    cycles = 2 if kind == "double_round_robin" else 1
    return teams.round_robin(entrants, rounds, cycles, movement.copies, redeal=movement.redeal)


@lru_cache(maxsize=16)
def directed(places: tuple[Place, ...], locked: frozenset[int], by_rounds: bool, started: bool) -> list[Place]:
    """Chosen as if the field were full, so that filling a half table changes nobody's direction."""
    return mitchell.arrow_switched(places, locked) if by_rounds else balanced(places, locked, started)


def _seats(
    layout: Layout, entrants: Sequence[str], phantom: int | None, stationary: Sequence[str], starts: Mapping[Start, str]
) -> dict[int, str]:
    seats: dict[int, str] = {}
    waiting = dict.fromkeys(entrants)
    for p in layout.places:
        for east, side in ((False, p.ns), (True, p.ew)) if p.round == 0 and starts else ():
            for n, seat in enumerate(side):
                if (who := starts.get((p.table + 1, east, n))) in waiting and seat not in seats:
                    seats[seat] = who
                    del waiting[who]
    free = [seat for seat in range(layout.seats) if seat not in seats]
    fixed = layout.stationary() if stationary else []
    if phantom is not None and (len(free) == len(waiting) or phantom - 1 not in free):
        raise RefusalError(
            "bad_movement", f"Number {phantom} cannot be left out: that seat is taken or does not exist."
        )
    if len(free) > len(waiting):
        wanted = layout.phantom if phantom is None else phantom - 1
        spare = [seat for seat in free if seat not in fixed] if phantom is None and stationary else free
        free.remove(wanted if wanted in spare else (spare or free)[-1])
    seats.update(zip(free, waiting, strict=True))
    for who in stationary:
        seat = next(seat for seat, sitter in seats.items() if sitter == who)
        if seat not in fixed:
            room = [other for other in fixed if other in seats and seats[other] not in stationary]
            if not room:
                reason = f"This movement has no stationary place left for {who}. It has {len(fixed)} in all."
                raise RefusalError("bad_movement", reason)
            seats[seat], seats[room[0]] = seats[room[0]], who
    return seats


def _sitting(
    place: Place, movement: Movement, seats: Mapping[int, str], boards: tuple[int, ...], first_round: int
) -> Sitting:
    ns, ew = (tuple(seats[seat] for seat in side if seat in seats) for side in (place.ns, place.ew))
    if place.in_thirds:
        boards = boards[place.segment * len(boards) // 3 : (place.segment + 1) * len(boards) // 3]
    return Sitting(
        round=first_round + place.round,
        table=place.table + 1,
        ns=ns,
        ew=ew,
        boards=boards,
        section=movement.section,
        session=movement.session,
        segment=place.segment + 1,
        # Labels are unique in the event, whatever other sessions and sections play.
        match=f"{movement.session}/{movement.section}/{place.match}" if place.match and ns and ew else "",
        redealt=movement.redeal,
    )


def _check_enough_boards(played: Sequence[Place], sets: Sequence[tuple[int, ...]], copies: int) -> None:
    """Tables can share a copy if each has a board to start on, or if no more than three wait for each other."""
    for (number, _, board_set), tables in Counter((p.round, p.segment, p.board_set) for p in played).items():
        most = max(len(sets[board_set]), 3)
        if tables > copies * most:
            reason = (
                f"{tables} tables play the same boards in round {number + 1}, too many to share {copies} "
                f"{'copy' if copies == 1 else 'copies'}: at least {-(-tables // most)} are needed."
            )
            raise RefusalError("bad_movement", reason)
