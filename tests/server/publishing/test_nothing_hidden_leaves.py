"""Two halls play events that differ only in their secrets, step by step. All that they send is kept and compared."""

import asyncio
import re
from collections import defaultdict
from contextlib import asynccontextmanager, suppress

import msgpack
import pytest
import zstandard
from websockets.asyncio.client import connect
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from tests.support.club import evening
from tests.support.hall import HANDS, barometer
from tests.support.publishing import HALL_KEY, PUBLIC_KEY, running, same_everywhere, seen, until_live
from tests.support.teams import match
from topboard import Deal, Entrant, Member, Outcome, Player
from topboard.commands import (
    Adjust,
    ChangeReveal,
    CreateTournament,
    PublishSeating,
    SetDeals,
    SetEntrants,
    SetMembers,
    SetPublication,
    SubmitResult,
)

TWINS = [
    {
        "outcome": Outcome(contract="7NTXX", declarer="N", tricks=13),
        "hands": HANDS,
        "word": "Xanthe",
        "number": "864201",
    },
    {
        "outcome": Outcome(contract="7CXX", declarer="S", tricks=0, lead="H7"),
        "hands": dict(zip("ESWN", HANDS.values(), strict=True)),
        "word": "Yseult Longer",
        "number": "97531",
    },
]
TELLTALES = re.compile(rb"7NTXX|7CXX|AK64|Xanthe|Yseult|864201|97531|" + HALL_KEY.encode())
PAGES = ("event", "boards", "ranking/1", *(f"played/{who}" for who in range(1, 9)))
TIMES = ("time", "changed", "made", "last_result")


class Recorder:
    """Stands between a hall and its public server, and reads the messages with the two libraries alone."""

    def __init__(self, public):
        self.public, self.plain, self.by_folder = public, b"", defaultdict(list)

    async def relay(self, hall):
        address = self.public.replace("http", "ws") + hall.request.path
        stream = zstandard.ZstdDecompressor().decompressobj()
        key = {"Authorization": hall.request.headers["Authorization"]}
        with suppress(ConnectionClosed):
            async with connect(address, additional_headers=key, proxy=None) as public:
                async for frame in hall:
                    self.plain += (plain := stream.decompress(frame))
                    message = msgpack.unpackb(plain)
                    await public.send(frame)
                    await hall.send(await public.recv())
                    if "folder" in message:
                        self.by_folder[message["folder"]].append(message)

    def event(self, folder):
        """Every version of every document. How they are grouped in messages depends on timing."""
        versions = defaultdict(list)
        for message in self.by_folder[folder]:
            assert message.keys() <= {"type", "folder", "changed", "after", "documents"}
            for name, body in message.get("documents", {}).items():
                versions[name].append(body)
        return versions

    def club(self):
        """Its documents as they end up. They hold times, which the digests depend on."""
        sent = {name: body for each in self.by_folder[""] for name, body in each.get("documents", {}).items()}

        def untimed(value):
            return {name: 0 if name in TIMES else each for name, each in value.items()}

        return {name: msgpack.packb(msgpack.unpackb(b, object_hook=untimed)) for name, b in sent.items() if b}


@asynccontextmanager
async def recorded(folder):
    folder.mkdir()
    async with running(folder / "public.sqlite", PUBLIC_KEY) as public:
        recorder = Recorder(public.server.url)
        async with serve(recorder.relay, "127.0.0.1", 0) as relay:
            address = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
            async with running(folder / "hall.sqlite", publish_to=address) as hall:
                yield hall, public, recorder


def steps(form, rule, outcome, hands, word, number):
    """Round 1 is played out. In round 2, table 2 has played neither board."""
    if form == "teams":
        pairings = ((1, 1, "1", "2"), (1, 3, "3", "4"), (2, 1, "3", "2"), (2, 3, "1", "4"))
        sittings = [s for r, t, *teams in pairings for s in match(*teams, (2 * r - 1, 2 * r), round=r, table=t)]
    else:
        sittings = barometer(4, 2, boards=2)
    entrants = [
        Entrant(id=who, players=(Player(name=f"Ada {who}", member=number + who), Player(name=word, private=True)))
        for who in sorted({who for sitting in sittings for who in sitting.entrants})
    ]
    first = [(table, board) for table in "1234" for board in (1, 2)]
    return [
        CreateTournament(id="create", name="Club night", date="2026-01-06", form=form),
        ChangeReveal(reveal={"public": rule}),
        SetEntrants(entrants=tuple(entrants)),
        SetMembers(members=(Member(member=number, name=word),)),
        SetPublication(settings={"event_code": number}),
        SetDeals(deals=(Deal(board=3, hands=hands), Deal(board=4, hands=hands))),
        PublishSeating(id="seats", sittings=tuple(sittings)),
        Adjust(id="fine", entrant="1", amount=-1, reason=f"Told {word} of the slam"),
        *(SubmitResult(round=1, table=t, board=b, outcome=Outcome(score=100 * int(t))) for t, b in first),
    ], [
        SubmitResult(round=2, table=table, board=board, outcome=each)
        for table, board, each in (("1", 3, outcome), ("3", 3, Outcome(score=50)), ("4", 4, outcome))
    ]


async def sent_by(folder, form, rule, twin):
    (create, *before), secret_results = steps(form, rule, **twin)
    async with recorded(folder) as (hall, public, recorder):
        unlisted = await hall.staff.play(evening(*[(twin["word"],)] * 4, name=twin["word"]), unlisted="yes")
        await hall.staff.do("add_person", details={"name": twin["word"], "member": twin["number"]})
        night = await hall.staff.play([create, *before], unlisted="yes")
        await hall.viewer.until(f"/tournaments/{night}/pages/event", lambda event: event["round"] == 2)

        await hall.staff.do("file_event", event=night, unlisted=False)
        await same_everywhere(hall.viewer, public.viewer, pages := [f"/tournaments/{night}/pages/{n}" for n in PAGES])
        for result in secret_results:
            before = [await seen(hall.viewer, page) for page in pages]
            await hall.staff.send(night, result)
            while [await seen(hall.viewer, page) for page in pages] == before:
                await asyncio.sleep(0.02)
            await same_everywhere(hall.viewer, public.viewer, pages)
        await until_live(hall.staff)
        await public.viewer.until("events", lambda found: found["events"])
    assert unlisted.encode() not in recorder.plain
    assert not TELLTALES.search(recorder.plain)
    assert b"Ada 1" in recorder.plain
    return recorder.event(night), recorder.club()


@pytest.mark.parametrize(
    ("form", "rule", "alike"),
    [
        ("pairs", {"when": "completed_boards"}, True),
        ("pairs", {"frozen_after": 1}, True),
        ("pairs", {"when": "final"}, True),
        ("teams", {}, True),
        ("pairs", {}, False),  # a live ranking counts every result, here as in the hall
    ],
)
async def test_twin_events_send_the_same_bytes(tmp_path, form, rule, alike):
    first, second = await asyncio.gather(
        *(sent_by(tmp_path / str(n), form, rule, each) for n, each in enumerate(TWINS))
    )
    assert len(first[0]["played/1"]) > 1
    assert (first[0] == second[0]) == alike
    assert first[1] == second[1]
