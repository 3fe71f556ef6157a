"""Seeded hostile frames and requests against a running server: every one is answered, and nothing fails."""

import json
import random
import re
from urllib.parse import quote

import msgpack
import pytest
from websockets.asyncio.client import connect

from tests.support.live import bearer, exchange, raw_socket, verdict_of
from tests.support.nonsense import ODD_TEXTS, ODD_VALUES, Nonsense
from topboard.store.replica import Replica
from topboard.tournament.registry import COMMANDS
from topboard.wire.client_messages import CLIENT_MESSAGES
from topboard_server.app import ENDPOINTS

pytestmark = pytest.mark.usefixtures("no_faults")
PARAMETERS = "round session board page entrants boards copies winners tables find list entrant table form text".split()
PARAMETERS += "language percent name file rules preset id match_boards boards_per_round".split()
FILES = [
    b"",
    b"\0\xff",
    b"PK\x03\x04",
    b"<USEBIO>",
    b'[Board "1"]\n[Deal "N:"]',
    b"a,b\n1",
    b"\x1f\x8b\x08",
    b"[" * 5000,
]


def damaged(rng, data):
    at = rng.randrange(len(data))
    return rng.choice([data[:at], data[:at] + rng.randbytes(1) + data[at + 1 :], data + data, rng.randbytes(20)])


def hostile_frame(nonsense, encoding):
    rng = nonsense.rng
    kind = rng.choice([*CLIENT_MESSAGES, "command", "command", "command"])
    message = {"type": kind}
    if kind == "command":
        name = rng.choice([*COMMANDS, *[name for name, each in COMMANDS.items() if "table" in each.roles] * 5])
        message["command"] = nonsense.command(name)
    elif "subscribe" in kind:
        message["pages"] = rng.sample([*ODD_TEXTS, "event", "director/grid"], 2)
    if kind == "hello":  # a wrong key would close the socket
        message["device"] = rng.choice([None, [], "x" * 65, "\ud800"])
    else:
        message = nonsense.spoiled(message)
    if encoding == "json":
        data = json.dumps(message).encode()
        data = data.replace(b"0.5", rng.choice([b"NaN", b"1e999", b"9" * 5000]))
    else:
        data = msgpack.packb(message, unicode_errors="surrogatepass", default=lambda _: msgpack.ExtType(1, b"x"))
        data = data.replace(b"\xc0", rng.choice([b"\xc0", b"\xc4\x01\xff", b"\xd6\xff\0\0\0\0"]))
    return damaged(rng, data) if rng.random() < 0.2 else data


@pytest.mark.parametrize("encoding", ["json", "msgpack"])
@pytest.mark.parametrize("role", ["viewer", "table", "director"])
async def test_frames(server, director, keys, role, encoding):
    nonsense = Nonsense(random.Random(role + encoding))
    dump, load = (json.dumps, json.loads) if encoding == "json" else (msgpack.packb, msgpack.unpackb)
    address = f"{server.url.replace('http', 'ws')}/api/v1/tournaments/{director.tournament}/socket"
    async with connect(address, subprotocols=[f"topboard.v1.{encoding}"], proxy=None, max_queue=None) as socket:
        await socket.send(dump({"type": "hello", "key": keys[role]}))
        for _ in range(600):
            await socket.send(hostile_frame(nonsense, encoding))
        await socket.send(dump({"type": "command", "command": {"type": "submit_result", "id": "last"}}))
        codes = []
        while (answer := load(await socket.recv())).get("id") != "last":
            codes.append(answer.get("code"))
    assert codes.count("malformed") > 100
    await director.send(COMMANDS["describe"]())  # the worker has dealt with all before it
    state = await Replica(server.store, director.tournament).catch_up()
    assert "fault" not in {verdict.code for verdict in state.verdicts.values()}


async def test_senseless_commands_of_every_type(server, director):
    nonsense, replica, statuses = Nonsense(random.Random(1)), Replica(server.store, director.tournament), set()
    async with raw_socket(director) as socket:
        await exchange(socket, {"type": "hello", "key": server.key})
        for name in nonsense.rng.sample([*COMMANDS] * 4, 4 * len(COMMANDS)):
            nonsense.learn(state := await replica.catch_up())
            if state.final:
                await director.do(COMMANDS["reopen"]())
            answer = await verdict_of(socket, nonsense.command(name))
            assert answer["code"] != "fault", name
            statuses.add(answer.get("status"))
    assert {"accepted", "refused"} <= statuses


@pytest.mark.parametrize("role", ["viewer", "director"])
async def test_requests(director, http, keys, role):
    nonsense = Nonsense(rng := random.Random(role))
    texts = [*ODD_TEXTS, *"1112223", "pairs", "teams", "csv", "nan", "1e400", "{}", "[", "999999999"]
    for endpoint in [each for each in ENDPOINTS if role in each.roles] * 8:
        path = endpoint.path.replace("{tournament}", director.tournament if rng.random() < 0.9 else "{any}")
        path = re.sub(r"{[\w:]+}", lambda _: rng.choice([quote(rng.choice(texts), safe=""), "1", "%ff%00"]), path)
        names = [*re.findall(r"`(\w+)`", endpoint.summary), *rng.sample(PARAMETERS, 3)]
        params = {name: rng.choice(texts) for name in names if rng.random() < 0.6}
        command = nonsense.command(rng.choice([name for name in COMMANDS if name != "make_final"]))
        bodies = [command, nonsense.spoiled(command), {"code": rng.choice(ODD_VALUES)}, {"id": "x", "name": "\ud800"}]
        body = rng.choice(FILES) if rng.random() < 0.3 else json.dumps(rng.choice(bodies)).encode()
        headers = bearer(keys[role] or rng.choice(["", "", "", "", "", "", "", "", "", "%ff%00-"]))
        reply = await http.request(endpoint.method, path, params=params, content=body, headers=headers)
        assert reply.status_code < 500, (path, params, body)
    for path in ("/%00", "/..%2f..%2fpyproject.toml", "/v/x/%ff", "/api/v1/none"):
        assert (await http.get(path)).status_code == 404
    assert (await http.get("/healthz")).status_code == 200
