"""Downloading a backup, and restoring one. The request's body is the file."""

import re
import time
from typing import Literal

from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.exports.kinds import Download
from topboard.store.backup import take_backup
from topboard.store.backup_file import SUFFIX
from topboard.store.restore import Restored, restore_backup
from topboard.wire.codec import unpack
from topboard_server.api.call import Call
from topboard_server.api.endpoint import FILE, ONE, Endpoint
from topboard_server.hosting.backups import Backups

YesOrNo = Literal["yes", "no"]


class RestoredTournaments(TypedDict):
    tournaments: list[Restored]


def _download(name: str, content: bytes) -> Download:
    plain = re.sub(r"\W+", "-", name)[:60].strip("-") or "tournament"
    return Download(f"{plain}-{time.strftime('%Y%m%d-%H%M%S')}{SUFFIX}", "application/octet-stream", content)


async def of_all(call: Call) -> Download:
    return _download("tournaments", await take_backup(call.services.store))


async def of_one(call: Call) -> Download:
    store = call.services.store
    (event,) = await store.read_pages(call.tournament, ["event"])
    return _download(unpack(event)["name"] if event else "", await take_backup(store, [call.tournament]))


async def restore(
    call: Call, tournament: str | None = None, replace: YesOrNo = "no", go_back: YesOrNo = "no"
) -> RestoredTournaments:
    """With `go_back=yes` newer data is replaced too, and what devices then offer again waits for the director."""
    backups: Backups | None = call.request.app.state.backups

    async def keep(tournament: str, newer: bytes) -> str:
        try:
            if backups is not None:
                return await backups.keep_replaced(tournament, newer)
            trouble = "this server has no data folder"
        except OSError as error:
            trouble = str(error.strerror)
        raise RefusalError("cannot_keep", f"The newer data was not replaced, since no copy could be kept: {trouble}.")

    data, store, keeper = await call.body(), call.services.store, keep if "yes" in (replace, go_back) else None
    return {"tournaments": await restore_backup(store, data, keep=keeper, only=tournament, go_back=go_back == "yes")}


ENDPOINTS = [
    Endpoint("GET", "/api/v1/backup", "A backup of all tournaments", of_all),
    Endpoint("GET", f"{ONE}/backup", "A backup of this tournament", of_one),
    Endpoint(
        "POST",
        "/api/v1/restore",
        "Restore a backup, or one `tournament` of it. Newer data is refused as `newer_data`, unless `replace=yes`",
        restore,
        body=FILE,
    ),
]
