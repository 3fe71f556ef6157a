"""PBN's games, tags and tables, with no regard to what they mean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from topboard.errors import InputError
from topboard.formats.text import lines_of

MAX_LINE = 50_000  # characters
_BLANK = " \t\ufeff"  # files that are joined keep their byte order marks

# No pattern here starts again after failing far along a line, so time goes by the file's length alone.
_TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^\\]|\\.|\\(?="\s*\]$))*?)"\s*\]\s*')
_CELL = re.compile(r'"((?:[^"\\]|\\.?)*+)("?)|(\S+)')
_META = re.compile(r'%\s*<META\s+name=(\w+)\s+content="(.{0,1000})">')
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[;{]')


@dataclass(frozen=True, slots=True)
class TableRow:
    line: int
    cells: dict[str, str]  # by column name in lower case; empty cells are left out

    def get(self, column: str) -> str:
        return self.cells.get(column.lower(), "")

    def error(self, cause: str) -> InputError:
        return InputError(f"line {self.line}: {cause}")


@dataclass(slots=True)
class Tag:
    value: str
    line: int
    section: list[tuple[int, str]] = field(default_factory=list)  # the lines that follow it


@dataclass(slots=True)
class Game:
    line: int
    tags: dict[str, Tag] = field(default_factory=dict)  # by name in lower case

    def get(self, name: str) -> str:
        tag = self.tags.get(name.lower())
        return "" if tag is None or tag.value == "?" else tag.value.strip()

    def columns(self, name: str) -> list[str]:
        """Of a table, in lower case."""
        return [column.partition("\\")[0].strip(" +-").lower() for column in self.get(name).split(";")]

    def table(self, name: str) -> list[TableRow]:
        """Rows by their header, since the set, order and widths of columns vary."""
        tag, columns = self.tags.get(name.lower()), self.columns(name)
        if tag is None:
            return []
        if len(set(columns)) < len(columns):
            raise InputError(f"line {tag.line}: {name} has two columns with one name")
        rows = []
        for line, text in tag.section:
            found = _CELL.findall(text)
            if not all(closed or bare for _, closed, bare in found):
                raise InputError(f"line {line}: a quotation mark is never closed")
            cells = [bare or _unescaped(quoted) for quoted, _, bare in found]
            if len(cells) != len(columns):
                raise InputError(f"line {line}: {name} has {len(columns)} columns, but this row has {len(cells)}")
            named = zip(columns, cells, strict=True)
            rows.append(TableRow(line, {column: cell for column, cell in named if cell not in ("-", "?", "")}))
        return rows


@dataclass(slots=True)
class Pbn:
    meta: dict[str, str] = field(default_factory=dict)  # from Ruter's and Magic Contest's header
    games: list[Game] = field(default_factory=list)


def parse_pbn(text: str) -> Pbn:
    pbn = Pbn()
    tag: Tag | None = None
    latest: dict[str, str] = {}  # each tag's last value, which # repeats
    comment_from = 0  # the line of an open {
    after_blank = True
    for number, raw in enumerate(lines_of(text.rstrip("\x1a\0")), start=1):
        if raw.lstrip(_BLANK).startswith("%") and not comment_from:
            if meta := _META.match(raw):
                pbn.meta[meta[1]] = meta[2]
            continue
        if len(raw) > MAX_LINE:
            raise InputError(f"line {number}: a line of PBN has at most {MAX_LINE:,} characters")
        after_blank |= not comment_from and not raw.strip()
        line, in_comment = _without_comments(raw.lstrip(_BLANK), bool(comment_from))
        comment_from = (comment_from or number) if in_comment else 0
        if line.startswith("[") or line.endswith('"]'):
            for name, value in _tags_on(line, number):
                latest[name] = latest.get(name, "") if value == "#" else value
                tag = _add_tag(pbn, name, Tag(latest[name], number), after_blank)
                after_blank = False
        elif line and tag is not None:
            tag.section.append((number, line))
    if comment_from:
        raise InputError(f"line {comment_from}: a comment opened with {{ is never closed")
    return pbn


def _tags_on(line: str, number: int) -> Iterator[tuple[str, str]]:
    position = 0
    while not position or line.startswith("[", position):
        found = _TAG.match(line, position)
        if not found:
            raise InputError(f'line {number}: a tag is written [Name "value"]')
        yield found[1].lower(), _unescaped(found[2])
        position = found.end()


def _add_tag(pbn: Pbn, name: str, tag: Tag, after_blank: bool) -> Tag:
    """An empty line parts games; so does a repeated tag, where the empty line has been lost."""
    tags = pbn.games[-1].tags if pbn.games else None
    if (
        tags is None
        or (after_blank and name in ("event", "board") and "board" in tags)
        or (name in tags and name != "note")
    ):
        pbn.games.append(Game(tag.line))
    pbn.games[-1].tags[name] = tag
    return tag


def _without_comments(line: str, in_comment: bool) -> tuple[str, bool]:
    kept = ""
    while True:
        if in_comment:
            _, closed, line = line.partition("}")
            if not closed:
                return kept.strip(), True
        start = next((found for found in _STRING_OR_COMMENT.finditer(line) if found[0] in (";", "{")), None)
        if start is None or start[0] == ";":
            return (kept + line[: start and start.start()]).strip(), False
        kept, line, in_comment = kept + line[: start.start()], line[start.end() :], True


def _unescaped(text: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", text)
