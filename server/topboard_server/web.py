"""The browser pages. `/table` is `web/table.html`, and so on; keys ride in the fragment, which no server sees."""

import mimetypes
from importlib.resources import files

from starlette.responses import Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
        "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}


class WebPages(StaticFiles):
    def __init__(self) -> None:
        mimetypes.add_type("text/javascript", ".js")  # Windows may have it as text/plain, which browsers refuse
        super().__init__(directory=str(files("topboard_clients") / "web"))

    async def get_response(self, path: str, scope: Scope) -> Response:
        name = "index" if path == "." else path
        response = await super().get_response(name if "." in name else f"{name}.html", scope)
        response.headers.update(_HEADERS)
        return response
