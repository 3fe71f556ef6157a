"""What a chat app reads in a link, and which pages another site may frame."""

from html.parser import HTMLParser
from importlib.resources import files

from tests.conftest import KEY
from tests.support.club import club_api
from topboard.store.interface import StoreError
from topboard.tournament.event.settings import CreateTournament

NAME = 'Ås "Cup" </title><script>\\1 & co'


class Head(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.said = {}
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if tag == "meta" and "content" in named and named.get("name") != "viewport":
            self.said[named.get("property") or named["name"]] = named["content"]

    def handle_data(self, text):
        if self.lasttag == "title" and text.strip():
            self.said["title"] = text


async def head(api, path, **headers):
    reply = await api.http.get(path, headers=headers)
    assert (reply.status_code, reply.headers["cache-control"]) == (200, "no-cache")
    assert reply.headers["content-security-policy"].endswith("frame-ancestors 'none'")
    return Head(reply.text).said


async def test_an_events_link_names_it_until_it_is_deleted(server, monkeypatch, no_faults):
    async with club_api(server.url, KEY) as club, club_api(server.url) as public:
        event = await club.play([CreateTournament(name=NAME, date="2026-03-04", club="Ås <BK>")])
        await public.until(f"/tournaments/{event}/pages/event", bool)
        link, about = f"/player?t={event}", "Ås <BK> · 2026-03-04 · Bridge results: ranking, scorecards and boards"
        tags = {"title": NAME, "og:title": NAME, "description": about, "og:description": about, "og:type": "website"}
        assert await head(public, f"{link}&fbclid=1") == tags
        assert "stilling" in (await head(public, link, **{"Accept-Language": "nb-NO,en"}))["description"]

        plain = {"title": "Topboard"}
        for unknown in ("", "none", "%00", "%ff%7B", "x" * 5000, f"other--{event}"):
            assert await head(public, f"/player?t={unknown}") == plain
        assert (await public.http.get(f"/table?t={event}")).content == (await public.http.get("/table")).content

        async def down(*_):
            raise StoreError("down")

        with monkeypatch.context() as patch:
            patch.setattr(server.store, "read_pages", down)
            assert await head(public, link) == plain
        await club.do("file_event", event=event, deleted=True)
        assert await head(public, link) == plain


async def test_a_clubs_link_names_it(server):
    async with club_api(server.url, KEY) as club:
        await club.post("/clubs", {"id": "aas", "name": NAME})
        titles = [(await head(club, path))["title"] for path in ("/c/aas", "/c/aas/", "/c/none", "/")]
        assert titles == [NAME, NAME, "Topboard", "Topboard"]
        version = (await club.get("settings"))["version"]
        await club.do("change_settings", version=version, name="First club")
        assert (await head(club, "/"))["og:title"] == "First club"


async def test_only_the_embed_and_the_overlay_may_be_framed(server):
    pages = [each.name for each in (files("topboard_clients") / "web").iterdir() if each.name.endswith(".html")]
    async with club_api(server.url) as public:
        version = (await public.http.get("/version")).text
        for page in pages:
            for path in (f"/{page}", f"/{page.removesuffix('.html')}", f"/v/{version}/{page}"):
                policy = (await public.http.get(path)).headers["content-security-policy"]
                assert "script-src 'self'" in policy
                assert ("frame-ancestors" in policy) == (page not in ("embed.html", "overlay.html")), path
