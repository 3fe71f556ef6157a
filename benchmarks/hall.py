"""A Monrad, or another movement, on a running server, with a socket for each table."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from benchmarks.crowd import Crowd, messages
from benchmarks.rig import KEY, Server
from topboard.draws.plan import MonradPlan
from topboard.log.protocol import Command
from topboard.model.shapes import to_plain
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard_clients import Director
from topboard_clients.players import invented_entrants, play_board

MSGPACK = "topboard.v1.msgpack"
Sent = tuple[int, bytes]  # a table's place among the lines, and its frame


def accepted(payload: bytes) -> bool:
    return b"accepted" in payload


@dataclass
class Hall:
    server: Server
    director: Director
    tables: Crowd  # counts acceptances
    names: list[str]

    @property
    def path(self) -> str:
        return f"/api/v1/tournaments/{self.director.tournament}/socket"

    def crowd(self, subprotocol: str = MSGPACK, counts: Callable[[bytes], object] = lambda _: True) -> Crowd:
        return Crowd(self.server.port, self.path, subprotocol, counts)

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
    return messages({"type": "subscribe", "pages": pages})


@asynccontextmanager
async def hall(server: Server, pairs: int, rounds: int = 8, movement: Command | None = None) -> AsyncIterator[Hall]:
    """Each table watches its own page, as a tablet does."""
    async with await Director.create(server.url, KEY, CreateTournament(name="Benchmark")) as director:
        await director.do(SetEntrants(entrants=invented_entrants(pairs, 2, 1)))
        await director.do(movement or StartMonrad(plan=MonradPlan(rounds=rounds, seed="1")))
        await director.page("seating/2")
        codes = await director.codes()
        path = f"/api/v1/tournaments/{director.tournament}/socket"
        with Crowd(server.port, path, MSGPACK, lambda payload: b"sittings" in payload) as tables:
            await tables.join([messages({"type": "hello", "key": codes[t]}) + watching(f"table/{t}") for t in codes])
            await tables.reach(len(codes))
            tables.counts = lambda payload: b"verdict" in payload[:16] and accepted(payload)
            yield Hall(server, director, tables, list(codes))
