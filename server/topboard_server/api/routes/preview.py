"""Trying a command without carrying it out."""

import secrets
import time
from dataclasses import replace
from functools import partial

from topboard.tournament.registry import AnyCommand
from topboard.views.preview import Preview, preview
from topboard_server.api.call import Call
from topboard_server.api.endpoint import ONE, Endpoint
from topboard_server.services import SEARCH_SIZE, permitted_command


async def answer(call: Call) -> Preview:
    data, who = {"id": secrets.token_urlsafe(12), **await call.json()}, replace(call.who, at=time.time())
    if call.who.staff_role == "scorer":
        permitted_command(data, who)
    least_size = SEARCH_SIZE if data.get("type") == "set_movement" else 0
    return await call.services.show_long(call.tournament, who, call.address, partial(preview, data=data), least_size)


ENDPOINTS = [
    Endpoint(
        "POST",
        f"{ONE}/preview",
        "A command's verdict and effect, with nothing changed",
        answer,
        ("director", "scorer"),
        body=AnyCommand,
    )
]
