"""QR codes, for the players' page on a projector and for table cards."""

import io

import segno
from starlette.responses import Response

from topboard.errors import InputError
from topboard.views.policy import EVERYONE
from topboard_server.api.call import Call
from topboard_server.api.endpoint import Endpoint
from topboard_server.api.responses import HEADERS

_MAX_BYTES = 500
_SVG = "image/svg+xml"


def _drawn(text: bytes) -> Response:
    if not 0 < len(text) <= _MAX_BYTES:
        raise InputError(f"A QR code's text must be from 1 to {_MAX_BYTES} bytes long.")
    picture = io.BytesIO()
    segno.make_qr(text, error="m").save(picture, kind="svg", light="#fff", omitsize=True, xmldecl=False)
    return Response(picture.getvalue(), headers=HEADERS, media_type=_SVG)


async def of_query(call: Call, text: str = "") -> Response:
    return _drawn(text.encode())


async def of_body(call: Call) -> Response:
    return _drawn(await call.body())


ENDPOINTS = [
    Endpoint("GET", "/api/v1/qr", "A QR code of `text`, as SVG", of_query, EVERYONE, gives=_SVG),
    Endpoint(
        "POST",
        "/api/v1/qr",
        "A QR code of the body, which keeps a table's code out of logs",
        of_body,
        EVERYONE,
        body="text/plain",
        gives=_SVG,
    ),
]
