"""Staying off the public pages, and being erased."""

import asyncio
import re
import zlib

import pytest

from tests.conftest import KEY
from tests.support.club import club_api, evening, player
from topboard.club.changes.people import BeginErasing
from topboard.exports.kinds import EXPORTS
from topboard.log.protocol import Stamp
from topboard.model.entrant import Substitute
from topboard.model.member import Member
from topboard.store.clubs import Clubs
from topboard.tournament.event.settings import CreateTournament, MakeFinal
from topboard.tournament.field.entrants import GiveNames
from topboard.tournament.field.handicaps import UseHandicaps
from topboard.tournament.field.members import SetMembers
from topboard.tournament.field.substitutes import SetSubstitutes
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.room.announcements import Announce
from topboard_server.api.endpoint import CLUB, ONE
from topboard_server.app import ENDPOINTS
from topboard_server.running import run_server

HER = "Åse Østvold 7654321"
OTHERS = [("Cy Club", "Di Duck"), ("Ed Entry", "Fay Finesse"), ("Gus Game", "Åse Hand")]
TRACE = re.compile("stvold|7654321", re.IGNORECASE)

pytestmark = pytest.mark.usefixtures("no_faults")


async def traces(api, store, events, **blanks):
    """Every page and every answer to a GET, of those that this key may have, in which she shows."""
    paths = []
    blanks = {"club": "main", "entrant": "1", "board": "1", "line": "1", "match": "1", "number": "1", **blanks}
    for event in events:
        paths += [f"/api/v1/tournaments/{event}/pages/{page}" for page in await store.page_names(event)]
        paths += [f"/api/v1/tournaments/{event}/exports/{kind}" for kind in EXPORTS]
        for each in ENDPOINTS:
            if each.method == "GET" and (ONE in each.path or CLUB in each.path) and "{page:path}" not in each.path:
                paths.append(each.path.format(tournament=event, event=event, format="json", fingerprint="0", **blanks))
    replies = {path: await api.http.get(path) for path in dict.fromkeys(paths)}
    assert sum(reply.is_success for reply in replies.values()) > 30
    return [path for path, reply in replies.items() if TRACE.search(text_of(reply.content))]


def text_of(content):
    packed = content.startswith(b"Topboard backup")
    return (zlib.decompress(content.split(b"\n", 2)[2]) if packed else content).decode(errors="replace")


async def test_one_who_asks_is_off_every_public_page_and_still_in_the_federations_file(server):
    async with club_api(server.url, KEY) as club, club_api(server.url) as public:
        past = await club.play(evening((HER, "Bo Void"), *OTHERS))
        series, her = await club.do("set_series", rules={"name": "Ladder"}), await club.person("Østvold")
        blanks = {"series": series, "person": her["id"]}
        assert len(await traces(public, server.store, [past], **blanks)) > 5

        details = {"name": her["name"], "member": her["member"], "private": True}
        await club.do("edit_person", person=her["id"], version=her["version"], details=details)
        await public.until(f"/tournaments/{past}/pages/names", lambda names: names["1"]["names"] == ["N.N.", "Bo Void"])
        # Tonight she is typed in by her number, as a substitute.
        tonight = await club.play([*evening(("Al Away", "Bo Void"), *OTHERS, final=False), UseHandicaps()])
        await club.send(tonight, SetSubstitutes(entrant="1", substitutes=(Substitute(player=player(HER)),)))
        assert await traces(public, server.store, [past, tonight], **blanks) == []
        assert (await public.get("players", find="Åse"))["players"][0]["name"] == "Åse Hand"
        assert (await public.get(f"series/{series}", find="Østvold"))["lines"] == []

        files = [await club.http.get(club.path(f"/tournaments/{past}/exports/{kind}")) for kind in ("usebio", "html")]
        assert [bool(TRACE.search(each.text)) for each in files] == [True, False]
        her = await club.person("Østvold")
        await club.do("edit_person", person=her["id"], version=her["version"], details={**details, "private": False})
        await public.until(f"/tournaments/{past}/pages/names", lambda names: names["1"]["names"][0] == "Åse Østvold")


