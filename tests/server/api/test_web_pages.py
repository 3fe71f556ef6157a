import re

import httpx

from topboard_server.api.web_pages import WebPages


async def get(pages, path):
    sent = []

    async def send(message):
        sent.append(message)

    await pages({"type": "http", "method": "GET", "path": path}, None, send)
    return sent[0]["status"], dict(sent[0]["headers"])[b"cache-control"].decode(), sent[1]["body"].decode()


async def test_an_upgrade_never_mixes_one_release_with_another(tmp_path):
    (tmp_path / "table.html").write_text('<script src="/keys.js"></script>')
    (tmp_path / "keys.js").write_text("old")
    old = WebPages(tmp_path)
    (tmp_path / "keys.js").write_text("new")
    new = WebPages(tmp_path)
    old_script, new_script = [re.search(r'"(.*)"', (await get(each, "/table"))[2])[1] for each in (old, new)]
    assert await get(old, old_script) == (200, "max-age=31536000, immutable", "old")
    assert (await get(new, new_script))[2] == "new"
    assert (await get(new, old_script))[:2] == (404, "no-cache")
    assert await get(new, "/version") == (200, "no-cache", new.version)


async def test_scripts_are_compressed_only_for_those_who_take_it(tmp_path):
    script = "// the same line again\n" * 200
    (tmp_path / "long.js").write_text(script)
    async with httpx.AsyncClient(transport=httpx.ASGITransport(WebPages(tmp_path)), base_url="http://club.test") as web:
        for accepts, encoding in (("br, gzip", "gzip"), ("gzip;q=0.5", "gzip"), ("gzip;q=0", None), ("identity", None)):
            got = await web.get("/long.js", headers={"Accept-Encoding": accepts})
            assert (got.text, got.headers.get("content-encoding")) == (script, encoding)
            assert got.headers["vary"] == "Accept-Encoding"
            assert (int(got.headers["content-length"]) < len(script)) == bool(encoding)
