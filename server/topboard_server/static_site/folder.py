"""Bringing a folder up to date with a site, and touching nothing there that Topboard did not write.

New pages are staged first. The manifest then names both the old and the new bytes of each, and only after that are they
moved into place. So wherever a run is killed, the next one knows every file for its own.
"""

import asyncio
import shutil
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from topboard.errors import RefusalError
from topboard.exports.words import Language
from topboard_server.hosting.disk import try_lock, write_whole
from topboard_server.static_site.files import SiteFile
from topboard_server.static_site.manifest import (
    OWN_FOLDER,
    Entry,
    Manifest,
    Source,
    digest,
    digest_on_disk,
    read_manifest,
)

STAGED = f"{OWN_FOLDER}/staged"

Files = Callable[[Mapping[str, Source]], AsyncIterator[SiteFile]]  # given the events' pages that are there


@dataclass(frozen=True, slots=True)
class SiteChanges:
    written: list[str]
    unchanged: list[str]
    removed: list[str]


async def write_site(folder: Path, club: str, language: Language, files: Files, privacy: str = "") -> SiteChanges:
    """A file of somebody else's that is in the way is refused by name.

    Nothing is then written in a folder that had no site. In one that had, the rest is still brought up to date, so that
    one edited page keeps no name from being taken off the others.
    """
    (folder / OWN_FOLDER).mkdir(parents=True, exist_ok=True)
    with try_lock(folder / OWN_FOLDER / "lock", wait_s=0) as alone:
        if not alone:
            raise RefusalError("busy", "Another Topboard is writing this site. Try again shortly.", retry_after=5)
        update = await asyncio.to_thread(_Update, folder, Manifest(club, language, privacy=privacy))
        async for file in files(await asyncio.to_thread(update.old.intact, folder)):
            await asyncio.to_thread(update.stage, file)
        changes, foreign = await asyncio.to_thread(update.finish)
    if not foreign:
        return changes
    if not update.old.files:
        await asyncio.to_thread(shutil.rmtree, folder / OWN_FOLDER)
    more = f" So were {len(foreign) - 1} more, such as {foreign[1]}." if foreign[1:] else ""
    rest = "The other files are up to date." if update.old.files else "Nothing was written."
    raise RefusalError(
        "foreign_file",
        f"{foreign[0]} in the site's folder was not written by Topboard, or has been changed since, so it was left "
        f"alone.{more} {rest} Move it away, or choose another folder.",
        file=foreign[0],
    )


class _Update:
    def __init__(self, folder: Path, new: Manifest) -> None:
        found = read_manifest(folder)
        if found and found.club != new.club:
            reason = f"The folder holds the site of another club, {found.club}. Choose another."
            raise RefusalError("other_site", reason, club=found.club)
        self.folder, self.new, self.old = folder, new, found or Manifest(new.club, new.language)
        self._staged: dict[str, Path] = {}
        if not found:
            self.old.save(folder)
        with suppress(FileNotFoundError):
            shutil.rmtree(folder / STAGED)
        for unfinished in (folder / OWN_FOLDER).glob(".*.part"):
            unfinished.unlink()
        (folder / STAGED).mkdir()

    def stage(self, file: SiteFile) -> None:
        own = self.old.files[file.path].digest if file.content is None else digest(file.content)
        self.new.files[file.path] = Entry(own, file.source)
        if file.content is not None and own != digest_on_disk(self.folder / file.path):
            self._staged[file.path] = self.folder / STAGED / str(len(self._staged))
            write_whole(self._staged[file.path], file.content, 0o666)  # a web server must be able to read it

    def finish(self) -> tuple[SiteChanges, list[str]]:
        """With the files that are in the way."""
        folder, old, new = self.folder, self.old.files, self.new.files
        gone = old.keys() - new.keys()
        there = {path: found for path in (*self._staged, *gone) if (found := digest_on_disk(folder / path)) is not None}
        foreign = {p for p, found in there.items() if p not in old or found not in (old[p].digest, old[p].earlier)}
        foreign |= {p for p in self._staged if (folder / p).parent.is_file()}
        named = sorted(foreign, key=lambda path: (path != "index.html", path))
        if foreign and not old:
            return SiteChanges([], [], []), named
        written, removed = sorted(self._staged.keys() - foreign), sorted(gone & there.keys() - foreign)
        files = {p: new[p] for p in new.keys() - foreign} | {p: old[p] for p in foreign & old.keys()}
        if written or removed:
            during = {p: old[p] for p in removed} | {p: replace(new[p], earlier=there.get(p)) for p in written}
            replace(self.new, files=files | during, privacy="").save(folder)
        for path in removed:
            (folder / path).unlink()
        for path in sorted(written, key=lambda path: "/" not in path):  # a page is there before the lists link to it
            (folder / path).parent.mkdir(exist_ok=True)
            self._staged[path].replace(folder / path)
        done = replace(self.new, files=dict(sorted(files.items())))
        if written or removed or done != self.old:
            done.save(folder)
        shutil.rmtree(folder / STAGED)
        return SiteChanges(written, sorted(new.keys() - self._staged.keys()), removed), named
