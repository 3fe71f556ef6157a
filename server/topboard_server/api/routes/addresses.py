"""Where tablets find this server, for printed cards and the projector's QR code."""

import asyncio

from typing_extensions import TypedDict

from topboard_server.api.call import Call
from topboard_server.api.endpoint import ONE, Endpoint


class Addresses(TypedDict):
    addresses: list[str]


async def addresses(call: Call) -> Addresses:
    return {"addresses": await asyncio.to_thread(call.request.app.state.site.addresses)}


_SUMMARY = "The addresses that other devices can use, best first"
ENDPOINTS = [
    Endpoint("GET", "/api/v1/addresses", _SUMMARY, addresses),
    Endpoint("GET", f"{ONE}/addresses", _SUMMARY, addresses, ("director", "projector")),
]