async def test_erasing_takes_the_name_and_number_out_of_everything_and_leaves_the_results(each_store, tmp_path):
    async with run_server(each_store, KEY, folder=tmp_path) as server, club_api(server.url, KEY) as club:
        await club.do("add_person", details={"name": "Åse Østvold", "member": "7654321"})
        *first, _ = evening(("Åse K. Østvold 007654321", "Bo Void"), *OTHERS)
        events = [
            await club.play([*first, Adjust(entrant="1", amount=-0.5, reason="ÅSE ØSTVOLD came late"), MakeFinal()]),
            # Without her number; by mistake, and corrected; and only on a member list.
            await club.play([*evening(*OTHERS, ("Bo Void", "Åse Østvold"), final=False), UseHandicaps()]),
            await club.play(
                [*evening((HER, "Bo Void"), *OTHERS)[:3], GiveNames(entrant="1", players=(player("X Y"),))]
            ),
            await club.play(
                [
                    CreateTournament(name="Lists"),
                    SetMembers(members=(Member(member="7654321", name="Østvold, Åse"), Member(member="2", name="B V"))),
                    Announce(text="Happy birthday, Åse Østvold!"),
                ]
            ),
        ]
        untouched = await club.play(evening(("Al Away", "Bo Void"), *OTHERS))
        log = await each_store.read_log(untouched, 0)
        series, her = await club.do("set_series", rules={"name": "Ladder"}), await club.person("7654321")
        while not list(tmp_path.glob(f"backups/{events[0]}.*")):
            await asyncio.sleep(0.05)

        async def scores():
            rows = [(await club.get(f"/tournaments/{event}/standings"))["standings"] for event in events]
            lines = (await club.get(f"series/{series}"))["lines"]
            return [[(row["id"], row["score"]) for row in each] for each in rows], sorted(
                (line["rank"], line["score"], line["played"]) for line in lines
            )

        before = await scores()
        assert await club.post(f"people/{her['id']}/erase", version=her["version"]) == {"events": 4}
        for event in events:
            await club.until(f"/tournaments/{event}/pages/event", bool)
        assert await scores() == before
        assert await traces(club, each_store, events, series=series, person=her["id"]) == []
        files = [path.read_bytes() for path in tmp_path.glob("backups/*.topboard")]
        assert not any(
            TRACE.search(text_of(each)) for each in [*files, (await club.http.get("/api/v1/backup")).content]
        )
        names = await club.get(f"/tournaments/{events[0]}/pages/names")
        assert (names["1"]["names"], names["4"]["names"]) == (["N.N.", "Bo Void"], ["Gus Game", "Åse Hand"])
        assert (await club.get(f"/tournaments/{events[3]}/members/2"))["name"] == "B V"
        assert await each_store.read_log(untouched, 0) == log
        await club.send(events[1], MakeFinal())  # play goes on


async def test_erasing_that_was_cut_short_is_finished_by_the_next_server(store):
    async with run_server(store, KEY) as server, club_api(server.url, KEY) as club:
        event, her = await club.play(evening((HER, "Bo Void"), *OTHERS)), await club.person("Østvold")
    await Clubs(store).change("main", BeginErasing(person=her["id"], version=her["version"]), Stamp(role="director"))
    async with run_server(store, KEY) as server, club_api(server.url, KEY) as club, asyncio.timeout(30):
        while (await Clubs(store).records("main")).people[her["id"]].status != "erased":
            await asyncio.sleep(0.05)
        assert not TRACE.search(text_of((await club.http.get("/api/v1/backup")).content))
        assert (await club.get(f"events/{event}"))["winners"][0]["people"][0] == {"id": "", "name": "N.N."}


async def test_a_namesake_and_one_who_was_given_her_number_by_mistake_keep_their_names(server):
    async with club_api(server.url, KEY) as club:
        await club.do("add_person", details={"name": "Åse Østvold", "member": "7654321"})
        pairs = ("Bo Void 7654321", HER), ("Åse Østvold 1234", "Al Away"), *OTHERS[1:]
        event, her = await club.play(evening(*pairs)), await club.person("7654321")
        await club.post(f"people/{her['id']}/erase", version=her["version"])
        entrants = (await club.get(f"/tournaments/{event}/entry-list"))["entrants"]
        named = [(each["name"], each["member"]) for entrant in entrants[:2] for each in entrant["players"]]
        assert named == [("Bo Void", ""), ("N.N.", ""), ("Åse Østvold", "1234"), ("Al Away", "")]
