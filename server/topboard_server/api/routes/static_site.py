"""A club's static site. No request names a path on the server."""

from collections.abc import Iterator
from contextlib import contextmanager

from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.exports.kinds import Download
from topboard.exports.words import Language
from topboard_server.access.rights import may
from topboard_server.api.call import Call
from topboard_server.api.endpoint import CLUB, Endpoint


class SiteWritten(TypedDict):
    folder: str | None  # only for the server's own key
    written: list[str]
    unchanged: int
    removed: list[str]


@contextmanager
def _on_disk() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        trouble = str(error.strerror)
        raise RefusalError("cannot_write", f"The site could not be written: {trouble}.", trouble=trouble) from None


async def write(call: Call, language: Language = "en") -> SiteWritten:
    sites = call.upkeep.sites
    with _on_disk():
        changes = await sites.write(call.club, language)
    return {
        "folder": str(sites.folder_of(call.club)) if may(call.who, ("server",)) else None,
        "written": changes.written,
        "unchanged": len(changes.unchanged),
        "removed": changes.removed,
    }


async def download(call: Call, language: Language = "en") -> Download:
    with _on_disk():
        return Download(f"site-{call.club}.zip", "application/zip", await call.upkeep.sites.zipped(call.club, language))


ENDPOINTS = [
    Endpoint("POST", f"{CLUB}/site", "Bring the club's static site in the server's data folder up to date", write),
    Endpoint("GET", f"{CLUB}/site.zip", "The club's static site, as a zip file", download),
]
