"""PBN's lines as tags and their sections, with no regard to what they mean."""

import re
from collections.abc import Iterator

from topboard.errors import InputError
from topboard.formats.pbn.games import TAGS_READ, Pbn, Tag, games_of
from topboard.formats.pbn.tables import unescaped
from topboard.formats.text import lines_of

__all__ = ["Pbn", "parse_pbn"]

MAX_LINE = 50_000  # characters
_TAG_LINES = 4  # a line for each of a tag's tokens
_BLANK = " \t\v\ufeff"  # files that are joined keep their byte order marks

# No pattern here starts again after failing far along a line, so time goes by the file's length alone.
_TAG = re.compile(r'\[([^"\[\]]{1,255}+)"((?:[^\\]|\\.|\\(?="\s*\]$))*?)"\s*\]\s*')
_UNQUOTED_TAG = re.compile(r'\[\s*+(\w++)\s++([^"\[\]]*+)\]\s*')
_NAME = re.compile(r"\[\s*+([^\W\d]\w*)")
_META = re.compile(r'%\s*<META\s+name=(\w+)\s+content="(.{0,1000})">')
_STRING_OR_COMMENT = re.compile(r'"(?:[^"\\]|\\.?)*+"?|[;{]')


def parse_pbn(text: str) -> Pbn:
    meta: dict[str, str] = {}
    paragraphs: list[list[Tag]] = []
    after_empty_line = True
    for number, line in _tags_joined(_lines(text, meta)):
        if line.lstrip().startswith("[") or line.endswith('"]'):
            if after_empty_line:
                paragraphs.append([])
            paragraphs[-1] += _tags_on(line.lstrip(), number)
            after_empty_line = False
        elif not line:
            after_empty_line = True
        elif paragraphs:
            paragraphs[-1][-1].section.append((number, line))
    return Pbn(meta, games_of(paragraphs))


def _lines(text: str, meta: dict[str, str]) -> Iterator[tuple[int, str]]:
    """Without comments. A line keeps its indentation, which a table's widths count on."""
    comment_from = 0  # the line of an open {
    for number, raw in enumerate(lines_of(text.rstrip("\x1a\0")), start=1):
        if raw.lstrip(_BLANK).startswith("%") and not comment_from:
            if found := _META.match(raw):
                meta[found[1]] = found[2]
            continue
        if len(raw) > MAX_LINE:
            raise InputError(f"line {number}: a line of PBN has at most {MAX_LINE:,} characters")
        if not comment_from and raw.strip(_BLANK).strip() in ("", "<PBN>", "</PBN>"):
            yield number, ""
            continue
        line, in_comment = _without_comments(raw.lstrip("\ufeff"), bool(comment_from))
        comment_from = (comment_from or number) if in_comment else 0
        if line.strip():
            yield number, line.rstrip()
    if comment_from:
        raise InputError(f"line {comment_from}: a comment opened with {{ is never closed")


def _tags_joined(lines: Iterator[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A tag may span several lines."""
    for number, line in lines:
        parts = [line]
        while line.lstrip().startswith("[") and "]" not in parts[-1]:
            parts.append(next(lines, (0, "["))[1].strip())
            if parts[-1].startswith("[") or len(parts) > _TAG_LINES:
                raise _malformed(number)
        yield number, " ".join(parts)


def _tags_on(line: str, number: int) -> list[Tag]:
    tags: list[Tag] = []
    position = 0
    while not position or line.startswith("[", position):
        found = _TAG.match(line, position) or _UNQUOTED_TAG.match(line, position)
        if not found:
            name = _NAME.match(line, position)
            if not name or name[1].lower() in TAGS_READ or not line.endswith("]"):
                raise _malformed(number)
            return [*tags, Tag(name[1].lower(), "", number)]
        tags.append(Tag("".join(found[1].lower().split()), unescaped(found[2]), number))
        position = found.end()
    if line[position:]:
        tags[-1].section.append((number, line[position:]))
    return tags


def _malformed(number: int) -> InputError:
    return InputError(f'line {number}: a tag is written [Name "value"]')


def _without_comments(line: str, in_comment: bool) -> tuple[str, bool]:
    kept = ""
    while True:
        if in_comment:
            _, closed, line = line.partition("}")
            if not closed:
                return kept, True
        start = next((found for found in _STRING_OR_COMMENT.finditer(line) if found[0] in (";", "{")), None)
        if start is None or start[0] == ";":
            return kept + line[: start and start.start()], False
        kept, line, in_comment = kept + line[: start.start()], line[start.end() :], True
