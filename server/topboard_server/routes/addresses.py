"""Where tablets find this server, for printed cards and the projector's QR code."""

import asyncio

from topboard_server.http import Call, Endpoint


async def addresses(call: Call) -> object:
    return {"addresses": await asyncio.to_thread(call.request.app.state.site.addresses)}


_SUMMARY = "The addresses that other devices can use, best first"
ENDPOINTS = [
    Endpoint("GET", "/api/v1/addresses", _SUMMARY, addresses),
    Endpoint("GET", "/api/v1/tournaments/{tournament}/addresses", _SUMMARY, addresses, ("director", "projector")),
]
