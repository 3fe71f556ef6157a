"""One round of a Monrad or Swiss, for pairs or teams: from a ranking to sittings."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from topboard.draws.history import History
from topboard.draws.pairing import Pairing, pair_off
from topboard.draws.plan import MonradPlan
from topboard.draws.tables import FixedSeat, meeting, next_table, with_fixed_seats
from topboard.draws.triangles import choose_triangle, first_halves, half_played, second_halves
from topboard.model.sitting import Sitting

Barred = Mapping[str, Collection[str]]


@dataclass(frozen=True, slots=True)
class DrawInput:
    """All but the ranking that a round's draw depends on."""

    plan: MonradPlan
    round: int
    teams: bool
    earlier: Sequence[Sitting]
    history: History
    fixed: Mapping[str, FixedSeat] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class Draw:
    sittings: list[Sitting]
    rematches: list[tuple[str, str]]  # that the plan does not allow
    not_apart: list[tuple[str, str]]  # meetings of those who were to be kept apart, or who both cannot move
    no_triangle: bool  # a bye was given although the plan asks for triangles


def draw(ranking: Sequence[str], given: DrawInput) -> Draw:
    """The leaders play at table 1; a triangle or the bye comes last."""
    plan, history, number = given.plan, given.history, given.round
    present = set(ranking)
    begun = half_played(given.earlier, number - 1) if given.teams else []
    begun = [sitting for sitting in begun if present.issuperset(sitting.entrants)]
    engaged = {who for sitting in begun for who in sitting.entrants}
    ranking = [who for who in ranking if who not in engaged]

    met: Barred = {} if plan.is_danish(number) else history.met
    groups = [*plan.apart(number), *(() if given.teams else [tuple(given.fixed)])]
    barred = _with_groups(met, groups)
    wants_triangle = given.teams and plan.odd != "bye" and len(ranking) % 2 == 1
    three = choose_triangle(ranking, barred, history.in_triangle | engaged) if wants_triangle else []
    pairing = _pair([who for who in ranking if who not in three], met, barred, history.byes)

    session = given.earlier[-1].session if given.earlier else 1
    used = {board for sitting in given.earlier if sitting.session == session for board in sitting.boards}
    boards = plan.boards(number)
    if used.intersection(boards):  # by a triangle, or by a movement that came first
        boards = tuple(range(max(used) + 1, max(used) + 1 + len(boards)))
    like = Sitting(round=number, table=1, ns=(), ew=(), boards=boards, session=session)

    sittings: list[Sitting] = []
    for higher, lower in pairing.tables:
        north, east = history.directions(higher, lower) if plan.north_south == "balanced" else (higher, lower)
        table = len(sittings) + 1
        first = Sitting(round=number, table=table, ns=(north,), ew=(east,), boards=boards, session=session)
        sittings += meeting(first, table + 1 if given.teams else None)
    sittings += second_halves(begun, number, 1, len(sittings) + 1)
    if three:
        spare = max([*used, *boards, *plan.boards(plan.rounds)]) + 1
        long = plan.odd == "long_triangle" and number < plan.rounds
        sittings += _triangle(three, replace(like, table=next_table(sittings)), spare, long=long)
    if pairing.bye is not None:
        sittings.append(replace(like, table=next_table(sittings), ns=(pairing.bye,)))
    return Draw(
        with_fixed_seats(sittings, given.fixed),
        _among(pairing, met),
        [(a, b) for a, b in _among(pairing, barred) if b not in met.get(a, ())],
        wants_triangle and not three,
    )


def _with_groups(met: Barred, groups: Iterable[Sequence[str]]) -> Barred:
    barred = dict(met)
    for group in groups:
        for who in group:
            barred[who] = {*barred.get(who, ()), *group} - {who}
    return barred


def _pair(ranking: Sequence[str], met: Barred, barred: Barred, byes: Mapping[str, int]) -> Pairing:
    """Keeping entrants apart gives way before a rematch does."""
    pairing = pair_off(ranking, barred, byes)
    if not _among(pairing, met):
        return pairing
    return min(pairing, pair_off(ranking, met, byes), key=lambda each: len(_among(each, met)))


def _among(pairing: Pairing, barred: Barred) -> list[tuple[str, str]]:
    return [(a, b) for a, b in pairing.tables if b in barred.get(a, ())]


def _triangle(teams: Sequence[str], like: Sitting, spare: int, *, long: bool) -> list[Sitting]:
    """The round's own boards go as far as they can; the rest are numbered from `spare`."""
    size = len(like.boards) if long else len(like.boards) // 2
    own = like.boards[: size if long else 2 * size]
    boards = own + tuple(range(spare, spare + 3 * size - len(own)))
    begun = first_halves(teams, replace(like, half_match=not long), [boards[n * size :][:size] for n in range(3)])
    return begun if long else begun + second_halves(begun, like.round, 2, like.table)
