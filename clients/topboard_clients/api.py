"""Calls to the HTTP API, tried again while the server is away. Every call is safe to repeat."""

import asyncio
import ssl
import time
from functools import cache
from typing import Any
from urllib.parse import quote

import httpx

from topboard.errors import InputError, RefusalError

_TIMEOUT_S = 30


async def call(url: str, key: str, path: str, body: object = None, *, patience_s: float) -> Any:
    """GET `path` below /api/v1, or POST `body` to it: bytes as they are, anything else as JSON."""
    async with client(key) as http:
        return await call_with(http, url, path, body, patience_s=patience_s)


def client(key: str, timeout_s: float = _TIMEOUT_S) -> httpx.AsyncClient:
    headers = {"Authorization": f"Bearer {quote(key)}"} if key else {}
    timeout = httpx.Timeout(_TIMEOUT_S, read=timeout_s)
    return httpx.AsyncClient(headers=headers, timeout=timeout, verify=_ssl_context(), trust_env=False)


@cache
def _ssl_context() -> ssl.SSLContext:
    """Shared, since loading the certificates takes longer than most calls."""
    return httpx.create_ssl_context(trust_env=False)


async def call_with(http: httpx.AsyncClient, url: str, path: str, body: object = None, *, patience_s: float) -> Any:
    """Like `call`, over a `client` that keeps its connection."""
    return _answer(url, await _request(http, url, path, body, patience_s))


async def download(url: str, key: str, path: str, *, patience_s: float, timeout_s: float = _TIMEOUT_S) -> bytes:
    """GET a file from below /api/v1."""
    async with client(key, timeout_s) as http:
        reply = await _request(http, url, path, None, patience_s)
    if "content-disposition" not in reply.headers:
        _answer(url, reply)
        raise InputError(f"{url} does not answer as Topboard would: it sent no file.")
    return reply.content


async def _request(http: httpx.AsyncClient, url: str, path: str, body: object, patience_s: float) -> httpx.Response:
    sent: dict[str, Any] = {"content" if isinstance(body, bytes) else "json": body}
    deadline = time.monotonic() + patience_s
    while True:
        try:
            reply = await http.request("GET" if body is None else "POST", f"{url}/api/v1/{path}", **sent)
            if reply.status_code < 500 and not _is_busy(reply):
                return reply
            trouble = f"status {reply.status_code}"
        except (httpx.UnsupportedProtocol, httpx.InvalidURL):
            raise InputError(f"{url} is not a server's address, such as http://localhost:8080.") from None
        except httpx.TransportError as error:
            trouble = str(error)
        if time.monotonic() > deadline:
            raise ConnectionError(f"{url} does not answer: {trouble}")
        await asyncio.sleep(0.3)


def _is_busy(reply: httpx.Response) -> bool:
    """A wrong key is slowed down with the same status, and waiting does not make it right."""
    return reply.status_code == 429 and not any(f'"{code}"' in reply.text for code in ("bad_key", "unknown_code"))


def _answer(url: str, reply: httpx.Response) -> Any:
    try:
        answer = reply.json()
        if reply.is_error:
            raise RefusalError(answer["code"], answer["reason"], **answer["details"])
    except RefusalError:
        raise
    except (ValueError, KeyError, TypeError):
        raise InputError(f"{url} does not answer as Topboard would (status {reply.status_code}).") from None
    return answer
