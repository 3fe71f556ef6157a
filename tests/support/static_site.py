"""Reading a static site as a stranger would."""

import re
from html.parser import HTMLParser
from posixpath import dirname, join, normpath


class Page(HTMLParser):
    """`rows` holds the cells of each table's rows, by the id of the section that they are in."""

    def __init__(self, content):
        super().__init__()
        self.ids, self.links, self.tags, self.text, self.rows = [], [], set(), "", {}
        self._section, self._cell, self._in_head = "", None, False
        self.feed(content.decode())

    def handle_starttag(self, tag, attrs):
        given = dict(attrs)
        self.tags.add(tag)
        self.ids += filter(None, [given.get("id")])
        self.links += (given[name] for name in ("href", "src") if name in given)
        if tag == "section":
            self._section = given.get("id")
        elif tag in ("thead", "tbody"):
            self._in_head = tag == "thead"
        elif tag == "tr":
            self._row = []
        elif tag == "td":
            self._cell = ""

    def handle_endtag(self, tag):
        if tag == "td":
            self._row.append(" ".join(self._cell.split()))
            self._cell = None
        elif tag == "tr" and self._row and not self._in_head:
            self.rows.setdefault(self._section, []).append(self._row)

    def handle_data(self, data):
        self.text += data
        if self._cell is not None:
            self._cell += data


def files_in(folder):
    """Topboard's own list too."""
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def pages_in(folder):
    return {path: content for path, content in files_in(folder).items() if not path.startswith(".topboard/")}


def holding(files, pattern):
    return sorted(path for path, content in files.items() if re.search(pattern, path + content.decode()))


def check_links(files):
    """Every link stays in the site and leads somewhere, and every file can be reached from the front page."""
    pages = {path: Page(content) for path, content in files.items()}
    reached, waiting = {"index.html"}, ["index.html"]
    while waiting:
        page = pages[path := waiting.pop()]
        assert len(set(page.ids)) == len(page.ids), path
        assert not page.tags & {"script", "img", "iframe"}, path
        for link in page.links:
            file, _, anchor = link.partition("#")
            target = normpath(join(dirname(path), file)) if file else path
            assert target in pages, (path, link)
            assert not anchor or anchor in pages[target].ids, (path, link)
            waiting += {target} - reached
            reached.add(target)
    assert reached == pages.keys()
