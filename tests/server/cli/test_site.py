"""`topboard site`, and the folder that it keeps."""

import asyncio
import json
import os
import shutil
import signal
import stat
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.conftest import KEY
from tests.support.club import club_api, evening
from tests.support.processes import topboard, topboard_json
from tests.support.static_site import check_links, files_in, holding, pages_in
from topboard.errors import RefusalError
from topboard.store.backup import snapshot, take_backup
from topboard.store.clubs import Clubs
from topboard.store.replica import Replica
from topboard.store.restore import put_in_place, restore_backup
from topboard.tournament.event.settings import MakeFinal, Reopen
from topboard.tournament.results.adjustments import Adjust
from topboard_server.hosting.data_folder import open_store
from topboard_server.hosting.disk import try_lock
from topboard_server.running import run_server
from topboard_server.static_site.sites import write_club_site

FOUR = ("Åse Østvold 7654321", "Bo Void"), ("Cy Slam", "Di Trump"), ("Ed Entry", "Flo Fit"), ("Gro Game", "Hal Hand")
OTHERS = ("Ivy Idle", "Jo Jump"), *FOUR[1:]
# The command, which is killed just before it has moved or removed a given number of files.
KILLED = """
import os, pathlib, signal, sys
from topboard_server.cli.main import main
steps = int(sys.argv.pop(1))
def counted(act):
    def step(path, *rest, **named):
        global steps
        steps -= path.suffix == ".html" or any(str(each).endswith(".html") for each in rest)
        if not steps:
            os.kill(os.getpid(), signal.SIGKILL)
        return act(path, *rest, **named)
    return step
pathlib.Path.replace, pathlib.Path.unlink = counted(pathlib.Path.replace), counted(pathlib.Path.unlink)
main()
"""


@pytest.fixture
def site(tmp_path):
    return tmp_path / "my site"


@pytest.fixture
async def club(server):
    async with club_api(server.url, KEY) as api:
        yield api


@pytest.fixture
def write(store, site):
    return lambda language="en", folder=site: write_club_site(Clubs(store), "main", folder, language)


@pytest.fixture
def replayed(monkeypatch):
    """The events whose logs have been read for their pages."""
    events = []

    def replica(store, event):
        events.append(event)
        return Replica(store, event)

    monkeypatch.setattr("topboard_server.static_site.files.Replica", replica)
    return events


def stamps(folder):
    """With the time, since a file that is replaced twice may get its first inode back."""
    found = {path: (folder / path).stat() for path in [*pages_in(folder), ".topboard/manifest.json"]}
    return {path: (each.st_ino, each.st_mtime_ns) for path, each in found.items()}


@pytest.mark.parametrize("kind", ["sqlite", "redis"])
async def test_the_command_works_beside_a_server_through_it_and_with_none(kind, tmp_path, site):
    data, by_server = tmp_path / "data", tmp_path / "by server"
    async with open_store(data, None, kind) as (store, _), run_server(store, KEY) as server:
        async with club_api(server.url, KEY) as club:
            club.club = (await club.post("/clubs", {"id": "north", "name": "North Club"}))["id"]
            event = await club.play(evening(*FOUR))
        wishes = "--club", "north", "--language", "nb"
        first = await asyncio.to_thread(topboard_json, "site", site, "--data", data, *wishes)
        keyed = {**os.environ, "TOPBOARD_DIRECTOR_KEY": KEY}
        await asyncio.to_thread(topboard_json, "site", by_server, "--server", server.url, *wishes, env=keyed)
    files, before = pages_in(site), stamps(site)
    check_links(files)
    assert (first["written"], first["unchanged"], first["removed"]) == (sorted(files), [], [])
    assert files == pages_in(by_server)
    assert "Endelige resultater" in files[f"events/{event}.html"].decode()
    assert stat.S_IMODE((site / "index.html").stat().st_mode) == stat.S_IMODE(site.stat().st_mode) & 0o666
    again = topboard("site", site, "--data", data)  # the folder remembers its club and its language
    assert f"0 written, {len(files)} unchanged, 0 removed" in again.stdout
    assert stamps(site) == before


async def test_a_mistake_is_named_and_changes_nothing(club, redis, tmp_path, site):
    await club.play(evening(*FOUR))
    site.mkdir()
    (site / "index.html").write_text("The club's own page")
    store = "--redis", redis.url
    mistakes = {
        "index.html in the site's folder was not written by Topboard": (site, *store),
        "is a file": (site / "index.html", *store),
        "en or nb": (site, *store, "--language", "sv"),
        "no club south. Choose from: main": (site, *store, "--club", "south"),
        "holds no store": (site, "--data", tmp_path / "none"),
        "holds the data folder": (site, *store, "--data", site / "data"),
    }
    for message, arguments in mistakes.items():
        done = await asyncio.to_thread(topboard, "site", *arguments)
        assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False), done.stderr
        assert files_in(site) == {"index.html": b"The club's own page"}


