"""A stand-in for Bridgewebs on loopback, after the published description of its API."""

import asyncio
import json
from contextlib import asynccontextmanager, suppress
from urllib.parse import parse_qsl, urlsplit

import pytest

CODE, PASSWORD = "riverside", "Tr1ck & blåbær"
PATH = "/cgi-bin/bwx/api.cgi"


def reply(body, status=200, **headers):
    content = body.encode() if isinstance(body, str) else body
    lines = [f"{name}: {value}" for name, value in {"Content-Length": len(content), **headers}.items()]
    return "\r\n".join([f"HTTP/1.1 {status} Whatever", "Connection: close", *lines, "", ""]).encode() + content


class StandIn:
    """The description does not say what becomes of an upload with no `event_id`. Here it makes a new event."""

    def __init__(self):
        self.passwords = {CODE: PASSWORD}
        self.calendar = {}  # titles by id, for each day such as 20260106
        self.requests = []  # the fields of each
        self.uploads = []  # of those that it took
        self.trouble = {}  # by `type`: a reply in place of its own; an empty one hangs up
        self.answering = {"upload": asyncio.Event(), "download": asyncio.Event()}  # cleared, a request waits
        for each in self.answering.values():
            each.set()

    def asked(self, kind):
        return [each for each in self.requests if each["type"] == kind]

    async def until_asked(self, kind, count=1):
        async with asyncio.timeout(30):
            while len(self.asked(kind)) < count:
                await asyncio.sleep(0.02)

    def answer(self, club, fields):
        if club != fields["club"] or self.passwords.get(club) != fields["password"]:
            return f"message = Upload unsuccessful: {fields['password']} is <b>wrong</b> for {club}\n"
        if (fields["type"], fields.get("transfer"), fields.get("format")) == ("download", "events", "json"):
            titles = {**self.calendar.get(fields["date"], {}), "99": "Create New Event"}
            events = {key: {"title": title} for key, title in titles.items()}
            return f"message = Download Successful\njson = {json.dumps({'events': events})}\n"
        self.uploads.append(fields)
        if "event_id" not in fields:
            day, month, year = fields["data"].partition("<DATE>")[2][:10].split("/")
            titles = self.calendar.setdefault(year + month + day, {})
            titles[str(len(titles) + 1)] = "Made by an upload"
        return "version = 1\r\nmessage = Upload Successful\r\n"

    async def serve(self, reader, writer):
        try:
            with suppress(ConnectionError, asyncio.IncompleteReadError):
                first, *lines = (await reader.readuntil(b"\r\n\r\n")).decode().strip().split("\r\n")
                headers = dict(line.lower().split(": ", 1) for line in lines)
                fields = dict(parse_qsl((await reader.readexactly(int(headers["content-length"]))).decode()))
                method, address = first.split()[0], urlsplit(first.split()[1])
                self.requests.append({**fields, "address": address.geturl()})
                await self.answering[fields["type"]].wait()
                if (method, address.path, headers["content-type"]) != (
                    "POST",
                    PATH,
                    "application/x-www-form-urlencoded",
                ):
                    writer.write(reply("", 404))
                elif fields["type"] in self.trouble:
                    writer.write(self.trouble[fields["type"]])
                else:
                    writer.write(reply(self.answer(dict(parse_qsl(address.query))["club"], fields)))
                await writer.drain()
        finally:
            writer.transport.abort() if writer.transport.get_write_buffer_size() else writer.close()


@asynccontextmanager
async def stand_in():
    """Servers in this process, and those that it starts, upload to it. They look and retry sooner than usual."""
    service = StandIn()
    async with await asyncio.start_server(service.serve, "127.0.0.1", 0) as listening:
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("TOPBOARD_BRIDGEWEBS_URL", f"http://127.0.0.1:{listening.sockets[0].getsockname()[1]}{PATH}")
            patch.setattr("topboard_server.bridgewebs.uploader.LOOK_EVERY_S", 0.05)
            patch.setattr("topboard_server.bridgewebs.status.FIRST_RETRY_S", 0.1)
            try:
                yield service
            finally:
                for each in service.answering.values():
                    each.set()
