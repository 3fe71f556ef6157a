"""From the rounds that are played to a search for the rest, and from what it finds to tables and directions."""

from collections.abc import Iterator, Sequence
from itertools import combinations, count, islice

from topboard.model.sitting import Sitting
from topboard.movements.balance import balanced
from topboard.movements.completion import Problem, Table, completion
from topboard.movements.layout import Place
from topboard.movements.plan import Movement

_NEVER = 20  # the weight of a meeting between two who cannot move


def irregular_rounds(
    movement: Movement,
    entrants: Sequence[str],
    kept: Sequence[Sitting],
    stationary: Sequence[str],
    rounds: range,
    boards: Iterator[tuple[int, ...]],
    least_sets: int,
) -> list[Sitting]:
    """In a Mitchell, North-South stay where they are. `boards` gives the sets, beginning with those in play."""
    two_lines, sets = movement.kind != "howell" or movement.two_winners, list(islice(boards, least_sets))
    pairs = _in_lines(entrants, kept, stationary)
    number = {who: at for at, who in enumerate(pairs)}
    found = completion(_problem(number, kept, stationary, sets, len(rounds), movement.copies or 1, two_lines))
    sets += islice(boards, max(0, 1 + max(board_set for tables in found for *_, board_set in tables) - len(sets)))
    staying = [number[who] for who in stationary]
    homes = {number[who]: s.table for s in kept for who in s.entrants if who in number}
    places = list(_at_tables(found, homes, staying, len(pairs) // 2 if two_lines else 0))
    if not movement.two_winners:
        places = _directed(places, kept, number, sets, staying)
    return [
        Sitting(
            round=rounds[place.round - 1],
            table=place.table,
            ns=tuple(filter(None, [pairs[place.ns[0]]])),
            ew=tuple(filter(None, [pairs[place.ew[0]]])),
            boards=sets[place.board_set],
            section=movement.section,
            session=movement.session,
        )
        for place in sorted(places)
    ]


def _in_lines(entrants: Sequence[str], kept: Sequence[Sitting], stationary: Sequence[str]) -> list[str]:
    """North-South first and East-West last, with newcomers between them. The empty name is the phantom."""
    ways = {who: way for s in reversed(kept) for way, side in ((-1, s.ns), (1, s.ew)) for who in side}
    pairs = [*entrants, *[""] * (len(entrants) % 2)]
    return sorted(pairs, key=lambda who: -2 if who in stationary else ways.get(who, 0))


def _problem(
    number: dict[str, int],
    kept: Sequence[Sitting],
    stationary: Sequence[str],
    sets: Sequence[tuple[int, ...]],
    rounds: int,
    copies: int,
    two_lines: bool,
) -> Problem:
    meetings = [(*s.entrants, "")[:2] for s in kept if s.entrants] + list(combinations(stationary, 2)) * _NEVER
    had = {
        (number[who], at)
        for s in kept
        for at, boards in enumerate(sets)
        if not s.sit_out and not set(boards).isdisjoint(s.boards)
        for who in s.entrants
        if who in number
    }
    met = tuple((number[one], number[other]) for one, other in meetings if one in number and other in number)
    return Problem(len(number), rounds, len(sets), copies, met, tuple(sorted(had)), number.get(""), two_lines)


def _at_tables(found: list[list[Table]], homes: dict[int, int], staying: list[int], norths: int) -> Iterator[Place]:
    """Those who cannot move keep their tables, then a Mitchell's North-South, and then whoever else can."""
    for number, tables in enumerate(found, 1):
        meeting_of = {pair: table for table in tables for pair in table[:2]}
        seated: dict[Table, int] = {}
        for pair in (*staying, *(range(norths) or sorted(meeting_of))):
            home = homes.get(pair, 0)
            if 0 < home <= len(tables) and home not in seated.values():
                seated.setdefault(meeting_of[pair], home)
        free = (table for table in count(1) if table not in seated.values())
        for meeting in tables:
            one, other, board_set = meeting
            homes[one] = homes[other] = seated[meeting] = seated.get(meeting) or next(free)
            north, east = (other, one) if other in staying else (one, other)
            yield Place(number, seated[meeting], (north,), (east,), board_set)


def _directed(
    places: list[Place],
    kept: Sequence[Sitting],
    number: dict[str, int],
    sets: list[tuple[int, ...]],
    staying: list[int],
) -> list[Place]:
    """Balanced for one winner, beside the rounds that are played, which count as round 0."""
    first_boards = {boards[0]: at for at, boards in enumerate(sets)}
    played = [
        Place(0, s.table, (number[s.ns[0]],), (number[s.ew[0]],), first_boards[s.boards[0]])
        for s in kept
        if not s.sit_out and s.boards and s.boards[0] in first_boards and all(who in number for who in s.entrants)
    ]
    outs = [place for place in places if number.get("") in place.ns + place.ew]
    playing = [place for place in places if place not in outs]
    return [*balanced([*played, *playing], staying, keep_first_round=True)[len(played) :], *outs]
