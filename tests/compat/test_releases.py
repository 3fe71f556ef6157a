"""What a release offered must still be there, and mean the same. Additions pass. `record.py` records a release."""

import json
import lzma
import re
from pathlib import Path

import httpx
import pytest

from tests.conftest import KEY
from tests.support.answers import answer_to, differences, with_pages
from tests.support.surface import surface
from tests.support.tablet import Tablet
from topboard.store.replica import Replica
from topboard.store.restore import restore_backup
from topboard_clients import Director

RELEASES = sorted((Path(__file__).parent / "releases").iterdir())
each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.name)
# Answers that were wrong, as patterns for the path and the difference.
CORRECTED = (
    # Teams: the projector showed running scores to those who were still playing.
    r"tournaments\S* \.json\S*\.(feeds\.director|rankings\.projector\.when) was '(projector/|live)'",
    r"/(swiss_teams|board_a_match|knockout)-in-play/pages/projector/",
    # Teams: a match with a late play outstanding passed for finished, and its score was shown.
    r"/knockout-in-play/(standings|matches|cross-table|bracket|boards/[23]|pages/(matches|ranking)/1)\S* \.json",
    # A deleted result turned the room back a round.
    r"/swiss_teams-in-play/(matches |entrants/\d \.json\.(seats|names|history)|pages/event \.json\.(round|stage) )",
    r"^/api/v1/tournaments \.json\.tournaments\[3\]\.(round|stage) ",
    # Teams: the checker's findings were not on the director's list, and a team that was out of a knockout ranked as in.
    r"/(board_a_match|knockout)-in-play/pages/director/attention \.json\.items ",
    r"/knockout-in-play/(exports/|preview \.json\.standings)",
    # A round robin called for more boards than a club has.
    r"/movements/advice\?entrants=6&form=teams\S* \.json\.suggestions\[[25]\]\.boards_in_play was 40",
    # The history left out most kinds of change, and most could not be undone.
    r"/changes\S* \.json\.(more|changes\[\d+\]\.may_undo) was False",
    # A Swiss was written as plain teams.
    r"/swiss_teams-in-play/exports/usebio lacks the line /USEBIO/EVENT \{'EVENT_TYPE': 'TEAMS'\}",
    # The matches of a fixed movement were not found, since their labels have slashes in them.
    r"/matches/\S*%2F\S* \.(status was 404 and is 200|type was 'text/plain|lines is gone)",
    # A refusal names all the roles that the route is for.
    r"^/api/v1/key \.json\.reason ",
)


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server.url, trust_env=False, timeout=60) as client:
        yield client


async def answer_now(http, request, then):
    """Of the history, only the entries that the release listed are compared."""
    method, path, *rest = request
    if "/exports/pbn" in path and "lines" in then:
        return _pbn_as_then(then, await answer_to(http, request))
    if "/changes" not in path or "changes" not in then.get("json", ()):
        return await answer_to(http, request)
    now = await answer_to(http, (method, httpx.URL(path).copy_set_param("count", 1000).raw_path.decode(), *rest))
    listed = {change["version"] for change in then["json"]["changes"]}
    kept = [change for change in now["json"]["changes"] if change["version"] in listed]
    return {**now, "json": {"changes": kept, "more": len(kept) < len(now["json"]["changes"])}}


def _pbn_as_then(then, now):
    """The claim of the export format and the Scoring tag were wrong, and the totals may end with more columns."""
    then["lines"] = [line for line in then["lines"] if not line.startswith(("% EXPORT", "[Scoring "))]

    def shortened(line):
        starts = (
            (old, old.removesuffix('"]') + ";" if old.startswith("[Total") else old + " ") for old in then["lines"]
        )
        return line if line in then["lines"] else next((old for old, start in starts if line.startswith(start)), line)

    return {**now, "lines": [shortened(line) for line in now["lines"]]}


@each_release
async def test_every_name_field_and_option_is_still_there(release, http):
    then = json.loads((release / "surface.json").read_text("utf-8"))
    now = surface((await http.get("/api/v1/openapi.json")).json(), then["python_names"])
    assert all(then["lines"].values())
    assert [line for part, lines in then["lines"].items() for line in sorted(set(lines) - set(now[part]))] == []


@each_release
async def test_the_same_events_give_the_same_pages_and_answers(release, store, http):
    await restore_backup(store, (release / "events.topboard").read_bytes())
    await with_pages(store)
    recorded = json.loads(lzma.decompress((release / "answers.json.xz").read_bytes()))
    assert len(recorded) > 1000
    changed = []
    for request, then in recorded:
        found = (f"{request[1]} {each}" for each in differences(then, await answer_now(http, request, then)))
        changed += [each for each in found if not any(re.search(known, each) for known in CORRECTED)][:1]
    assert not changed, "\n".join(changed)


@each_release
async def test_a_printed_card_opens_the_table_and_its_waiting_results_arrive(release, server, browser):
    """By Law 77, with no declarer vulnerable: 4♠ made, East one down in 3NT, and 2♥ doubled and made."""
    saved = json.loads((release / "tablet.json").read_text("utf-8"))
    (restored,) = await restore_backup(server.store, (release / "tablet.topboard").read_bytes())
    page = await browser.open(server.url)
    await page.evaluate("stored => Object.assign(localStorage, stored)", saved["localStorage"])
    tablet = Tablet(await browser.new_tab(page.context, server.url + saved["card"]))
    await tablet.sees("Round 2 of")
    async with Director(server.url, restored.id, KEY) as director:
        await director.page("table/1", lambda table: "version" in table["sittings"][1]["boards"][0])
    state = await Replica(server.store, restored.id).catch_up()
    assert {result.board: result.outcome.score for result in state.entered()} == {1: 420, 2: 50, 3: 470}


@pytest.mark.parametrize(
    ("then", "now", "count"),
    [
        ({"a": [{"b": 1}]}, {"a": [{"b": 1.0, "new": 2}], "newer": 3}, 0),
        ({"a": [{"b": 1}]}, {"a": [{"c": 1}]}, 1),
        ({"a": [1, 2]}, {"a": [1]}, 1),
        ({"a": 1}, {"a": True}, 1),
        ({"lines": ["a", "b"]}, {"lines": ["a", "new", "b"]}, 0),
        ({"lines": ["a", "b"]}, {"lines": ["b", "a"]}, 1),
    ],
)
def test_only_additions_pass(then, now, count):
    assert len(list(differences(then, now))) == count
