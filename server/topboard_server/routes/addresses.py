"""Where tablets find this server, for printed cards."""

import asyncio

from topboard_server.http import Call, Endpoint


async def addresses(call: Call) -> object:
    return {"addresses": await asyncio.to_thread(call.request.app.state.site.addresses)}


ENDPOINTS = [Endpoint("GET", "/api/v1/addresses", "The addresses that other devices can use, best first", addresses)]
