"""The manual as it is served: every link leads somewhere, and the guide names buttons that exist."""

import json
import re
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urljoin

import httpx
import pytest

from topboard_server.api.manual import FOLDER

ROOT = Path(__file__).parents[3]
STRINGS = ROOT / "clients" / "topboard_clients" / "web" / "strings"
GUIDES = {"en": FOLDER / "guide", "nb": FOLDER / "guide" / "nb"}


@pytest.fixture
async def http(server):
    async with httpx.AsyncClient(base_url=server.url, trust_env=False) as client:
        yield client


def strings_of(language):
    return json.loads((STRINGS / f"{language}.json").read_bytes())


async def test_the_links_from_the_directors_page_reach_every_page_and_picture(http):
    waiting = [strings_of(language)["desk.guide.address"] for language in GUIDES]
    texts, links = {}, set()
    while waiting:
        if (path := waiting.pop()) not in texts:
            reply = await http.get(path)
            assert reply.status_code == 200, path
            texts[path] = reply.text if path.endswith(".md") else ""
            for link in re.findall(r'(?:href|src)="(?!https?:)([^"]+)"', texts[path]):
                target, _, heading = urljoin(path, unquote(link)).partition("#")
                links.add((path, target, heading))
                waiting.append(target)
    assert [link for link in links if link[2] and f'id="{link[2]}"' not in texts[link[1]]] == []
    there = {f"/manual/{path.relative_to(FOLDER)}" for path in FOLDER.glob("[gr]*/**/*.*")}
    assert len(there) > 60
    assert there - texts.keys() == set()


async def test_the_manual_opens_at_the_guide_and_serves_nothing_beside_itself(http):
    assert "<title>The director&#x27;s guide" in (await http.get("/manual/", follow_redirects=True)).text
    assert '<html lang="nb">' in (await http.get("/manual/guide/nb/README.md")).text
    for path in ("/manual/none.md", "/manual/%2e%2e/README.md", "/manual/guide/%00.md"):
        assert (await http.get(path)).status_code == 404


@pytest.mark.parametrize("language", GUIDES)
def test_what_the_guide_puts_in_bold_is_on_the_screen(language):
    worded = (text for text in strings_of(language).values() if re.search(r"\w\w", re.sub(r"\{\w+\}", "", text)))
    on_screen = [".+".join(map(re.escape, re.split(r"\{\w+\}", text))) for text in worded]
    pattern = re.compile("|".join(on_screen))
    bold = [
        (page.name, " ".join(unescape(words).split()))
        for page in GUIDES[language].glob("*.md")
        for words in re.findall(r"\*\*(.+?)\*\*", page.read_text("utf-8"), re.DOTALL)
    ]
    assert len(bold) > 100
    assert [each for each in bold if not pattern.fullmatch(each[1])] == []


def test_the_guide_has_the_same_pages_and_pictures_in_both_languages():
    english, norwegian = (
        {page.name: re.findall(r"images/[\w-]+\.png", page.read_text("utf-8")) for page in folder.glob("*.md")}
        for folder in GUIDES.values()
    )
    assert english == norwegian


def test_the_readmes_links_lead_somewhere_and_no_page_installs_a_strangers_package():
    for page in (ROOT / "README.md", ROOT / "CONTRIBUTING.md"):
        links = re.findall(r'(?:\]\(|src=")([^#)"]+)', page.read_text("utf-8"))
        assert [link for link in links if not (ROOT / link).exists()] == []
    pages = [*ROOT.glob("*.md"), *FOLDER.rglob("*.md"), *STRINGS.glob("*.json"), *ROOT.glob("server/**/*.py")]
    assert [page for page in pages if re.search(r"""install \\?["']?topboard""", page.read_text("utf-8"))] == []
