"""Trying a command without carrying it out."""

import secrets
import time
from dataclasses import replace

from topboard.views.preview import preview
from topboard_server.http import Call, Endpoint, respond
from topboard_server.routes.tournaments import ONE


async def answer(call: Call) -> object:
    data, who = {"id": secrets.token_urlsafe(12), **await call.json()}, replace(call.who, at=time.time())
    return await call.services.ask(call.tournament, lambda state: respond(preview(state, data, who)))


ENDPOINTS = [Endpoint("POST", f"{ONE}/preview", "A command's verdict and effect, with nothing changed", answer)]
