"""Giving a club its history from old results files, one request for each."""

import asyncio
import time
from dataclasses import replace
from typing import Literal

from typing_extensions import TypedDict

from topboard.exports.totals import totals_note
from topboard.formats.plain import one_line
from topboard.formats.results import read_with_figures
from topboard.formats.script import tournament_of
from topboard.model.publication import AwardScale
from topboard.store.old_files import OldFile, add_old_file
from topboard.views.club.events import EventName, event_name
from topboard_server.api.call import Call
from topboard_server.api.endpoint import CLUB, FILE, Endpoint


class OldFileAdded(TypedDict):
    status: Literal["added", "known"]
    event: EventName
    notes: list[str]  # what had to be assumed


async def add_file(call: Call, name: str = "the file", awards: AwardScale | None = None) -> OldFileAdded:
    file = OldFile(one_line(name)[-200:], await call.body(), awards)
    filed = await add_old_file(call.services.clubs, call.club, file, replace(call.who, at=time.time()))
    differing = await asyncio.to_thread(_totals_note, file) if filed.new else None
    notes = [*filed.notes, differing] if differing else filed.notes
    return {"status": "added" if filed.new else "known", "event": event_name(filed.event), "notes": notes}


def _totals_note(file: OldFile) -> str | None:
    """The store cannot compare, since it lies beside the exports and not above them."""
    read = read_with_figures(file.data, file.name, None, None)
    return totals_note(read.totals, tournament_of(read.event)) if read.totals else None


ENDPOINTS = [
    Endpoint(
        "POST",
        f"{CLUB}/old-files",
        "Add a PBN, USEBIO or Bridgemate results file as a final event, unless the club has it; `awards` names a scale",
        add_file,
        body=FILE,
    ),
]
