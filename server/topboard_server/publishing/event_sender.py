"""Sending one event: its pages as the worker writes them, and after them the answers to a viewer's questions."""

import asyncio
from collections.abc import Iterable, Mapping

from topboard.exports.copy.event import event_answers
from topboard.exports.copy.shapes import ANSWER, PUBLIC_PAGES
from topboard.store.interface import RestoredError, Store
from topboard.store.reader import Reader
from topboard.views.indexes import Indexes
from topboard.views.pages import ANSWERS
from topboard.wire.codec import pack, unpack
from topboard.wire.publishing import Digest, combined
from topboard_server.access.rate_limits import FairScheduler
from topboard_server.publishing.link import Link
from topboard_server.publishing.remote_folder import RemoteFolder
from topboard_workers.pages import builders

_WAIT_S = 2.0
_ANSWERS_AFTER_S = 0.1  # the pages go first, and results that come together share the work


class EventSender:
    def __init__(self, store: Store, link: Link, tournament: str, turns: FairScheduler) -> None:
        self.caught_up = False
        self._store, self._link, self._tournament, self._turns = store, link, tournament, turns
        self._reader = Reader(store, tournament)
        self._dirty = asyncio.Event()

    async def send_once(self) -> tuple[str, Digest]:
        """For an event that has no worker. Gives the last token of the log that was sent, and the folder's digest."""
        folder = await self._open()
        async with self._turns.turn(self):
            await self._reader.catch_up()
            pages = await asyncio.to_thread(
                _public_pages, self._reader.indexes
            )  # the stored ones may be an older release's
        await self._send_answers(folder, dict.fromkeys(_worker_pages(folder.digests)) | pages)
        return self._reader.replica.token, folder.digest

    async def follow(self) -> None:
        """Until cancelled, or until the log is replaced."""
        folder = await self._open()
        try:
            async with asyncio.TaskGroup() as group:
                group.create_task(self._follow_pages(folder))
                group.create_task(self._follow_answers(folder))
        except* RestoredError:
            pass

    async def _open(self) -> RemoteFolder:
        return await RemoteFolder.open(self._link, self._tournament, await self._last_changed())

    async def _follow_pages(self, folder: RemoteFolder) -> None:
        cursor, names = await self._store.cursor(self._tournament), None
        while True:
            changed = await self._all_names(folder) if names is None else names
            await folder.put(await self._read(name for name in changed if not _asks_again(name)))
            self._dirty.set()
            while (news := await self._store.follow(self._tournament, cursor, _WAIT_S)).cursor == cursor:
                pass
            cursor, names = news.cursor, news.pages

    async def _follow_answers(self, folder: RemoteFolder) -> None:
        while True:
            await self._dirty.wait()
            await asyncio.sleep(_ANSWERS_AFTER_S)
            self._dirty.clear()
            pages = await self._read(filter(_asks_again, await self._all_names(folder)))  # so no answer is older
            await self._reader.catch_up()
            folder.changed = await self._last_changed()
            await self._send_answers(folder, pages)
            self.caught_up = True

    async def _send_answers(self, folder: RemoteFolder, then: Mapping[str, bytes | None]) -> None:
        def is_answer(name: str) -> bool:
            return name.startswith(ANSWER)

        await folder.replace(event_answers(self._reader.indexes), is_answer, self._turns)
        digest = combined(each for name, each in folder.digests.items() if is_answer(name))
        await folder.put({**then, ANSWERS: pack(f"{digest:016x}")})

    async def _all_names(self, folder: RemoteFolder) -> set[str]:
        return {*await self._store.page_names(self._tournament), *folder.digests}

    async def _read(self, names: Iterable[str]) -> dict[str, bytes | None]:
        public = _worker_pages(names)
        return dict(zip(public, await self._store.read_pages(self._tournament, public), strict=True))

    async def _last_changed(self) -> float:
        """A restore or an erasure ends the log with an entry that has no time."""
        for position in range((await self._store.cursor(self._tournament)).log, 0, -1):
            for entry in (await self._store.read_log(self._tournament, position - 1))[:1]:
                if steps := unpack(entry.facts)["steps"]:
                    return float(steps[-1]["stamp"]["at"])
        return 0.0


def _asks_again(page: str) -> bool:
    """Devices ask their questions again when one of these changes, so it must not arrive before the answers."""
    return page in ("event", "edition", "boards") or page.startswith("played/")


def _worker_pages(names: Iterable[str]) -> list[str]:
    """The public ones. Whatever is not declared public stays in the hall."""
    return sorted(name for name in names if name in PUBLIC_PAGES and name != ANSWERS)


def _public_pages(indexes: Indexes) -> dict[str, bytes]:
    pages = {name: page for build in builders(indexes) for name, page in build(None).items()}
    return {name: pack(pages[name]) for name in _worker_pages(pages)}
