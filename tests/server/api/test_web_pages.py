import re

import httpx
import pytest

from topboard_server.api.web_pages import WebPages


async def get(pages, path):
    sent = []

    async def send(message):
        sent.append(message)

    await pages({"type": "http", "method": "GET", "path": path, "headers": []}, None, send)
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


async def connect_sources(folder, headers):
    (folder / "table.html").write_text("")
    async with httpx.AsyncClient(transport=httpx.ASGITransport(WebPages(folder)), base_url="http://club.test") as web:
        got = await web.get("/table", headers=headers)
    assert got.headers["cache-control"].startswith("private"), "one visitor's policy must not be served to another"
    (sources,) = re.findall(r"connect-src ([^;]*)", got.headers["content-security-policy"])
    return sources


@pytest.mark.parametrize("host", ["192.168.1.20:8000", "Club-Laptop.local", "bridge.example.:8443"])
async def test_the_policy_names_the_origin_of_the_socket(tmp_path, host):
    for headers in ({"Host": host}, {"Host": host, "X-Forwarded-Host": host}):
        assert await connect_sources(tmp_path, headers) == f"'self' ws://{host} wss://{host}"


async def test_behind_proxies_the_policy_names_the_host_that_the_browser_asked_for(tmp_path):
    sources = await connect_sources(tmp_path, {"Host": "inner:8000", "X-Forwarded-Host": "club.test, between"})
    assert sources == "'self' ws://inner:8000 wss://inner:8000 ws://club.test wss://club.test"


@pytest.mark.parametrize(
    "host", ["", "*", "*.test", "a:*", "a b", "a; script-src *", "a/b", "a'", "{sockets}", "a\tb", "[::1]:80", b"\xe5"]
)
async def test_a_strange_host_adds_nothing_to_the_policy(tmp_path, host):
    assert await connect_sources(tmp_path, {"Host": host}) == "'self'"
    forwarded = await connect_sources(tmp_path, {"Host": "a", "X-Forwarded-Host": host})
    assert forwarded == "'self' ws://a wss://a"
