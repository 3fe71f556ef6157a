"""One table's page: all that it needs to play on without a network, and what it has entered."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Literal, NotRequired

from typing_extensions import TypedDict

from topboard.model.entrant import Entrant, Player
from topboard.model.member import member_key
from topboard.model.result import Outcome, Status
from topboard.model.sitting import Sitting
from topboard.tournament.field.naming import sitting_now
from topboard.tournament.state import Tournament
from topboard.tournament.state.seating import Round
from topboard.views.comparisons import table_comparison
from topboard.views.indexes import Indexes
from topboard.views.indexes.whereabouts import Whereabouts
from topboard.views.policy import gives_own_boards, table_may_see

_SEGMENT = attrgetter("segment")


class TableHolder(TypedDict):
    device: str
    turn: int


class TableCall(TypedDict):
    call: str
    answered: bool
    at: float


class MemberTwice(TypedDict):
    member: str
    entrant: str  # that has this number too; the same one, if two of its players do


class TableEntrant(TypedDict):
    team: str
    players: Sequence[Player]
    twice: list[MemberTwice]


class TableBoard(TypedDict):
    """The outcome goes once its sitting is over, since the pair that comes next may have the board to play."""

    board: int
    version: NotRequired[str]
    status: NotRequired[Status]
    by: NotRequired[Literal["table", "director"]]
    outcome: NotRequired[Outcome]
    traveller: NotRequired[bool]


class NextSeat(TypedDict):
    entrant: str
    round: int
    table: str
    seat: str | None  # NS or EW; one seat for an individual; None for a sit-out


class TableSitting(TypedDict):
    round: int
    session: int
    segment: int
    draw: str
    ns: Sequence[str]
    ew: Sequence[str]
    boards: list[TableBoard]
    finished: bool
    line_ups: dict[str, Sequence[int]]
    next: list[NextSeat]


class TableComparison(TypedDict):
    """Teams: the match that can be compared here. `entrants/{entrant}/comparisons` has the sheet."""

    match: str
    teams: Sequence[str]
    versions: int  # rises when one of its results is corrected


class TablePage(TypedDict):
    table: str
    holder: TableHolder | None
    call: TableCall | None
    entrants: dict[str, TableEntrant]
    sittings: list[TableSitting]
    comparison: TableComparison | None
    links: bool  # whether entrants can be shown their private links


def table_page(indexes: Indexes, table: str) -> TablePage:
    state = indexes.state
    here = [(seated, sitting) for seated in state.seating.rounds.values() for sitting in seated.tables.get(table, ())]
    met = dict.fromkeys(who for _, sitting in here for who in sitting.entrants if who in state.entrants)
    entrants = (_as_it_plays(state, state.entrants[who], here) for who in met)
    holder, shared = state.tables.holder(table), indexes.members_twice
    return {
        "table": table,
        "holder": {"device": holder.device, "turn": holder.turn} if holder else None,
        "call": _call(state, table),
        "entrants": {
            who.id: {"team": who.team, "players": who.players, "twice": _twice(shared, who) if shared else []}
            for who in entrants
        },
        "sittings": [_sitting(indexes, table, seated, sitting) for seated, sitting in here],
        "comparison": comparison_at(indexes, table),
        "links": gives_own_boards(state),
    }


def _as_it_plays(state: Tournament, entrant: Entrant, here: Iterable[tuple[Round, Sitting]]) -> Entrant:
    if not entrant.substitutes:
        return entrant
    sitting = sitting_now(state, [each for _, each in here if entrant.id in each.entrants])
    return entrant.in_round(sitting.session, sitting.round)


def comparison_at(indexes: Indexes, table: str) -> TableComparison | None:
    if (found := table_comparison(indexes, table)) is None:
        return None
    state, fixture = indexes.state, found[0]
    versions = sum(len(state.replaced.get(slot, ())) for slot in fixture.deals)
    return {"match": fixture.label, "teams": fixture.teams, "versions": versions}


def _twice(shared: Mapping[str, list[str]], entrant: Entrant) -> list[MemberTwice]:
    return [
        {"member": number, "entrant": next((each for each in holders if each != entrant.id), entrant.id)}
        for number in dict.fromkeys(player.member for player in entrant.players)
        if (holders := shared.get(member_key(number)))
    ]


def _call(state: Tournament, table: str) -> TableCall | None:
    calls = state.calls
    call = calls.waiting.get(table) or calls.answered.get(table)
    return {"call": call.call, "answered": table not in calls.waiting, "at": call.at} if call else None


def _sitting(indexes: Indexes, table: str, seated: Round, sitting: Sitting) -> TableSitting:
    state = indexes.state
    latest = state.tables.latest_round.get(table, 0)
    finished = sitting.round < latest or indexes.whereabouts.is_over(sitting)
    boards: list[TableBoard] = []
    for slot in sitting.slots:
        if (result := state.results.get(slot)) is None:
            boards.append({"board": slot.board})
            continue
        boards.append(
            {"board": slot.board, "version": result.version, "status": result.outcome.status, "by": result.by}
        )
        if not finished and sitting.round == latest and slot not in state.tables.finished:
            boards[-1].update({"outcome": result.outcome, "traveller": table_may_see(indexes, slot)})
    return {
        "round": sitting.round,
        "session": sitting.session,
        "segment": sitting.segment,
        "draw": seated.draw,
        "ns": sitting.ns,
        "ew": sitting.ew,
        "boards": boards,
        "finished": finished,
        "line_ups": _line_ups(state, table, sitting) if state.form == "teams" else {},
        "next": _next_seats(indexes.whereabouts, sitting) if sitting.round >= latest else [],
    }


def _line_ups(state: Tournament, table: str, sitting: Sitting) -> dict[str, Sequence[int]]:
    given = state.match_book.line_ups
    keys = {team: (sitting.round, table, sitting.segment, team) for team in sitting.entrants}
    return {team: given[key].players for team, key in keys.items() if key in given and given[key].players}


def _next_seats(whereabouts: Whereabouts, sitting: Sitting) -> list[NextSeat]:
    """Where each entrant plays next: later in this round, or in the next. A team goes to two tables."""
    found: list[NextSeat] = []
    for who in sitting.entrants:
        later = [s for s in whereabouts.sittings_of(sitting.round, who) if s.segment > sitting.segment]
        later = later or whereabouts.sittings_of(sitting.round + 1, who)
        first = min(map(_SEGMENT, later), default=0)
        for s in later:
            if s.segment == first:
                found.append({"entrant": who, "round": s.round, "table": s.table_id, "seat": _seat(s, who)})
    return found


def _seat(sitting: Sitting, who: str) -> str | None:
    if sitting.sit_out:
        return None
    direction, side = ("NS", sitting.ns) if who in sitting.ns else ("EW", sitting.ew)
    return direction[side.index(who)] if len(side) == 2 else direction
