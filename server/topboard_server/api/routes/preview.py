"""Trying a command without carrying it out."""

import secrets
import time
from dataclasses import replace

from starlette.responses import Response

from topboard.tournament.registry import AnyCommand
from topboard.views.preview import Preview, preview
from topboard_server.api.call import Call
from topboard_server.api.endpoint import ONE, Endpoint
from topboard_server.api.responses import respond


async def answer(call: Call) -> Response:
    data, who = {"id": secrets.token_urlsafe(12), **await call.json()}, replace(call.who, at=time.time())
    return await call.services.show(call.tournament, who, lambda audience: respond(preview(audience, data)))


ENDPOINTS = [
    Endpoint(
        "POST",
        f"{ONE}/preview",
        "A command's verdict and effect, with nothing changed",
        answer,
        body=AnyCommand,
        gives=Preview,
    )
]
