"""The browser pages. `/table` is `web/table.html`, and so on; keys ride in the fragment, which no server sees.

A page names its scripts and styles below `/v/VERSION/`, where they never change. So a browser may keep them for
good, and can never put one release's page together with another's scripts.
"""

import gzip
import hashlib
import mimetypes
import re
from functools import cache
from importlib.resources import files
from pathlib import Path, PurePosixPath

from starlette.datastructures import Headers
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from topboard.club.addresses import FIRST_CLUB, is_address
from topboard.exports.words import Language
from topboard_server.api.link_previews import link_preview

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; "
    "connect-src 'self'{sockets}; manifest-src 'self'; base-uri 'none'; form-action 'self'"
)
_HOST = re.compile(r"[a-zA-Z0-9-]+(\.[a-zA-Z0-9-]+)*\.?(:[0-9]{1,5})?")  # a policy has no way to name an IPv6 address
# They take no key, and have nothing to press but a link.
_MAY_BE_FRAMED = re.compile(r"(v/\w+/)?(embed|overlay)(\.html)?")
_HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cache-Control": "no-cache",
}
# Windows may have .js as text/plain, which browsers refuse.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".html": "text/html", ".svg": "image/svg+xml"}
_FOR_GOOD = "max-age=31536000, immutable"
# The table's page opens without a network, and looks for upgrades itself. Its policy names the host that was asked for,
# so a cache that serves other people must not keep it.
_FOR_A_YEAR = "private, max-age=31536000"
_ASSET = re.compile(rb'(src|href)="/([\w/.-]+\.(?:js|css|svg))"')
_VERSIONED = re.compile(r"v/(\w+)/(.+)")
_TAKES_GZIP = re.compile(r"\bgzip\b(?!\s*;\s*q=0(?:\.0*)?\s*(?:,|$))")
_PLAIN_TITLE = b"<title>Topboard</title>"
_NORWEGIAN = re.compile(r"(nb|nn|no)\b")
_WORTH_PACKING = 1000  # bytes; a whole hall fetches the pages over one access point


@cache
def _packed(body: bytes | memoryview) -> bytes:
    return gzip.compress(body, mtime=0)


def _compressed(response: Response, scope: Scope) -> Response:
    if len(response.body) > _WORTH_PACKING:
        response.headers["Vary"] = "Accept-Encoding"
        if _TAKES_GZIP.search(Headers(scope=scope).get("accept-encoding", "")):
            response.body = _packed(response.body)
            response.headers.update({"Content-Encoding": "gzip", "Content-Length": str(len(response.body))})
    return response


def _policy(path: str, headers: Headers) -> str:
    """Before iOS 15.4, Safari does not take `'self'` to cover a socket. So its origin is named too."""
    asked = [headers.get("host", ""), headers.get("x-forwarded-host", "").partition(",")[0].strip()]
    hosts = dict.fromkeys(filter(_HOST.fullmatch, asked))
    policy = _POLICY.format(sockets="".join(f" ws://{host} wss://{host}" for host in hosts))
    # `frame-ancestors *` would shut out a page on disk, as streaming programs and site editors have them.
    return policy if _MAY_BE_FRAMED.fullmatch(path) else f"{policy}; frame-ancestors 'none'"


def _club_at(path: str) -> str:
    """The club whose front page this is, if it is one."""
    if path == "index":
        return FIRST_CLUB
    folder, _, club = path.partition("/")
    return club if folder == "c" and is_address(club) else ""


class WebPages:
    """Served from memory, so that an upgrade on disk changes nothing under a running server."""

    def __init__(self, folder: Path | None = None) -> None:
        folder = folder or Path(str(files("topboard_clients") / "web"))
        paths = sorted(path for path in folder.rglob("*") if path.is_file())
        self._files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
        self.version = hashlib.sha256(repr(self._files).encode()).hexdigest()[:12]
        for name, body in list(self._files.items()):
            if name.endswith(".html"):
                self._files[name] = _ASSET.sub(rb'\1="/v/%s/\2"' % self.version.encode(), body)
            elif name.endswith(".json"):  # as a module too, since older browsers cannot import JSON
                self._files[f"{name}.js"] = b"export default " + body

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await send({"type": "websocket.close"})
            return
        path = scope["path"].strip("/") or "index"
        if scope["method"] in ("GET", "HEAD"):
            response = await self._titled(path, Request(scope)) or _compressed(self._response(path), scope)
        else:
            response = PlainTextResponse("Method Not Allowed", 405)
        for name, value in _HEADERS.items():
            response.headers.setdefault(name, value)
        response.headers["Content-Security-Policy"] = _policy(path, Headers(scope=scope))
        await response(scope, receive, send)

    async def _titled(self, path: str, request: Request) -> Response | None:
        """The page of an event or a club, with its name in it. It is not compressed, since `_packed` never forgets."""
        tournament, club = request.query_params.get("t", "") if path == "player" else "", _club_at(path)
        if not (tournament or club):
            return None
        language: Language = "nb" if _NORWEGIAN.match(request.headers.get("accept-language", "")) else "en"
        preview = await link_preview(request.app.state.services, tournament, club, language)
        if preview is None:
            return None
        page = self._files["player.html" if tournament else "index.html"].replace(_PLAIN_TITLE, preview.tags().encode())
        return Response(page, headers={"Vary": "Accept-Language"}, media_type=_TYPES[".html"])

    def _response(self, path: str) -> Response:
        if path == "version":
            return PlainTextResponse(self.version)
        if versioned := _VERSIONED.fullmatch(path):
            version, name = versioned.groups()
            if version == self.version:
                return self._file(name, _FOR_GOOD)
            if name == "table/main.js":  # the browser kept an old page, but not its scripts
                return Response("location.reload();", media_type=_TYPES[".js"])
            return PlainTextResponse("Not Found", 404)
        if _club_at(path):
            path = "index"
        return self._file(path if "." in path else f"{path}.html", _FOR_A_YEAR if path == "table" else "no-cache")

    def _file(self, name: str, caching: str) -> Response:
        if name not in self._files:
            return PlainTextResponse("Not Found", 404)
        media_type = _TYPES.get(PurePosixPath(name).suffix) or mimetypes.guess_type(name)[0]
        return Response(self._files[name], headers={"Cache-Control": caching}, media_type=media_type)
