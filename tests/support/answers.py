"""Asking a server what a release was asked, and comparing the answers. Whatever has been added since is passed over."""

import asyncio
import re
from xml.etree import ElementTree

from tests.support.live import bearer
from topboard import __version__

# These only tell a page that it should ask again. What they count is not promised.
COUNTERS = ("/pages/edition", "/pages/director/revision")


async def with_pages(store):
    """Wait until a worker has written every tournament's pages."""
    for tournament in await store.tournaments():
        await store.request_worker(tournament)
        async with asyncio.timeout(60):
            while not await store.page_names(tournament):
                await asyncio.sleep(0.02)


async def answer_to(http, request):
    """`request` is a method, a path, a key and a body."""
    method, path, key, body = request
    reply = await http.request(method, path, headers=bearer(key), content=body and body.encode())
    kind = reply.headers["content-type"]
    return {"status": reply.status_code, "type": kind, "file": reply.headers.get("content-disposition")} | (
        {} if method == "HEAD" or path.endswith(COUNTERS) else content_of(reply, kind)
    )


def content_of(reply, kind):
    if kind == "application/json":
        return {"json": reply.json()}
    text = reply.text.replace(__version__, "VERSION")
    if kind == "application/xml":
        return {"lines": [*xml_lines(ElementTree.fromstring(text), ""), *re.findall(r"<\?topboard .*?\?>", text)]}
    return {} if kind.startswith("text/html") else {"lines": text.splitlines()}  # a web page is for people


def xml_lines(element, above):
    path = f"{above}/{element.tag}"
    yield f"{path} {element.attrib or ''} {(element.text or '').strip()}"
    for child in element:
        yield from xml_lines(child, path)


def differences(then, now, path=""):
    if path == ".lines":
        later = iter(now)
        yield from [f"lacks the line {line}" for line in then if line not in later][:1]
    elif isinstance(then, dict) and isinstance(now, dict):
        for name, value in then.items():
            yield from differences(value, now[name], f"{path}.{name}") if name in now else [f"{path}.{name} is gone"]
    elif isinstance(then, list) and isinstance(now, list) and len(then) == len(now):
        for place, both in enumerate(zip(then, now, strict=True)):
            yield from differences(*both, f"{path}[{place}]")
    elif then != now or isinstance(then, bool) != isinstance(now, bool):
        yield f"{path} was {then!r:.200} and is {now!r:.200}"
