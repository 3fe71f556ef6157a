"""QR codes, for the players' page on a projector and for table cards."""

import io

import segno
from starlette.responses import Response

from topboard.errors import InputError
from topboard.views.query import EVERYONE
from topboard_server.http import Call, Endpoint

_MAX_BYTES = 500
_HEADERS = {"Cache-Control": "no-store", "X-Content-Type-Options": "nosniff"}


def _drawn(text: bytes) -> Response:
    if not 0 < len(text) <= _MAX_BYTES:
        raise InputError(f"A QR code's text must be from 1 to {_MAX_BYTES} bytes long.")
    picture = io.BytesIO()
    segno.make_qr(text, error="m").save(picture, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return Response(picture.getvalue(), headers=_HEADERS, media_type="image/svg+xml")


async def of_query(call: Call) -> object:
    return _drawn(call.request.query_params.get("text", "").encode())


async def of_body(call: Call) -> object:
    return _drawn(await call.body())


ENDPOINTS = [
    Endpoint("GET", "/api/v1/qr", "A QR code of `text`, as SVG", of_query, EVERYONE),
    Endpoint("POST", "/api/v1/qr", "A QR code of the body, which keeps a table's code out of logs", of_body, EVERYONE),
]
