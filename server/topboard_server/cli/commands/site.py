"""`site`."""

from collections.abc import AsyncIterator
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from topboard.errors import InputError
from topboard_server.cli.commands.backup import ServerOption, one_place, require_store
from topboard_server.cli.output import JsonFlag, note, print_json
from topboard_server.cli.remote import Remote
from topboard_server.cli.stores import DataOption, RedisOption

if TYPE_CHECKING:
    from topboard.exports.words import Language
    from topboard_server.static_site.folder import SiteChanges

_MOST_LISTED = 20
_SERVER_WAIT_S = 1800  # it sends nothing until it has made every page

_AS_BEFORE = "By default it is the one that the folder has"
ClubOption = Annotated[str | None, typer.Option(metavar="ADDRESS", help=f"The club. {_AS_BEFORE}, or the first.")]
LanguageOption = Annotated[str | None, typer.Option(metavar="en|nb", help=f"The language. {_AS_BEFORE}, or en.")]


def site(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write, or to bring up to date.")],
    data: DataOption = None,
    redis: RedisOption = None,
    server: ServerOption = None,
    club: ClubOption = None,
    language: LanguageOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Write a club's public pages as static files. The server may be running or stopped."""
    from topboard.club.addresses import FIRST_CLUB, check_address
    from topboard.exports.kinds import language_named
    from topboard_server.access.keys import club_named
    from topboard_server.cli.loop import run
    from topboard_server.static_site.manifest import read_manifest

    one_place(server, data)
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is a file, and the site needs a folder.")
    remote, before = Remote.at(server) if server else None, read_manifest(folder)
    address = club or (before and before.club) or (remote and club_named(remote.key)) or FIRST_CLUB
    words = language_named(language or (before.language if before else "en"))
    check_address(address)

    async def main() -> None:
        if remote:
            changes = await _from_server(remote, address, folder, words)
        else:
            changes = await _from_store(data, redis, address, folder, words)
        if as_json:
            print_json({"folder": str(folder), "club": address, "language": words, **asdict(changes)})
        else:
            _print(changes, folder)

    run(main(), must_finish=True)


async def _from_store(
    data: Path | None, redis: str | None, club: str, folder: Path, words: "Language"
) -> "SiteChanges":
    from topboard.store.clubs import Clubs
    from topboard_server.hosting.data_folder import default_folder, open_store
    from topboard_server.static_site.sites import write_club_site

    data = data or default_folder()
    require_store(data, redis)
    if data.resolve().is_relative_to(folder.resolve()):
        raise InputError(f"{folder} holds the data folder, which must never be published. Choose another folder.")
    async with open_store(data, redis, beside=True) as (store, lines):
        note(lines[0])
        clubs = Clubs(store)
        if not await clubs.exists(club):
            raise InputError(f"There is no club {club}. Choose from: {', '.join((await clubs.all())[:_MOST_LISTED])}.")
        return await write_club_site(clubs, club, folder, words)


async def _from_server(remote: Remote, club: str, folder: Path, words: "Language") -> "SiteChanges":
    from io import BytesIO
    from zipfile import BadZipFile, ZipFile

    from topboard.exports.site.paths import is_site_path
    from topboard_clients.api import download
    from topboard_server.static_site.files import SiteFile
    from topboard_server.static_site.folder import write_site

    path = f"clubs/{club}/site.zip?language={words}"
    sent = await download(remote.url, remote.key, path, patience_s=0, timeout_s=_SERVER_WAIT_S)
    no_site = InputError(f"{remote.url} does not answer as Topboard would: what it sent is no site.")

    async def files(_: object) -> AsyncIterator[SiteFile]:
        for name in archive.namelist():
            yield SiteFile(name, archive.read(name))

    try:
        with ZipFile(BytesIO(sent)) as archive:
            if "index.html" not in archive.namelist() or not all(map(is_site_path, archive.namelist())):
                raise no_site
            return await write_site(folder, club, words, files)
    except BadZipFile:
        raise no_site from None


def _print(changes: "SiteChanges", folder: Path) -> None:
    for verb, paths in (("Wrote", changes.written), ("Removed", changes.removed)):
        for path in paths[:_MOST_LISTED]:
            print(verb, path)
        if more := len(paths[_MOST_LISTED:]):
            print(f"{verb} {more} more")
    counts = ", ".join(f"{len(paths)} {what}" for what, paths in asdict(changes).items())
    print(f"Files: {counts}. The front page is {folder / 'index.html'}")
