"""Downloading a backup, and restoring one. The request's body is the file."""

import re
import time
from dataclasses import asdict

from topboard.errors import InputError, RefusalError
from topboard.store.backup import take_backup
from topboard.store.backup_file import SUFFIX
from topboard.store.restore import restore_backup
from topboard.views.query import Download
from topboard.wire.codec import unpack
from topboard_server.backups import Backups
from topboard_server.http import Call, Endpoint
from topboard_server.routes.tournaments import ONE


def _download(name: str, content: bytes) -> Download:
    plain = re.sub(r"\W+", "-", name)[:60].strip("-") or "tournament"
    return Download(f"{plain}-{time.strftime('%Y%m%d-%H%M%S')}{SUFFIX}", "application/octet-stream", content)


async def of_all(call: Call) -> object:
    return _download("tournaments", await take_backup(call.services.store))


async def of_one(call: Call) -> object:
    store = call.services.store
    (event,) = await store.read_pages(call.tournament, ["event"])
    return _download(unpack(event)["name"] if event else "", await take_backup(store, [call.tournament]))


async def restore(call: Call) -> object:
    params, data = call.request.query_params, await call.body()
    if params.get("replace", "no") not in ("yes", "no"):
        raise InputError("`replace` is yes or no.")
    backups: Backups | None = call.request.app.state.backups

    async def keep(tournament: str, newer: bytes) -> str:
        try:
            if backups is not None:
                return await backups.keep_replaced(tournament, newer)
            trouble = "this server has no data folder"
        except OSError as error:
            trouble = str(error.strerror)
        raise RefusalError("cannot_keep", f"The newer data was not replaced, since no copy could be kept: {trouble}.")

    replacing = params.get("replace") == "yes"
    done = await restore_backup(
        call.services.store, data, keep=keep if replacing else None, only=params.get("tournament")
    )
    return {"tournaments": [asdict(each) for each in done]}


ENDPOINTS = [
    Endpoint("GET", "/api/v1/backup", "A backup of all tournaments", of_all),
    Endpoint("GET", f"{ONE}/backup", "A backup of this tournament", of_one),
    Endpoint(
        "POST",
        "/api/v1/restore",
        "Restore a backup, or one `tournament` of it. Newer data is refused as `newer_data`, unless `replace=yes`",
        restore,
    ),
]
