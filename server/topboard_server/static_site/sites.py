"""The sites that a server writes: each club's in a fixed folder, or as a zip file."""

import asyncio
import io
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from topboard.club.record_set import ClubRecords
from topboard.errors import RefusalError
from topboard.exports.site.paths import event_path, safe_name
from topboard.exports.words import Language
from topboard.store.clubs import Clubs
from topboard_server.static_site.files import privacy_version, site_files
from topboard_server.static_site.folder import STAGED, SiteChanges, write_site
from topboard_server.static_site.manifest import Source, read_manifest


async def write_club_site(clubs: Clubs, club: str, folder: Path, language: Language) -> SiteChanges:
    privacy = privacy_version(await clubs.records(club))  # read first, so that a change during the run is noticed
    return await write_site(folder, club, language, partial(site_files, clubs, club, language), privacy)


class StaticSites:
    """A club has one run at a time."""

    def __init__(self, clubs: Clubs) -> None:
        self.data_folder: Path | None = None
        self._clubs = clubs
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    def folder_of(self, club: str) -> Path | None:
        return self.data_folder and self.data_folder.absolute() / "site" / safe_name(club)

    async def write(self, club: str, language: Language) -> SiteChanges:
        if not (folder := self.folder_of(club)):
            raise RefusalError("no_data_folder", "This server has no data folder to write in. Download the site.")
        async with self._locks[club]:
            return await write_club_site(self._clubs, club, folder, language)

    async def keep_private(self, club: str) -> None:
        """Write the club's folder again, if it has one that may show a person or an event that is no longer public."""
        if folder := self.folder_of(club):
            async with self._locks[club]:
                if language := await asyncio.to_thread(_overdue, folder, await self._clubs.records(club)):
                    await write_club_site(self._clubs, club, folder, language)

    async def zipped(self, club: str, language: Language) -> bytes:
        """The club's folder is left as it is, but lends the events' pages that are still right."""
        folder, packed = self.folder_of(club) or Path(), io.BytesIO()
        async with self._locks[club]:
            known = await asyncio.to_thread(_reusable, folder) if self.data_folder else {}
            with ZipFile(packed, "w") as archive:
                async for file in site_files(self._clubs, club, language, known):
                    content = file.content or await asyncio.to_thread((folder / file.path).read_bytes)
                    await asyncio.to_thread(_pack, archive, file.path, content)
        return packed.getvalue()


def _reusable(folder: Path) -> dict[str, Source]:
    try:
        manifest = read_manifest(folder)
    except RefusalError:  # a damaged folder is no reason to refuse a download
        return {}
    return manifest.intact(folder) if manifest else {}


def _pack(archive: ZipFile, path: str, content: bytes) -> None:
    entry = ZipInfo(path, time.localtime()[:6])
    entry.external_attr = 0o100644 << 16  # left to itself, it would unpack as a file that no web server can read
    archive.writestr(entry, content, ZIP_DEFLATED)


def _overdue(folder: Path, records: ClubRecords) -> Language | None:
    """The site's language, if it must be written again. A run that was cut short counts too."""
    if not (manifest := read_manifest(folder)):
        return None
    withdrawn = any(event_path(each) in manifest.files for each in records.filings if not records.is_listed(each))
    due = withdrawn or manifest.privacy != privacy_version(records) or (folder / STAGED).exists()
    return manifest.language if due else None
