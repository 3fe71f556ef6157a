"""A terminal written from docs/reference/protocol.md. It imports nothing of Topboard's."""

import json
import secrets

import httpx
from websockets.asyncio.client import connect


class Terminal:
    def __init__(self, url, typed_code):
        self.url, self.typed_code = url, typed_code
        self.device = secrets.token_hex(8)
        self.kept, self.verdicts, self.pages = {}, {}, {}

    async def connect(self):
        async with httpx.AsyncClient(trust_env=False) as http:
            found = (await http.post(f"{self.url}/api/v1/table-code", json={"code": self.typed_code})).json()
        address = f"{self.url.replace('http', 'ws')}/api/v1/tournaments/{found['tournament']}/socket"
        self.socket = await connect(address, subprotocols=["topboard.v1.json"], proxy=None)
        await self.say(type="hello", key=found["key"], device=self.device)
        self.table = json.loads(await self.socket.recv())["table"]
        self.verdicts, self.pages = {}, {}
        await self.say(type="subscribe", pages=["event", f"table/{self.table}"])
        for command in self.kept.values():
            await self.say(type="command", command=command)
        await self.until(lambda: self.page and self.kept.keys() <= self.verdicts.keys())

    @property
    def page(self):
        return self.pages.get(f"table/{self.table}")

    async def say(self, **message):
        await self.socket.send(json.dumps(message))

    async def until(self, true):
        while not true():
            message = json.loads(await self.socket.recv())
            if message["type"] == "page":
                self.pages[message["page"]] = message["data"]
            elif message["type"] in ("verdict", "error") and message.get("status") != "held":
                self.verdicts[message["id"]] = message
                if message.get("status") != "accepted":
                    self.kept.pop(message["id"])

    async def do(self, **command):
        name = secrets.token_hex(8)
        self.kept[name] = {"id": name, **command}
        await self.say(type="command", command=self.kept[name])
        await self.until(lambda: name in self.verdicts)
        return self.verdicts[name]

    async def enter(self, sitting, board, replaces=None, **outcome):
        seats = {name: sitting[name] for name in ("round", "draw", "ns", "ew")}
        return await self.do(
            type="submit_result", table=self.table, board=board, replaces=replaces, outcome=outcome, **seats
        )


async def test_a_terminal_plays_a_round(director):
    await director.page("table/2")
    terminal = Terminal(director.url, (await director.codes())["2"].lower().replace("-", " "))
    await terminal.connect()
    assert (await terminal.do(type="claim_table", turn=1))["status"] == "accepted"
    sitting = terminal.page["sittings"][0]
    one, two = (each["board"] for each in sitting["boards"])

    assert (await terminal.enter(sitting, one, contract="4S", declarer="N", tricks=14))["code"] == "impossible_result"
    first = await terminal.enter(sitting, one, contract="4S", declarer="N", tricks=9)
    assert (await terminal.enter(sitting, one, contract="PASS"))["code"] == "stale"
    await terminal.enter(sitting, one, first["id"], contract="4SX", declarer="N", tricks=10, lead="HA")
    await terminal.enter(sitting, two, contract="PASS")
    await terminal.do(type="give_names", entrant=sitting["ns"][0], players=[{"name": "Ann Example"}])

    await terminal.socket.close()
    await terminal.connect()
    assert [verdict["status"] for verdict in terminal.verdicts.values()] == ["accepted"] * 5
    await terminal.until(lambda: terminal.page["entrants"][sitting["ns"][0]]["players"][0]["name"] == "Ann Example")
    assert [each["outcome"]["score"] for each in terminal.page["sittings"][0]["boards"]] == [590, 0]
    assert terminal.page["holder"] == {"device": terminal.device, "turn": 1}
    await terminal.do(type="finish_round", round=1)
    await terminal.until(lambda: terminal.page["sittings"][0]["finished"])
    await terminal.socket.close()
