"""Trying the director's key before any work depends on it."""

from typing_extensions import TypedDict

from topboard.log.protocol import Role
from topboard_server.api.call import Call
from topboard_server.api.endpoint import Endpoint


class KeyRole(TypedDict):
    role: Role


async def answer(call: Call) -> KeyRole:
    return {"role": call.who.role}


ENDPOINTS = [Endpoint("GET", "/api/v1/key", "Whether this is the director's key", answer)]
