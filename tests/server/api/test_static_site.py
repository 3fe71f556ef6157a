"""The static site that a server writes."""

import asyncio
from contextlib import suppress
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.conftest import KEY
from tests.support.club import club_api, evening
from tests.support.static_site import check_links, files_in, holding, pages_in
from tests.support.views import conforming
from topboard.club.changes.people import EditPerson, PersonDetails
from topboard.log.protocol import Stamp
from topboard.store.clubs import Clubs
from topboard_server.api.routes.static_site import SiteWritten
from topboard_server.running import run_server

FOUR = ("Åse Østvold 7654321", "Bo Void"), ("Cy Slam", "Di Trump"), ("Ed Entry", "Flo Fit"), ("Gro Game", "Hal Hand")

pytestmark = pytest.mark.usefixtures("no_faults")


async def unzipped(club, **params):
    with ZipFile(BytesIO((await club.http.get(club.path("site.zip"), params=params)).content)) as archive:
        assert all(each.external_attr >> 16 & 0o004 for each in archive.infolist())
        return {name: archive.read(name) for name in archive.namelist()}


async def until_gone(folder, trace):
    async with asyncio.timeout(30):
        while True:
            with suppress(FileNotFoundError):  # it is being written
                if not (folder / ".topboard/staged").exists() and not holding(files_in(folder), trace):
                    return
            await asyncio.sleep(0.05)


async def test_the_folder_and_the_zip_file_hold_the_same_site(each_store, tmp_path):
    async with run_server(each_store, KEY, folder=tmp_path) as server, club_api(server.url, KEY) as club:
        await club.play(evening(*FOUR))
        norwegian = await unzipped(club, language="nb")
        assert not (tmp_path / "site").exists()
        both = await asyncio.gather(club.post("site", language="nb"), club.post("site", language="nb"))
        assert sorted((each["written"], each["unchanged"]) for each in both) == [
            ([], len(norwegian)),
            (sorted(norwegian), 0),
        ]
        conforming(SiteWritten, both[0])
        assert both[0]["folder"] == str(tmp_path / "site/main")
        assert await unzipped(club, language="nb") == norwegian != await unzipped(club)
        assert pages_in(tmp_path / "site/main") == norwegian
        check_links(norwegian)
        async with club_api(server.url, await club.invite("Dee", "director")) as director:
            assert (await director.post("site"))["folder"] is None


async def test_a_server_with_no_folder_to_write_in_says_so(store, tmp_path):
    (tmp_path / "site").touch()
    for folder, code in ((None, "no_data_folder"), (tmp_path, "cannot_write")):
        async with run_server(store, KEY, folder=folder) as server, club_api(server.url, KEY) as club:
            assert (await club.http.post(club.path("site"))).json()["code"] == code
            check_links(await unzipped(club))


async def test_the_servers_folder_follows_erasing_unlisting_and_a_wish_to_be_private(store, tmp_path):
    folder = tmp_path / "site/main"
    async with run_server(store, KEY, folder=tmp_path) as server, club_api(server.url, KEY) as club:
        await club.play(evening(*FOUR))
        await club.play(evening(*FOUR, final=False))
        event = await club.play(evening(*FOUR))
        await club.post("site", language="nb")
        assert all(holding(files_in(folder), trace) for trace in ("stvold", event, "Slam"))
        her, him = await club.person("Østvold"), await club.person("Slam")
        await club.post(f"people/{her['id']}/erase", version=her["version"])
        assert holding(pages_in(folder), "stvold") == []
        await club.do("file_event", event=event, unlisted=True)
        await until_gone(folder, event)
    wish = EditPerson(person=him["id"], version=him["version"], details=PersonDetails(name="Cy Slam", private=True))
    await Clubs(store).change("main", wish, Stamp(role="director"))  # and the server stops before it has acted
    async with run_server(store, KEY, folder=tmp_path):
        await until_gone(folder, "Slam")
    assert b'lang="nb"' in pages_in(folder)["index.html"]
