"""The published description and the manual say what the server does."""

import asyncio
import importlib
import json
import os
import re
import sys
from pathlib import Path

import topboard_clients
from tests.support.club import club_api, evening
from tests.support.hall import enter
from tests.support.live import bearer, exchange, next_message, raw_socket
from tests.support.solver import needs_solver
from tests.support.usebio import MITCHELL, usebio
from tests.support.views import conforming
from topboard import Outcome
from topboard.commands import PrepareUnits
from topboard.model.shapes import from_plain, to_plain
from topboard.tournament.registry import COMMANDS, command_from
from topboard.wire.client_messages import CLIENT_MESSAGES
from topboard.wire.server_messages import SERVER_MESSAGES
from topboard_server.api.endpoint import CLUB, ONE
from topboard_server.api.openapi import is_json
from topboard_server.api.routes import queries
from topboard_server.app import ENDPOINTS

DOCS = Path(__file__).parents[3] / "docs" / "reference"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text("utf-8"), re.DOTALL)


async def test_openapi_holds_every_route_and_command(http):
    reply = await http.get("/api/v1/openapi.json")
    paths, schemas = reply.json()["paths"], reply.json()["components"]["schemas"]
    assert set(re.findall(r'"#/components/schemas/([^"]+)"', reply.text)) <= schemas.keys()
    operations = [operation["operationId"] for methods in paths.values() for operation in methods.values()]
    assert len(set(operations)) == len(ENDPOINTS) + 1
    standings = paths["/api/v1/tournaments/{tournament}/standings"]["get"]
    assert [each["name"] for each in standings["parameters"]] == ["tournament", "round", "list"]
    assert schemas["Command"]["discriminator"]["mapping"].keys() == COMMANDS.keys()
    assert schemas["SubmitResult"]["required"] == ["type", "id", "round", "table", "board", "outcome"]
    assert [name for name, kind in COMMANDS.items() if not schemas[kind.__name__].get("description")] == []


async def test_every_answer_on_a_socket_has_its_published_shape(director, keys):
    held = json.loads(blocks("protocol.md", "json")[1])  # its draw is unknown here
    command_from(held)
    async with raw_socket(director) as socket:
        sent = [
            {"type": "hello", "key": keys["table"]},
            {"type": "subscribe", "pages": ["lists"]},
            {"type": "ping"},
            {},
        ]
        answers = {each["type"]: each for each in [await exchange(socket, message) for message in sent]}
        await socket.send(json.dumps({"type": "command", "command": held}))
        while "verdict" not in answers:
            answer = await next_message(socket)
            answers[answer["type"]] = answer
    assert answers.keys() | {"stored"} == SERVER_MESSAGES.keys()
    for name, answer in answers.items():
        assert to_plain(from_plain(SERVER_MESSAGES[name], answer)) == answer


def test_the_protocols_page_names_every_message_and_every_command_of_a_table():
    text = (DOCS / "protocol.md").read_text("utf-8")
    assert [name for name in (*CLIENT_MESSAGES, *SERVER_MESSAGES) if f"| `{name}` |" not in text] == []
    assert [name for name, kind in COMMANDS.items() if "table" in kind.roles and name not in text] == []


async def test_the_python_example_runs(server):
    (example,) = blocks("python.md", "python")
    environment = {**os.environ, "TOPBOARD_DIRECTOR_KEY": server.key}
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-c", example, server.url, env=environment, stdout=asyncio.subprocess.PIPE
    )
    lines = (await process.communicate())[0].decode().splitlines()
    assert [line.split()[:2] for line in lines] == [["1", "100.0"]] * 2 + [["3", "0.0"]] * 2


def test_the_public_python_names_exist():
    text = (DOCS / "python.md").read_text("utf-8")
    modules = re.findall(r"^\| `(topboard[\w.]+)` \| (.*) \|$", text, re.MULTILINE)
    methods = re.findall(r"^\| `([A-Z]\w+)\.(\w+)` \|", text, re.MULTILINE)
    assert modules
    assert methods
    for module, names in modules:
        assert set(re.findall(r"\w+", names)) <= vars(importlib.import_module(module)).keys()
    for kind, method in methods:
        assert hasattr(getattr(topboard_clients, kind), method)


async def test_every_route_describes_its_answer_and_its_parameters(http):
    paths = (await http.get("/api/v1/openapi.json")).json()["paths"]
    operations = {
        (method, path): each for path in paths for method, each in paths[path].items() if "socket" not in path
    }
    assert len(operations) == len(ENDPOINTS)
    vague = [
        route
        for route, operation in operations.items()
        for content in operation["responses"]["200"]["content"].values()
        if not content["schema"].keys() & {"$ref", "anyOf", "contentMediaType"}
    ]
    assert vague == [("get", "/api/v1/openapi.json")]  # whose shape is OpenAPI's own
    for path, names in (
        ("imports", "club name preset rules match_boards id encoding"),
        ("restore", "tournament replace go_back"),
    ):
        assert [each["name"] for each in operations["post", f"/api/v1/{path}"]["parameters"]] == names.split()


