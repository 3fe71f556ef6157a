"""Where boards are between tables: shared within a round, or resting on a relay."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from topboard.model.sitting import Sitting


@dataclass(frozen=True, slots=True)
class Relay:
    round: int
    boards: tuple[int, ...]
    from_table: str | None  # where they were last played
    to_table: str | None  # where they are next played


def users_of_boards(sittings: Iterable[Sitting]) -> dict[tuple[int, int, str, int], list[Sitting]]:
    """Who has each board at once, by round, segment, section and board."""
    users: dict[tuple[int, int, str, int], list[Sitting]] = {}
    for s in sittings:
        if not s.sit_out:
            for board in s.boards:
                users.setdefault((s.round, s.segment, s.section, board), []).append(s)
    return users


def with_sharing_declared(sittings: Sequence[Sitting], copies: int) -> list[Sitting]:
    short = {id(s) for users in users_of_boards(sittings).values() if len(users) > copies for s in users}
    return [s if s.shares_boards == (id(s) in short) else replace(s, shares_boards=id(s) in short) for s in sittings]


def sharers(sittings: Iterable[Sitting], copies: int = 1) -> dict[tuple[int, str], list[str]]:
    """By round and table, the other tables that it shares with. Partners in a match, then neighbours, go together."""
    found: dict[tuple[int, str], dict[str, None]] = {}
    for users in users_of_boards(s for s in sittings if s.shares_boards).values():
        users.sort(key=lambda s: (s.match, s.table))
        groups = min(copies, len(users))
        for n in range(groups):
            group = users[n * len(users) // groups : (n + 1) * len(users) // groups]
            for s in group:
                found.setdefault((s.round, s.table_id), {}).update({o.table_id: None for o in group if o is not s})
    return {place: list(tables) for place, tables in found.items() if tables}


def relays(sittings: Iterable[Sitting]) -> list[Relay]:
    """Sets that rest during a round, in one section and session. A set that is only played in one round never rests."""
    visits: dict[tuple[int, ...], dict[int, str]] = {}
    at_table: dict[tuple[int, str], list[int]] = {}
    for s in sittings:
        if s.boards:
            at_table.setdefault((s.round, s.table_id), []).extend(s.boards)
    for (number, table), boards in at_table.items():
        visits.setdefault(tuple(boards), {}).setdefault(number, table)
    rounds = sorted({number for number, _ in at_table})
    return [
        Relay(
            number,
            boards,
            tables.get(max((r for r in tables if r < number), default=0)),
            tables.get(min((r for r in tables if r > number), default=0)),
        )
        for number in rounds
        for boards, tables in visits.items()
        if len(tables) > 1 and number not in tables
    ]
