"""Record what a release offers to other programs. The tests then look for all of it in every later release.

    python -m tests.compat.record NAME

It goes in tests/compat/releases/NAME, which is never changed afterwards.
"""

import argparse
import asyncio
import json
import lzma
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any
from urllib.parse import quote

import httpx

from tests.support.answers import answer_to, with_pages
from tests.support.browser import Browser
from tests.support.random_director import RandomDirector
from tests.support.surface import documented_names, surface
from tests.support.tablet import Tablet, Wifi
from topboard.store.backup import take_backup
from topboard.store.backup_file import Saved, read_backup, write_backup
from topboard.store.replica import Replica
from topboard.store.restore import restore_backup
from topboard.store.sqlite_store import SqliteStore
from topboard.tournament.registry import command_from
from topboard.tournament.state import Tournament
from topboard_clients import Director
from topboard_clients.api import call
from topboard_server.access.keys import Keys
from topboard_server.running import Running, run_server

COMPAT = Path(__file__).resolve().parent
KEY = "a-key-for-the-tests"
IN_PLAY = ("mitchell", "howell", "monrad", "swiss_pairs", "swiss_teams", "board_a_match", "knockout", "individual")
ANYONE_ASKS = "standings standings?round=1 names players?find=a matches matches?round=1 cross-table bracket members/7"
DIRECTOR_ASKS = """setup history history?round=1&table=1 changes changes?count=2 progress sheet?board=1 adjustments
deals sheet?round=1&table=1 sheet entry-list movement stages template publication butler codes
carry-over?percent=50&tables=4 carry-over exports/usebio exports/pbn exports/html exports/csv?language=nb
exports/results-csv exports/json exports/doc standings?round=x standings?round=-1 standings?list=none
boards/x entrants/none pages/none"""
Request = tuple[str, str, str, str | None]  # method, path, key and body


def _events() -> bytes:
    """Those of the stored fixtures, and events of every form that a careless director has left in mid-play."""
    saved = read_backup((COMPAT / "fixtures" / "format-1" / "backup.topboard").read_bytes())
    for name in IN_PLAY:
        director = RandomDirector(name, 1)
        for _ in range(12):
            director.act()
        log = [(f"t{n}", 0, verdicts, facts) for n, (verdicts, facts) in enumerate(director.room.log)]
        saved.append(Saved(f"{name}-in-play", log, []))
    return write_backup([Saved(each.tournament, each.log, []) for each in saved], 0.0)


def _about(tournament: str, state: Tournament, pages: list[str]) -> Iterator[Request]:
    base, keys = f"/api/v1/tournaments/{tournament}", Keys(KEY)
    paths = [*ANYONE_ASKS.split(), *(f"boards/{board}?entrant=1" for board in (1, 2, 3, 5))]
    paths += [f"entrants/{who}{part}" for who in "12" for part in ("", "/scorecard", "/explanation")]
    paths += [f"matches/{quote(match, safe='')}" for match in list(state.fixtures)[::3]]
    table = state.seating.tables()[0]
    for key in ("", keys.code(tournament, table, state.tables.generations.get(table, 0)), KEY):
        yield from (("GET", f"{base}/{path}", key, None) for path in (*paths, "pages/director/grid"))
    for path in (*DIRECTOR_ASKS.split(), *(f"pages/{page}" for page in sorted(pages))):
        yield "GET", f"{base}/{path}", KEY, None
    yield "POST", f"{base}/preview", KEY, json.dumps({"id": "p", "type": "adjust", "entrant": "1", "amount": -2})
    yield "POST", f"{base}/previews/entries", KEY, "1, Ann Ace - Bo Void"


