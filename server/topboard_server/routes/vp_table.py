"""A club's own table of victory points. The body is the file, and nothing is changed."""

import asyncio

from topboard.files.vp_table import read_vp_table
from topboard.model.shapes import to_plain
from topboard_server.http import Call, Endpoint


async def preview(call: Call) -> object:
    file = call.request.query_params.get("file", "")[:200] or "the pasted text"
    bands = await asyncio.to_thread(read_vp_table, await call.body(), file)
    return {"bands": [to_plain(band) for band in bands]}


ENDPOINTS = [Endpoint("POST", "/api/v1/previews/vp-table", "Read a VP table, for `matches.own_table`", preview)]
