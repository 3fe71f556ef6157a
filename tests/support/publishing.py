"""A hall that publishes to a public server, and all that an anonymous viewer can get from either."""

import asyncio
from contextlib import AsyncExitStack, asynccontextmanager
from dataclasses import dataclass
from urllib.parse import quote

from tests.support.club import ClubApi, club_api
from topboard.store.sqlite_store import SqliteStore
from topboard.views.pages import ANSWERS, COPY
from topboard_server.publishing.pairing import pairing_from_flag
from topboard_server.running import Running, run_server

HALL_KEY, PUBLIC_KEY = "the-key-of-the-hall", "the-key-of-the-region"


@dataclass
class End:
    server: Running
    staff: ClubApi
    viewer: ClubApi


@asynccontextmanager
async def running(store, key=HALL_KEY, club="main", publish_to=None, publish_key=PUBLIC_KEY, **options):
    """`store` may be the path of an embedded one."""
    async with AsyncExitStack() as stack:
        if not hasattr(store, "prepare"):
            store = SqliteStore(store)
            stack.push_async_callback(store.close)
            await store.prepare()
        pairing = publish_to and pairing_from_flag(publish_to, publish_key)
        server = await stack.enter_async_context(run_server(store, key, publish_to=pairing, **options))
        apis = [await stack.enter_async_context(club_api(server.url, each, club)) for each in (key, "")]
        yield End(server, *apis)


async def pairing_link(public, name="Club laptop"):
    return f"{public.server.url}/c/{public.staff.club}#publish={await public.staff.invite(name, 'publisher')}"


async def eventually(check, seconds=120):
    """Until the coroutine function stops failing."""
    deadline = asyncio.get_running_loop().time() + seconds
    while True:
        try:
            return await check()
        except AssertionError:
            if asyncio.get_running_loop().time() > deadline:
                raise
        await asyncio.sleep(0.2)


async def seen(api, path):
    reply = await api.http.get(api.path(path))
    is_json = reply.headers["content-type"] == "application/json" and "content-disposition" not in reply.headers
    return reply.status_code, reply.headers.get("content-disposition"), reply.json() if is_json else reply.content


async def event_paths(hall, tournament):
    """Every page and question, with some that have no answer. They are found as a viewer would find them."""
    base = f"/tournaments/{tournament}"
    event, names = await hall.get(f"{base}/pages/event"), await hall.get(f"{base}/pages/names")
    rounds, entrants = range(event["seated"] + 2), [*map(quote, names), "nobody"]
    status, _, standings = await seen(hall, f"{base}/standings")
    lists = [*map(quote, standings["lists"] if status == 200 else ()), "none"]
    boards = [*(await hall.get(f"{base}/pages/boards"))["open"], *([1, n] for n in (1, 2, 7, 999))]
    matches = [await seen(hall, f"{base}/matches?round={n}") for n in rounds]
    labels = [quote(each["match"]) for status, _, page in matches if status == 200 for each in page["matches"]]
    assert [label for label in labels if (await seen(hall, f"{base}/matches/{label}"))[0] == 404] == []
    pages = "event names lists boards edition clock announcements projectors ceremony reveal bracket ranking/before"
    paths = [
        *(f"pages/{name}" for name in (*pages.split(), "table/1", "director/grid", "projector/ranking/1")),
        *(f"pages/{name}/{n}" for name in ("ranking", "seating", "matches") for n in rounds),
        *(f"pages/lists/{name}/1" for name in lists),
        *(f"pages/played/{who}" for who in entrants),
        *("standings", "cross-table", "bracket", "handicaps", "matches", "names", "names?page=2", "names?page=9"),
        *(f"{name}?round={n}" for name in ("standings", "matches") for n in rounds),
        *(f"{name}list={each}" for name in ("standings?", "standings?round=1&", "names?") for each in lists),
        *(f"players?find={text}" for text in ("", "1", "a%20e", "Stan", "zzz")),
        *(f"entrants/{who}{part}" for who in entrants for part in ("", "/scorecard", "/comparisons", "/explanation")),
        *(f"handicaps?entrant={who}" for who in entrants[-2:]),
        *(f"boards/{board}?session={session}&entrant={entrants[0]}" for session, board in boards),
        *(f"matches/{label}" for label in (*labels, "none")),
        *(f"exports/{kind}" for kind in ("html", "html?language=nb", "csv", "csv?language=nb", "results-csv", "pbn")),
        *("exports/usebio", "exports/json", "exports/doc", "exports/csv?session=1"),
    ]
    assert not {f"pages/{COPY}", f"pages/{ANSWERS}"} & set(paths), "only a copy has these"
    return [f"{base}/{path}" for path in dict.fromkeys(paths)]


async def club_paths(hall):
    series = [each["id"] for each in (await hall.get("series"))["series"]]
    found = [await hall.get("players", find=letter) for letter in "abcdefghijklmnopqrstuvwxyz"]
    people = dict.fromkeys(each["id"] for answer in found for each in answer["players"])
    tables = (await hall.get("master-points"))["tables"]
    return [
        *("front", "series", "/tournaments", "/clubs", "players", "players?find=k", "players?find=a%20b"),
        *(f"events?{each}" for each in ("", "page=2", "find=night", "show=archived", "show=current", "show=deleted")),
        *(f"series/{each}{part}" for each in (*series, "none") for part in ("", "?page=2", "?find=an", "/events")),
        *(f"series/{each}/lines/{line}" for each in (*series, "none") for line in (0, 1, 2, 3, 999)),
        *(f"players/{who}{part}" for who in (*people, "none") for part in ("", "/results")),
        *(f"players/{who}/results?page={page}" for who in people for page in (2, 3)),
        *("master-points", "master-points?page=2", "master-points?season=1", "master-points?kind=own"),
        *(f"master-points?season={each['season']}&kind={each['kind']}" for each in tables),
    ]


async def same_everywhere(hall, public, paths):
    """Waits for each in turn. Gives how many were answered, and not refused."""

    async def same(path):
        there, here = await seen(public, path), await seen(hall, path)
        assert there == here, path
        return here[0] == 200

    return sum([await eventually(lambda path=path: same(path)) for path in paths])


async def until_live(hall):
    await hall.until("publishing", lambda answer: answer["status"]["state"] == "live")
