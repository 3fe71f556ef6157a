"""The data folder's backups: one at each round's end, the clubs' records, and a copy of whatever a restore replaces."""

import asyncio
import logging
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TypeVar

from topboard.store.backup import take_backup
from topboard.store.backup_file import SUFFIX, write_backup
from topboard.store.club_backup import saved_records
from topboard.store.clubs import Clubs
from topboard.store.interface import Head, Store, StoreError
from topboard.views.pages import ROUNDS_OVER
from topboard.wire.codec import unpack
from topboard_server.hosting.disk import write_whole

log = logging.getLogger("topboard.server")

T = TypeVar("T")

KEPT_OF_EACH = 5
MAX_BYTES = 500_000_000
_LOOK_EVERY_S = 0.5
_EVENTS_AT_FULL_PACE = 50  # more are looked at less often, so that looking stays cheap
_AFTER_FAILURE_S = 10.0
_CLUBS_EVERY_S = 60.0


class Backups:
    def __init__(self, data_folder: Path) -> None:
        self.folder = data_folder / "backups"
        self._heads: dict[str, Head] = {}
        self._disk = asyncio.Lock()

    async def _on_disk(self, work: Callable[..., T], *arguments: object) -> T:
        """One at a time, so that no file goes while another job is listing the folder."""
        async with self._disk:
            return await asyncio.to_thread(work, *arguments)

    async def keep_replaced(self, tournament: str, data: bytes) -> str:
        """In a folder of their own, where the rounds that follow do not push them out."""
        return str(await self._on_disk(_save, self.folder / "replaced", tournament, "before-restore", data))

    async def forget(self, name: str) -> None:
        """Remove all backups of one tournament, or of one club's records."""

        def remove() -> None:
            for path in self.folder.rglob(f"{name}.*-*.*{SUFFIX}"):
                path.unlink(missing_ok=True)

        await self._on_disk(remove)

    async def start_afresh(self, store: Store, tournament: str) -> None:
        """One backup as the tournament now stands, in place of all earlier ones."""
        stage = await self._on_disk(_newest_stage, self.folder, tournament)
        backup = await take_backup(store, [tournament])
        await self.forget(tournament)
        if stage:
            await self._on_disk(_save, self.folder, tournament, stage, backup)

    async def save_club(self, store: Store, club: str, *, afresh: bool = False) -> None:
        """Its people, staff and series, if they have changed. The write's token stands in the name, as a stage does."""
        name = f"club@{club}"
        head = self._heads[club] = (await store.read_records(club, self._heads.get(club, Head()))).head
        if head.token and (afresh or head.token != await self._on_disk(_newest_stage, self.folder, name)):
            backup = await asyncio.to_thread(write_backup, [], time.time(), await saved_records(store, [club]))
            if afresh:
                await self.forget(name)
            await self._on_disk(_save, self.folder, name, head.token, backup)

    async def run(self, store: Store) -> None:
        """Until cancelled. It only reads the store, so a result never waits for a backup."""
        saved: dict[str, str] = {}
        clubs_due = 0.0
        while True:
            try:
                if time.monotonic() >= clubs_due:
                    for club in await Clubs(store).all():
                        await self.save_club(store, club)
                    clubs_due = time.monotonic() + _CLUBS_EVERY_S
                active = await store.workers_requested()
                for tournament in {*active, *saved}:  # once more after its worker has left
                    saved[tournament] = await self._look_at(store, tournament, saved.get(tournament))
                saved = {tournament: saved[tournament] for tournament in active}
            except StoreError as error:
                log.debug("no backup while the store is away: %s", error)
            except OSError as error:
                log.error("a backup could not be written in %s: %s", self.folder, error.strerror)
                await asyncio.sleep(_AFTER_FAILURE_S)
            await asyncio.sleep(_LOOK_EVERY_S * max(1, len(saved) / _EVENTS_AT_FULL_PACE))

    async def _look_at(self, store: Store, tournament: str, saved: str | None) -> str:
        (page,) = await store.read_pages(tournament, [ROUNDS_OVER])
        progress = unpack(page) if page else {}
        if saved is None:  # so that restarts do not push older rounds out
            saved = await self._on_disk(_newest_stage, self.folder, tournament)
        if not any(progress.values()):
            return saved
        stage = "final" if progress["final"] else f"round-{progress['complete']}"
        if stage != saved:
            await self._on_disk(_save, self.folder, tournament, stage, await take_backup(store, [tournament]))
        return stage


def _save(folder: Path, tournament: str, stage: str, data: bytes) -> Path:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    now = time.time()
    while (
        path := folder / f"{tournament}.{time.strftime('%Y%m%d-%H%M%S', time.localtime(now))}.{stage}{SUFFIX}"
    ).exists():
        now += 1
    latest = max((each.stat().st_mtime for each in folder.glob(f"*{SUFFIX}")), default=0)
    write_whole(path, data)
    if latest > path.stat().st_mtime:  # the clock has been set back, and this backup must not pass for the oldest
        os.utime(path, (latest + 2, latest + 2))
    prune(folder, path)
    return path


def prune(folder: Path, just_made: Path) -> None:
    """Keep the newest of each tournament. Over the size limit, a tournament's last backup is the last to go."""
    seen: dict[str, int] = {}
    ranked = []
    for path, size in _newest_first(folder.glob(f"*.*-*.*{SUFFIX}"), just_made):
        tournament = path.name.partition(".")[0]
        seen[tournament] = seen.get(tournament, 0) + 1
        if seen[tournament] > KEPT_OF_EACH:
            path.unlink(missing_ok=True)
        else:
            ranked.append((seen[tournament], path, size))
    total = 0
    for _, path, size in sorted(ranked, key=lambda each: each[0]):
        total += size
        if total > MAX_BYTES and path != just_made:
            path.unlink(missing_ok=True)
    for unfinished in folder.glob(".*.part"):  # left by a crash
        if unfinished.stat().st_mtime < time.time() - 3600:
            unfinished.unlink(missing_ok=True)


def backups_in(data_folder: Path) -> list[Path]:
    """Those of the rounds' ends, newest first."""
    return [path for path, _ in _newest_first(Backups(data_folder).folder.glob(f"*{SUFFIX}"))]


def _newest_stage(folder: Path, tournament: str) -> str:
    found = _newest_first(folder.glob(f"{tournament}.*-*.*{SUFFIX}"))
    return found[0][0].name.split(".")[2] if found else ""


def _newest_first(paths: Iterable[Path], first: Path | None = None) -> list[tuple[Path, int]]:
    found = sorted(((path == first, path.stat().st_mtime_ns, path) for path in paths), reverse=True)
    return [(path, path.stat().st_size) for _, _, path in found]
