"""Every route and every stored page, read by those who must not learn a secret.

Two events differ only in their secrets. No answer may hold one; and where the rules keep rankings back, the two events
must give the same answers, which also rules out a secret that shows only in a total.
"""

import asyncio
import http.client
import json
import re
from contextlib import asynccontextmanager
from itertools import product
from urllib.parse import urlsplit

import pytest

from tests.support.hall import HANDS, barometer, enter, event
from tests.support.live import exchange, next_message, raw_socket
from tests.support.teams import match
from topboard.model.deal import Deal
from topboard.model.entrant import Entrant, Player
from topboard.model.member import Member
from topboard.model.result import Outcome
from topboard.model.screens import Programme
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.field.members import SetMembers
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.room.projectors import SetProjector
from topboard_clients import Table
from topboard_server.app import create_app

OPEN = Outcome(contract="2H", declarer="N", tricks=8)
OTHER_HANDS = dict(zip("ESWN", HANDS.values(), strict=True))
SECRETS = [
    (Outcome(contract="7NTXX", declarer="N", tricks=13, lead="D7"), HANDS),
    (Outcome(contract="7CXX", declarer="S", tricks=0, lead="H7"), OTHER_HANDS),
]
# Board 3 is E-W vulnerable and board 4 all: 2280 or 2980 for the first, and 7000 or 7600 down for the second.
TELLTALES = re.compile(r"7NTXX|7CXX|\"[DH]7\"|(?<![\w.])(2280|2980|7000|7600|86420\d)(?!\w)|AK64|KQJ8")
SCORE_BOUNDS = re.compile(r'"m(ax|in)imum":-?7600')  # in the API's description
VALUES = {
    "club": ["main"],
    **dict.fromkeys(("event", "series", "line", "person"), "1"),
    "board": "134",
    "entrant": "13",
    "match": ["1v4", "3v2"],
    "format": ["pbn", "json"],
}
QUERY_STRINGS = ["", "?round=2&page=1&board=3&entrant=1&table=1&list=category/junior&find=86420"]
EVERYONE_WAITS = ("public", "projector", "tables")


@asynccontextmanager
async def half_played(server, form, reveal, twin):
    """Round 1 is over. In round 2, tables 1 and 4 have played boards 3 and 4; table 2 is late with 3 and owes 4."""
    secret, hands = SECRETS[twin]
    if form == "teams":
        pairings = ((1, 1, "1", "2"), (1, 3, "3", "4"), (2, 1, "3", "2"), (2, 3, "1", "4"))
        sittings = [s for r, t, *teams in pairings for s in match(*teams, (2 * r - 1, 2 * r), round=r, table=t)]
    else:
        sittings = barometer(4, 2, boards=2)
    at_table_2 = {who for s in sittings if s.table == 2 for who in s.entrants}
    entrants = [
        Entrant(
            id=who,
            categories=("junior",),
            players=(Player(name="Ada", member="" if who in at_table_2 else f"86420{who}"),),
        )
        for who in sorted({who for sitting in sittings for who in sitting.entrants})
    ]
    async with event(server, entrants, sittings, form=form) as director:
        await director.do(ChangeReveal(reveal=reveal))
        await director.do(SetMembers(members=(Member(member="864209", name="Bo"),)))
        await director.do(SetDeals(deals=(Deal(board=3, hands=hands), Deal(board=4, hands=hands))))
        await director.do(Adjust(id="f", entrant="1", amount=-1, reason="Said 7NTXX aloud"))
        for table, board in product("1234", (1, 2)):
            await enter(director, 1, table, board, OPEN, id=f"{table}-{board}")
        codes = await director.codes()
        async with Table(server.url, director.tournament, codes["1"]) as table:
            for board in (3, 4):
                assert (await table.submit(2, board, secret)).status == "accepted"
        unseen = SubmitResult(id="stale", round=2, table="1", board=3, outcome=secret)
        assert (await director.send(unseen)).status == "refused"  # and is kept for the director's list
        for board in (3, 4):
            await enter(director, 2, 4, board, secret, id=f"4-{board}")
            await enter(director, 2, 3, board, Outcome(score=50), id=f"3-{board}")
        await enter(director, 2, 2, 3, Outcome(status="late_play"), id="late")
        await director.do(SetProjector(name="last", programme=Programme()))
        await director.page("projectors", lambda page: "last" in page)
        yield director, {"table": codes["2"], "projector": (await director.ask("codes"))["projector"], "outsider": ""}


