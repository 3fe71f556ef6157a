"""Trying the director's key before any work depends on it."""

from topboard_server.http import Call, Endpoint


async def answer(call: Call) -> object:
    return {"role": call.who.role}


ENDPOINTS = [Endpoint("GET", "/api/v1/key", "Whether this is the director's key", answer)]