def _general(pbn: str) -> Iterator[Request]:
    base, one = "/api/v1", "/api/v1/tournaments/monrad"
    for path in ("/healthz", f"{base}/tournaments", f"{base}/key", f"{base}/qr?text=x", f"{base}/qr", f"{base}/none"):
        yield from ((method, path, key, None) for method in ("GET", "HEAD", "PUT") for key in ("", KEY))
    for query in ("entrants=9", "entrants=6&form=teams&boards=20&copies=2", "entrants=8&winners=2", "entrants=x"):
        yield "GET", f"{base}/movements/advice?{query}", KEY, None
    yield "GET", f"{base}/tournaments/none/standings", "", None
    yield "GET", f"{one}/standings?round=x", "a wrong key", None
    yield "POST", f"{base}/table-code", "", json.dumps({"code": Keys(KEY).code("monrad-in-play", "2").lower()})
    for path, body in (
        (f"{base}/movements/read?boards_per_round=2", "round,table,ns,ew,boards\n1,1,1,2,1-2\n1,2,3,4,3-4"),
        (f"{base}/previews/entries?form=teams", "Aces: Ann Ace, Bo Void, Cy Ruff, Di Slam"),
        (f"{base}/previews/entries?form=trios", "Ann Ace"),
        (f"{base}/previews/members?file=members.csv", "member;name\n7;Åse Kløver"),
        (f"{base}/previews/vp-table", "imps,winner,loser\n0,10,10\n1-5,12,8\n6+,20,0"),
        (f"{base}/imports/preview?name=night.pbn&preset=ebu", pbn),
        (f"{base}/restore?replace=maybe", ""),
        (f"{one}/deals/preview?session=1", pbn),
        (f"{one}/commands", '{"type": "reopen"}'),
        (f"{one}/commands", '{"id": "late", "type": "adjust", "entrant": "1", "amount": 1}'),
        (f"{one}/commands", "[]"),
    ):
        yield "POST", path, KEY, body


async def _answers(server: Running, http: httpx.AsyncClient) -> list[Any]:
    requests: list[Request] = []
    for tournament in await server.store.tournaments():
        state = await Replica(server.store, tournament).catch_up()
        requests += _about(tournament, state, await server.store.page_names(tournament))
    pbn = await http.get("/api/v1/tournaments/monrad/exports/pbn", headers={"Authorization": f"Bearer {KEY}"})
    return [[request, await answer_to(http, request)] for request in (*requests, *_general(pbn.text))]


async def _tablet(server: Running, target: Path) -> None:
    """A tablet loses its wifi and plays on. The backup lacks all that it has entered since."""
    created = await call(server.url, KEY, "tournaments", {"id": "tablet", "name": "Club night"}, patience_s=5)
    async with Director(server.url, created["tournament"], KEY) as director:
        entrants = {"type": "set_entrants", "entrants": [{"id": who} for who in "123456"]}
        for command in (entrants, {"type": "set_movement", "movement": {"kind": "mitchell", "boards_per_round": 2}}):
            await director.do(command_from({"id": command["type"], **command}))
        await director.page("table/1")
        (target / "tablet.topboard").write_bytes(await take_backup(server.store, [director.tournament]))
        code = (await director.codes())["1"]
        async with Browser() as browser, Wifi(server.url, browser) as wifi:
            tablet = await Tablet.open(browser, wifi.url, director.tournament, code)
            await tablet.enter(1, "4S", "N", 10)
            await director.page("table/1", lambda page: "version" in page["sittings"][0]["boards"][0])
            wifi.cut()
            await tablet.enter(2, "3NT", "E", 8)
            await tablet.tap("Finish the round")
            await tablet.enter(3, "2HX", "S", 8)
            stored = await tablet.page.evaluate("({...localStorage})")
    _write(target / "tablet.json", {"card": f"/table#t={director.tournament}&key={code}", "localStorage": stored})


def _write(path: Path, value: object) -> None:
    path.write_text(json.dumps(value, indent=0, ensure_ascii=False) + "\n", "utf-8")


async def record(target: Path, scratch: Path) -> None:
    store, events = SqliteStore(scratch / "store.sqlite"), _events()
    (target / "events.topboard").write_bytes(events)
    await store.prepare()
    await restore_backup(store, events)
    async with run_server(store, KEY) as server, httpx.AsyncClient(base_url=server.url, trust_env=False) as http:
        await with_pages(store)
        openapi = (await http.get("/api/v1/openapi.json")).json()
        _write(target / "surface.json", {"python_names": documented_names(), "lines": surface(openapi)})
        (target / "answers.json.xz").write_bytes(lzma.compress(json.dumps(await _answers(server, http)).encode()))
        await _tablet(server, target)
    await store.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    target = COMPAT / "releases" / parser.parse_args().name
    if target.exists():
        raise SystemExit(f"{target} is already there. Choose another name.")
    target.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as scratch:
        asyncio.run(record(target, Path(scratch)))


if __name__ == "__main__":
    main()