async def test_only_what_has_changed_is_replayed_and_written(club, store, site, write, replayed):
    one, other = await club.play(evening(*FOUR)), await club.play(evening(*OTHERS, day="2026-01-13"))
    await write()
    replayed.clear()
    assert ((await write()).written, replayed) == ([], [])

    await club.send(one, Reopen(), Adjust(entrant="1", amount=-0.5, reason="Late"), MakeFinal())
    before, content = stamps(site), files_in(site)
    changes = await write()
    assert replayed == [one]
    different = {path for path, now in files_in(site).items() if now != content[path]}
    assert {path for path, now in stamps(site).items() if now != before[path]} == different
    assert set(changes.written) == different - {".topboard/manifest.json"}
    assert {f"events/{other}.html", "topboard.css"} <= set(changes.unchanged)

    # A log of the same length takes this one's place.
    saved, _ = await snapshot(store, other)
    await put_in_place(store, saved, None)
    await write()
    log = [(*entry[:3], entry[3].replace(b"Jo Jump", b"Jo Jack")) for entry in saved.log]
    await put_in_place(store, replace(saved, log=log), None)
    await write()
    assert holding(files_in(site), "Jump") == []

    (site / f"events/{one}.html").unlink()
    assert (await write()).written == [f"events/{one}.html"]
    await club.do("change_settings", version="", name="New Name")
    await write("nb")
    await write("nb", site.with_name("afresh"))
    assert files_in(site) == files_in(site.with_name("afresh"))


async def test_what_is_no_longer_public_goes_and_nothing_else_does(club, site, write):
    await club.play(evening(*FOUR))
    unlisted, deleted = [await club.play(evening(*OTHERS, day=f"2026-02-0{n}")) for n in (1, 2)]
    await write()
    own = {"events/photos.html": b"Ours", "about.html": b"About us"}
    for path, content in own.items():
        (site / path).write_bytes(content)
    her, ivy, jo = [await club.person(name) for name in ("Østvold", "Ivy", "Jump")]
    await club.do("file_event", event=unlisted, unlisted=True)
    await club.do("file_event", event=deleted, deleted=True)
    await club.post(f"people/{her['id']}/erase", version=her["version"])
    gone = [f"events/{unlisted}.html", f"events/{deleted}.html", *(f"players/{p['id']}.html" for p in (her, ivy, jo))]
    assert (await write()).removed == sorted(gone)
    assert holding(files_in(site), f"stvold|Ivy|{unlisted}|{deleted}") == []
    assert own.items() <= files_in(site).items()


async def test_an_edited_page_is_left_and_named_while_the_rest_follow(club, site, write):
    event = await club.play(evening(*FOUR))
    await write()
    (site / "index.html").write_text("Edited")
    await club.do("file_event", event=event, unlisted=True)
    for _ in range(2):
        with pytest.raises(RefusalError, match=r"index\.html .* left alone\. The other files are up to date"):
            await write()
    assert (files_in(site)["index.html"], holding(files_in(site), "stvold")) == (b"Edited", [])
    (site / "index.html").unlink()
    assert (await write()).written == ["index.html"]


async def test_a_folder_in_use_another_clubs_and_a_damaged_list_are_refused(store, site, write):
    await write()
    with try_lock(site / ".topboard/lock"), pytest.raises(RefusalError, match="Another Topboard"):
        await write()
    with pytest.raises(RefusalError, match="another club, main"):
        await write_club_site(Clubs(store), "north", site, "en")
    manifest = json.loads((listing := site / ".topboard/manifest.json").read_bytes())
    shutil.copy(site / "index.html", outside := site.with_name("index.html"))
    for damaged in ("{", json.dumps(manifest | {"files": {"../index.html": manifest["files"]["index.html"]}})):
        listing.write_text(damaged)
        with pytest.raises(RefusalError, match=r"manifest\.json cannot be read"):
            await write()
    assert outside.exists()


async def test_a_killed_run_is_completed_by_the_next(club, redis, site, write):
    async def killed(steps, language):
        command = [sys.executable, "-c", KILLED, str(steps), "site", site, "--redis", redis.url, "--language", language]
        done = await asyncio.to_thread(subprocess.run, command, capture_output=True, check=False)
        assert done.returncode == -signal.SIGKILL, done.stderr

    await club.play(evening(*FOUR))
    second = await club.play(evening(*OTHERS))
    await killed(5, "en")
    assert len(pages_in(site)) == 4
    await killed(9, "nb")
    await club.do("file_event", event=second, unlisted=True)
    await killed(2, "en")
    await write("nb")
    await write("nb", site.with_name("afresh"))
    assert files_in(site) == files_in(site.with_name("afresh"))


async def test_a_backup_that_no_server_has_opened_gives_the_same_site(club, store, tmp_path, site, write):
    await club.play(evening(*FOUR))
    await write()
    async with open_store(tmp_path / "data", None, "sqlite") as (other, _):
        await restore_backup(other, await take_backup(store))
        assert (await write_club_site(Clubs(other), "main", site, "en")).written == []
    assert holding(pages_in(site), "<h1>Åse Østvold")
