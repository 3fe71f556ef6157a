"""Previews of entry lists and member lists. The body is the file or the pasted text, and nothing is changed."""

import asyncio
from typing import get_args

from topboard.errors import InputError
from topboard.files.entries.lists import read_entries
from topboard.files.entries.members import read_members
from topboard.model.rules import Form
from topboard_server.http import Call, Endpoint
from topboard_server.routes.tournaments import ONE


def _file(call: Call) -> str:
    return call.request.query_params.get("file", "")[:200] or "the pasted text"


async def entries(call: Call) -> object:
    asked = call.request.query_params.get("form", "pairs")
    form = next((each for each in get_args(Form) if each == asked), None)
    if form is None:
        raise InputError(f"`form` is one of {', '.join(get_args(Form))}, not {asked[:20]!r}.")
    body = await call.body()
    return await asyncio.to_thread(lambda: read_entries(body, form, _file(call)).preview())


async def entries_for_tournament(call: Call) -> object:
    body = await call.body()
    form, present, known = await call.services.ask(
        call.tournament, lambda s: (s.form, list(s.entrants.values()), list(s.members.values()))
    )
    return await asyncio.to_thread(
        lambda: read_entries(body, form, _file(call), present=present, members=known).preview()
    )


async def members(call: Call) -> object:
    body = await call.body()
    return await asyncio.to_thread(lambda: read_members(body, _file(call)).preview())


ENDPOINTS = [
    Endpoint("POST", "/api/v1/previews/entries", "Read an entry list for a `form`, and change nothing", entries),
    Endpoint("POST", "/api/v1/previews/members", "Read a member list, and change nothing", members),
    Endpoint(
        "POST",
        f"{ONE}/previews/entries",
        "Read an entry list with this tournament's form, entrants and members",
        entries_for_tournament,
    ),
]
