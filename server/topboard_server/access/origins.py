"""Where a request comes from: its sender's address and key, and the site whose page sent it."""

import ipaddress
import os
from urllib.parse import unquote, urlsplit

from starlette.requests import HTTPConnection

from topboard.errors import RefusalError

ORIGINS_VARIABLE = "TOPBOARD_ORIGINS"


def address_of(connection: HTTPConnection) -> str:
    """uvicorn has already put in what a trusted proxy forwarded. One IPv6 subscriber has a whole /64."""
    host = connection.client.host[:64] if connection.client else ""
    try:
        address = ipaddress.IPv6Address(host) if ":" in host else None
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False)) if address else host


def bearer_key(connection: HTTPConnection) -> str:
    return unquote(connection.headers.get("authorization", "").removeprefix("Bearer "))


def check_origin(connection: HTTPConnection) -> None:
    """Refuse another site's page. Only browsers send `Origin`, and no page can forge the headers that are read here."""
    headers = connection.headers
    origin = headers.get("origin")
    if origin is None or headers.get("sec-fetch-site") == "same-origin":
        return
    hosts = [headers.get("host", ""), *headers.get("x-forwarded-host", "").split(",")]
    allowed = {each.rstrip("/") for each in os.environ.get(ORIGINS_VARIABLE, "").lower().replace(",", " ").split()}
    if not (any(_is_host(origin, host.strip()) for host in hosts) or allowed & {origin.lower(), "*"}):
        raise RefusalError("bad_origin", f"Pages of another site may not do this, unless {ORIGINS_VARIABLE} lists it.")


def _is_host(origin: str, host: str) -> bool:
    """A proxy may pass on the host's name without its port."""
    try:
        page, server = urlsplit(origin), urlsplit(f"//{host}")
        port = page.port or {"http": 80, "https": 443}.get(page.scheme)
        return bool(page.hostname) and page.hostname == server.hostname and server.port in (None, port)
    except ValueError:
        return False
