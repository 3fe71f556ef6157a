"""Results files and award tables. The request's body is the file, and `name` in the query string is for messages."""

import asyncio
import hashlib
import secrets
from collections.abc import Sequence
from functools import partial

from topboard.exports.file_preview import ImportPreview, SentFile, import_commands, import_preview
from topboard.formats.awards import read_awards
from topboard.model.publication import AwardBand
from topboard.model.shapes import to_plain
from topboard.tournament.event.publication import SetPublication
from topboard.wire.server_messages import CommandAnswer
from topboard_server.analysis.analyst import installed
from topboard_server.api.bulk import submit_all
from topboard_server.api.call import Call
from topboard_server.api.endpoint import FILE, ONE, Endpoint
from topboard_server.api.routes.deals import analyst_of
from topboard_server.api.routes.tournaments import Created, create_tournament

_BYTES_PER_RESULT = 100  # roughly: PBN has fewer, and USEBIO more


class Imported(Created, ImportPreview):
    """The verdict is the first that is not `accepted`, or else the last."""


class AwardsStored(CommandAnswer):
    awards: Sequence[AwardBand]


async def preview(
    call: Call,
    name: str = "the file",
    preset: str | None = None,
    rules: str = "{}",
    match_boards: int | None = None,
    encoding: str = "",
) -> ImportPreview:
    file = SentFile(await call.body(), name, preset, rules, match_boards, encoding)
    return await call.services.work(partial(import_preview, file), len(file.data) // _BYTES_PER_RESULT)


async def open_file(
    call: Call,
    name: str = "the file",
    preset: str | None = None,
    rules: str = "{}",
    match_boards: int | None = None,
    id: str = "",
    encoding: str = "",
) -> Imported:
    """Every command's id follows from `id` and the file, so that a repeated request completes the same tournament."""
    file = SentFile(await call.body(), name, preset, rules, match_boards, encoding)
    stem = hashlib.sha256((id or secrets.token_urlsafe()).encode(errors="replace") + file.data).hexdigest()[:24]
    size = len(file.data) // _BYTES_PER_RESULT
    summary, (create, *rest) = await call.services.work(partial(import_commands, file, stem), size)
    created = await create_tournament(call, create)
    verdict: CommandAnswer = await submit_all(call.services, created["tournament"], rest, call.who) or created
    if summary["deals"] and verdict["status"] == "accepted" and installed():
        await analyst_of(call).start(created["tournament"])
    return {**verdict, **summary, "tournament": created["tournament"]}


async def awards(call: Call, name: str = "the table") -> AwardsStored:
    bands = await asyncio.to_thread(read_awards, await call.body(), name)
    settings = {"awards": [to_plain(band) for band in bands]}
    verdict = await call.services.submit(call.tournament, to_plain(SetPublication(settings=settings)), call.who)
    return {**verdict, "awards": bands}


ENDPOINTS = [
    Endpoint(
        "POST",
        "/api/v1/imports/preview",
        "Score a PBN, USEBIO or Bridgemate results file, storing nothing",
        preview,
        body=FILE,
    ),
    Endpoint(
        "POST",
        "/api/v1/imports",
        "Open a PBN, USEBIO or Bridgemate results file as a new tournament",
        open_file,
        body=FILE,
        takes_club=True,
        gives_verdict=True,
    ),
    Endpoint(
        "POST",
        f"{ONE}/awards",
        "Set the master point table from CSV, xlsx or pasted text",
        awards,
        body=FILE,
        gives_verdict=True,
    ),
]
