"""PBN's games, tags and tables, with no regard to what they mean."""

import re
from dataclasses import dataclass, field

from topboard.errors import InputError
from topboard.files.text import lines_of

_TAG = re.compile(r'\[\s*(\w+)\s*"((?:[^\\]|\\.)*?)"\s*\]')
_CELL = re.compile(r'"((?:[^"\\]|\\.)*)"|(\S+)')
_META = re.compile(r'%\s*<META\s+name=(\w+)\s+content="(.*)">')
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.)*"|[;{]')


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
        return "" if tag is None or tag.value == "?" else tag.value

    def table(self, name: str) -> list[TableRow]:
        """Rows by their header, since the set, order and widths of columns vary."""
        tag = self.tags.get(name.lower())
        if tag is None:
            return []
        columns = [column.partition("\\")[0].strip(" +-").lower() for column in tag.value.split(";")]
        rows = []
        for line, text in tag.section:
            cells = [bare or _unescaped(quoted) for quoted, bare in _CELL.findall(text)]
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
    in_comment = False
    after_blank = True
    for number, raw in enumerate(lines_of(text), start=1):
        if raw.startswith("%") and not in_comment:
            if meta := _META.match(raw):
                pbn.meta[meta[1]] = meta[2]
            continue
        after_blank |= not in_comment and not raw.strip()
        line, in_comment = _without_comments(raw, in_comment)
        if line.startswith("["):
            found = _TAG.findall(line)
            if not found:
                raise InputError(f'line {number}: a tag is written [Name "value"]')
            for name, value in found:
                tag = _add_tag(pbn, name.lower(), Tag(_unescaped(value), number), after_blank)
                after_blank = False
        elif line and tag is not None:
            tag.section.append((number, line))
    if in_comment:
        raise InputError("a comment opened with { is never closed")
    return pbn


def _add_tag(pbn: Pbn, name: str, tag: Tag, after_blank: bool) -> Tag:
    """An empty line parts games; so does a repeated tag, where the empty line has been lost."""
    tags = pbn.games[-1].tags if pbn.games else None
    if (
        tags is None
        or (after_blank and name in ("event", "board") and "board" in tags)
        or (name in tags and name != "note")
    ):
        pbn.games.append(Game(tag.line))
    if tag.value == "#":
        earlier = next((game.tags[name] for game in reversed(pbn.games) if name in game.tags), None)
        tag.value = earlier.value if earlier else ""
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
