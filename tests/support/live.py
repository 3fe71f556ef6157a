"""Events on a running server."""

import asyncio
import json
from contextlib import asynccontextmanager

from websockets.asyncio.client import connect

from topboard.draws.plan import MonradPlan
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard_clients import Director
from topboard_clients.players import invented_entrants


@asynccontextmanager
async def monrad(url, key, entrants=8, rounds=4):
    """The connected director of a Monrad whose opening rounds are seated."""
    async with await Director.create(url, key, CreateTournament(name="Club night")) as director:
        await director.do(SetEntrants(entrants=invented_entrants(entrants, 2, 1)))
        await director.do(StartMonrad(plan=MonradPlan(rounds=rounds, boards_per_round=2, seed="1")))
        await director.page("seating/2")
        yield director


def raw_socket(director, **options):
    """A bare JSON socket to the director's tournament."""
    address = f"{director.url.replace('http', 'ws')}/api/v1/tournaments/{director.tournament}/socket"
    return connect(address, subprotocols=["topboard.v1.json"], proxy=None, **options)


async def exchange(socket, message):
    await socket.send(message if isinstance(message, str | bytes) else json.dumps(message))
    return await next_message(socket)


async def next_message(socket):
    return json.loads(await asyncio.wait_for(socket.recv(), 30))


def bearer(key):
    return {"Authorization": f"Bearer {key}"} if key else {}


async def verdict_of(socket, command):
    """Send a command, and give its first verdict or error."""
    answer = await exchange(socket, {"type": "command", "command": command})
    while answer["type"] not in ("verdict", "error"):
        answer = await next_message(socket)
    return answer