@needs_solver
async def test_the_servers_own_routes_answer_in_their_published_shapes(server, director, http, keys):
    """The views' answers and the pages are checked wherever a test asks for one."""
    await enter(director, 1, 1, 1, Outcome(score=420))
    await director.page("table/1")
    await director.do(PrepareUnits())
    results = usebio(MITCHELL, DATE="06/01/2026").encode()
    deals = b'[Board "1"]\n[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -"]'
    bodies = {
        "tournaments": json.dumps({"id": "new", "name": "Another"}),
        "commands": json.dumps({"id": "c", "type": "announce", "text": "Tea"}),
        "preview": json.dumps({"type": "withdraw", "entrant": "1", "from_round": 2}),
        "table-code": json.dumps({"code": keys["table"]}),
        "restore": (await http.get("backup", headers=bearer(server.key))).content,
        "movements/read": "round,table,ns,ew,boards\n1,1,1,2,1-2\n1,2,3,4,3-4",
        "previews/entries": "Ann Ace - Bo Void",
        **dict.fromkeys(("previews/members", "previews/columns"), "member,name\n7,Ann Ace"),
        "previews/vp-table": "imps,winner,loser\n0,10,10\n1+,20,0",
        "awards": "place,points\n1,5",
        "analysis": "",
        "dealing": "",
        "clubs": json.dumps({"id": "hosted", "name": "Hosted"}),
        "club/bridgewebs": json.dumps({"code": "riverside", "password": "not-the-real-one"}),
        **dict.fromkeys(("club/bridgewebs/remove", "club/events/{event}/bridgewebs"), ""),
        "club/bridgemates": json.dumps({"club_id": "77", "connector": os.environ["TOPBOARD_BRIDGEWEBS_URL"]}),  # closed
        **dict.fromkeys(("bridgemates/start", "bridgemates/stop", "bridgemates/plan"), "{}"),
        "bridgemates/status": json.dumps({"link": "a", "status": {"state": "linked"}}),
        "bridgemates/batches": json.dumps({"load": 1}),
        "club/publishing": json.dumps({"link": f"{server.url}#publish=staff.main.{'0' * 32}"}),
        **dict.fromkeys(("club/publishing/stop", "club/sources/{source}/remove"), ""),
        "club/commands": json.dumps({"id": "c", "type": "replace_cards"}),
        "club/staff": json.dumps({"name": "Sam Scorer", "role": "scorer"}),
        "club/previews/people": "member,name\n7,Ann Ace",
        "club/people/{person}/erase": "",
        "finals": "",
        **dict.fromkeys(("imports", "imports/preview", "club/old-files"), results),
        **dict.fromkeys(("deals", "deals/preview"), deals),
    }
    params = {"entrants": 8, "event": director.tournament, "analyse": "no", "replace": "no", "places": 1000}
    params |= {"strain": "NT", "declarer": "N", "cards": "HA,DA,CA,SA,HK"}
    async with club_api(server.url, server.key) as club:
        pairs = [(f"North {n} {n}", f"South {n}x") for n in range(1, 5)]
        blanks = {
            "{tournament}": director.tournament,
            "{page:path}": "table/1",
            "{club}": "main",
            "{event}": await club.play(evening(*pairs)),
            "{series}": await club.do("set_series", rules={"name": "Ladder"}),
            "{person}": await club.do("add_person", details={"name": "Ann Ace", "member": "1"}),
        }
        params["version"] = (await club.person("Ann"))["version"]
    own = [each for each in ENDPOINTS if each not in queries.ENDPOINTS and is_json(each.shape)]
    own = [each for each in own if each.path != f"{CLUB}/site"]  # it needs a data folder: see test_static_site
    assert len(own) > 20
    for endpoint in sorted(
        own, key=lambda each: ("erase" in each.path, "restore" not in each.path)
    ):  # while there is something to act on
        path = re.sub(r"{.+?}", lambda blank: blanks.get(blank[0], "1"), endpoint.path)
        name = endpoint.path.removeprefix(f"{ONE}/").replace(CLUB, "club").removeprefix("/api/v1/")
        body = bodies[name] if endpoint.method == "POST" else None
        given = params | {"id": name}
        reply = await http.request(endpoint.method, path, params=given, content=body, headers=bearer(server.key))
        assert reply.status_code == 200, (name, reply.text)
        conforming(endpoint.shape, reply.json())
