"""The two calls of Bridgewebs' API that Topboard uses."""

import asyncio
import os
from collections.abc import Mapping
from datetime import date
from urllib.parse import urlencode

import httpx

from topboard.errors import InputError
from topboard_server.bridgewebs.answers import BridgewebsError, BridgewebsTrouble, events_in, is_success, refusal_in
from topboard_server.bridgewebs.records import Account

URL_VARIABLE = "TOPBOARD_BRIDGEWEBS_URL"
LIST_TIMEOUT_S, UPLOAD_TIMEOUT_S = 10.0, 120.0
MAX_ANSWER_BYTES = 1_000_000
_REAL_URL = "https://www.bridgewebs.com/cgi-bin/bwx/api.cgi"
# A compressed answer could unpack to far more than the limit.
_HEADERS = {"Content-Type": "application/x-www-form-urlencoded", "Accept-Encoding": "identity"}


def service_url() -> httpx.URL:
    try:
        url = httpx.URL(os.environ.get(URL_VARIABLE) or _REAL_URL)
    except httpx.InvalidURL:
        url = httpx.URL()
    if url.scheme not in ("http", "https") or not url.host:
        raise InputError(f"{URL_VARIABLE} must be an address that begins with https:// or http://.")
    return url


async def calendar_of(account: Account, day: date) -> dict[str, str]:
    """The titles of the day's events, by id."""
    fields = {"type": "download", "transfer": "events", "date": day.isoformat().replace("-", ""), "format": "json"}
    answer = await _post(account, fields, LIST_TIMEOUT_S)
    if (events := events_in(answer)) is None:
        raise BridgewebsError(refusal_in(answer, account.password))
    return events


async def send_files(account: Account, files: Mapping[str, str], calendar_id: str) -> None:
    place = {"event_id": calendar_id} if calendar_id else {}
    answer = await _post(account, {"type": "upload", **place, **files}, UPLOAD_TIMEOUT_S)
    if not is_success(answer):
        raise BridgewebsError(refusal_in(answer, account.password))


async def _post(account: Account, fields: Mapping[str, str], timeout_s: float) -> str:
    url = service_url().copy_set_param("club", account.code)
    # Encoding a large event, and reading the certificates, would each hold up the tables.
    body = await asyncio.to_thread(urlencode, {"club": account.code, "password": account.password, **fields})
    http = await asyncio.to_thread(httpx.AsyncClient, timeout=None, follow_redirects=False, trust_env=False)
    try:
        async with asyncio.timeout(timeout_s), http, http.stream("POST", url, content=body, headers=_HEADERS) as reply:
            if reply.is_server_error or reply.status_code in (408, 429):
                raise BridgewebsError(BridgewebsTrouble(cause="server_error"))
            if reply.is_redirect:
                raise BridgewebsError(BridgewebsTrouble(cause="redirect"))
            answer = await _text_of(reply)
    except (httpx.TransportError, TimeoutError):
        raise BridgewebsError(BridgewebsTrouble(cause="unreachable")) from None
    if not reply.is_success:
        raise BridgewebsError(refusal_in(answer, account.password))
    return answer


async def _text_of(reply: httpx.Response) -> str:
    content = bytearray()
    async for chunk in reply.aiter_raw():
        content += chunk
        if len(content) > MAX_ANSWER_BYTES:
            raise BridgewebsError(BridgewebsTrouble(cause="unreadable"))
    return content.decode("utf-8-sig", errors="replace")