def requests(server, tournament, pages):
    for route in create_app(server.store, server.key).routes:
        names = [name for name in getattr(route, "param_convertors", ()) if name != "tournament"]
        for method in sorted((getattr(route, "methods", None) or set()) - {"HEAD"}):
            if "{page:path}" in route.path:
                yield from ((method, route.path_format.format(tournament=tournament, page=page)) for page in pages)
                continue
            for values, query in product(product(*(VALUES.get(name, "13") for name in names)), QUERY_STRINGS):
                yield (
                    method,
                    route.path_format.format(tournament=tournament, **dict(zip(names, values, strict=True))) + query,
                )


def fetch(server, key, wanted):
    answers = {}
    for method, path in wanted:
        line = http.client.HTTPConnection(urlsplit(server.url).netloc, timeout=60)
        holds = key == server.key or (key and "/tournaments/" in path)  # elsewhere a code is just a wrong key
        line.request(method, path, headers={"Authorization": f"Bearer {key}"} if holds else {})
        reply = line.getresponse()
        answers[f"{method} {path}"] = SCORE_BOUNDS.sub("", f"{reply.status} {reply.read().decode(errors='replace')}")
        assert reply.status not in (429, 500, 503), (path, reply.status)
        line.close()
    return answers


async def all_that_is_told(server, director, key, methods=None):
    pages = sorted(await server.store.page_names(director.tournament))
    wanted = [each for each in requests(server, director.tournament, pages) if not methods or each[0] in methods]
    answers = await asyncio.to_thread(fetch, server, key, wanted)
    # A count over the process's whole life may happen to be one of the secret scores.
    answers |= {name: re.sub(r"(?m) [0-9.e+]+$", "", each) for name, each in answers.items() if " /metrics" in name}
    async with raw_socket(director) as socket:
        await exchange(socket, {"type": "hello", "key": key})
        await socket.send(json.dumps({"type": "subscribe", "pages": pages}))
        while not all(f"socket {page}" in answers for page in pages):
            message = await next_message(socket)
            answers[f"socket {message.get('page') or message['details']['page']}"] = json.dumps(message)
    return {name.replace(director.tournament, "ID"): answer for name, answer in answers.items()}


def about_the_event(answers):
    """But for `edition`, a count of commands that depends on when the worker paused to write pages."""
    own = (name for name in answers if name.startswith("socket") or "/ID/" in name)
    return {name: answers[name] for name in own if not name.endswith("edition")}


@pytest.mark.parametrize(
    ("form", "rule", "live"),
    [
        ("pairs", {}, {"outsider", "table", "projector"}),
        ("pairs", {"when": "completed_boards"}, set()),
        ("pairs", {"when": "completed_rounds"}, set()),
        ("pairs", {"frozen_after": 1}, set()),
        ("pairs", {"when": "final"}, set()),
        ("teams", {}, set()),
        ("teams", {"frozen_after": 1}, set()),
    ],
)
async def test_no_route_or_page_gives_away_a_secret(server, form, rule, live):
    told = []
    for twin in (0, 1):
        async with half_played(server, form, dict.fromkeys(EVERYONE_WAITS, rule), twin) as (director, keys):
            told.append({who: await all_that_is_told(server, director, key) for who, key in keys.items()})
    for who in keys:
        for name, answer in (*told[0][who].items(), *told[1][who].items()):
            assert not TELLTALES.search(answer), (who, name, answer)
        first, second = (about_the_event(each[who]) for each in told)
        differing = [name for name in first if first[name] != second[name]]
        assert bool(differing) == (who in live), (who, differing)
        assert '"2H"' in first["GET /api/v1/tournaments/ID/boards/1"]


@pytest.mark.parametrize("form", ["pairs", "teams"])
async def test_the_director_is_told_all_unless_playing(server, form):
    async with half_played(server, form, {}, 0) as (director, _):
        told = " ".join((await all_that_is_told(server, director, server.key, ["GET"])).values())
        assert {"7NTXX", '"D7"', "2280", "2980", "AK64", "864209"} <= {found[0] for found in TELLTALES.finditer(told)}

        await director.do(ChangeReveal(reveal={"playing_director": "3"}))  # who sits at table 2
        await director.page("reveal", lambda page: page["playing_director"])
        for name, answer in about_the_event(await all_that_is_told(server, director, server.key, ["GET"])).items():
            # A director holds every table's code anyway, and must take the machine's file to the machine.
            if not re.search(r"(pages/|socket )table/|/dealing/file", name):
                assert not TELLTALES.search(re.sub(r"86420\d|Said 7NTXX aloud", "", answer)), (name, answer)
