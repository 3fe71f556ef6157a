"""A Monrad, or another movement, on a running server, with a socket for each table."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Any

from benchmarks.crowd import Crowd, json_messages, messages
from benchmarks.rig import KEY, Server
from topboard.draws.plan import MonradPlan
from topboard.log.protocol import Command
from topboard.model.shapes import to_plain
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard_clients import Director
from topboard_clients.players import invented_entrants, play_board

MSGPACK, JSON = "topboard.v1.msgpack", "topboard.v1.json"
TWO_TIEBREAKS = {"tiebreaks": [{"name": "buchholz"}, {"name": "sonneborn_berger"}]}
Sent = tuple[int, bytes]  # a table's place among the lines, and its frame


def accepted(payload: bytes) -> bool:
    return b"accepted" in payload


def is_acceptance(payload: bytes) -> bool:
    return b"verdict" in payload[:16] and accepted(payload)


@dataclass
class Hall:
    server: Server
    director: Director
    tables: Crowd  # counts acceptances
    names: list[str]

    @property
    def path(self) -> str:
        return f"/api/v1/tournaments/{self.director.tournament}/socket"

    @property
    def api(self) -> str:
        return self.path.removesuffix("/socket")

    def crowd(self, counts: Callable[[bytes], object] = lambda _: True) -> Crowd:
        """Viewers, who take JSON as browsers do."""
        return Crowd(self.server.port, self.path, JSON, counts)

    async def play(self, rounds: int) -> None:
        for number in range(1, rounds + 1):
            await burst(self.tables, await self.results(number))

    async def results(self, number: int) -> list[Sent]:
        """A round's results as its tables would send them, board by board."""
        seating = await self.director.page(f"seating/{number}")
        line = {name: at for at, name in enumerate(self.names)}
        found = []
        for sitting in seating["sittings"]:
            for board in sitting["boards"]:
                played = to_plain(play_board(board, sitting["ns"], sitting["ew"], 1))
                command = {
                    "type": "submit_result",
                    "id": f"{self.director.tournament}-{number}-{sitting['table']}-{board}",
                    "round": number,
                    "board": board,
                    "draw": seating["draw"],
                    "outcome": {name: played[name] for name in ("contract", "declarer", "tricks", "lead")},
                    **{name: sitting[name] for name in ("table", "ns", "ew")},
                }
                found.append((board, line[sitting["table"]], messages({"type": "command", "command": command})))
        return [(at, sent) for _, at, sent in sorted(found)]


async def burst(tables: Crowd, results: Sequence[Sent]) -> None:
    """Send them all at once, and wait until all are accepted."""
    wanted = tables.total + len(results)
    for at, sent in results:
        tables.lines[at].transport.write(sent)
    await tables.reach(wanted)


def watching(*pages: str) -> bytes:
    return json_messages({"type": "subscribe", "pages": pages})


@asynccontextmanager
async def hall(
    server: Server, pairs: int, rounds: int = 8, movement: Command | None = None, rules: dict[str, Any] | None = None
) -> AsyncIterator[Hall]:
    """Each table watches its own page, as a tablet does."""
    async with await Director.create(
        server.url, KEY, CreateTournament(name="Benchmark", rules=rules or {})
    ) as director:
        await director.do(SetEntrants(entrants=invented_entrants(pairs, 2, 1)))
        await director.do(movement or StartMonrad(plan=MonradPlan(rounds=rounds, seed="1")))
        await director.page("seating/2")
        codes = await director.codes()
        path = f"/api/v1/tournaments/{director.tournament}/socket"
        with Crowd(server.port, path, MSGPACK, lambda payload: b"sittings" in payload) as tables:
            own = [({"type": "hello", "key": codes[t]}, {"type": "subscribe", "pages": [f"table/{t}"]}) for t in codes]
            await tables.join([messages(*greeting) for greeting in own])
            await tables.reach(len(codes))
            tables.counts = is_acceptance
            yield Hall(server, director, tables, list(codes))
