"""XML as elements that know their lines. Nothing is ever fetched or expanded."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any
from xml.parsers.expat import ErrorString

from defusedxml.ElementTree import DefusedXMLParser, ParseError

from topboard.errors import InputError
from topboard.formats.text import decode_text

MAX_DEPTH = 32
MAX_ELEMENTS = 2_000_000
TARGET = "topboard"  # of the processing instructions that carry what USEBIO has no element for

_PERCENTAGES = ("PERCENTAGE", "HANDICAP")  # may be written with the sign
_NUMBER = re.compile(r"[+-]?([0-9]{1,6}([.,][0-9]{0,20})?|[.,][0-9]{1,20})")
_BLANK_START = re.compile(rb"\A(\s+)(<\?xml\s[^>]{0,200}>)")  # XML allows blank lines only after its declaration


@dataclass(slots=True, eq=False)
class Element:
    tag: str  # in capitals, as are the names of attributes
    line: int = 0
    attributes: dict[str, str] = field(default_factory=dict)
    text: str = ""
    children: list["Element"] = field(default_factory=list)
    instructions: list[tuple[int, str]] = field(default_factory=list)  # Topboard's own, with their lines

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def one(self, tag: str) -> "Element | None":
        """A child that may be given only once, or twice to the same effect."""
        found = self.all(tag)
        for other in found[1:]:
            if other.text != found[0].text:
                raise other.error(f"{tag} is given twice, as {found[0].text[:20]!r} and {other.text[:20]!r}")
        return found[0] if found else None

    def get(self, tag: str) -> str:
        """The text of a child, or else of an attribute."""
        child = self.one(tag)
        return child.text if child else self.attributes.get(tag, "").strip()

    def whole(self, tag: str, lowest: int, highest: int) -> int | None:
        text = self.get(tag)
        if text and not (re.fullmatch(r"[0-9]{1,9}", text) and lowest <= int(text) <= highest):
            raise self.error(f"{tag} should be a whole number from {lowest} to {highest}, not {text[:20]!r}", tag)
        return int(text) if text else None

    def amount(self, tag: str) -> float:
        number = self.number(tag)
        if number is None and (text := self.get(tag)):
            raise self.error(f"{tag} should be a number, not {text[:20]!r}", tag)
        return number or 0.0

    def number(self, tag: str) -> float | None:
        """None if it is missing, or is no number."""
        text = self.get(tag).replace("−", "-")
        text = text.removesuffix("%").strip() if tag in _PERCENTAGES else text
        return float(text.replace(",", ".")) if _NUMBER.fullmatch(text) else None

    def line_of(self, tag: str) -> int:
        """That of the named child, if there is one."""
        return (self.all(tag) or [self])[0].line

    def below(self, tag: str) -> Iterator["Element"]:
        for child in self.children:
            if child.tag == tag:
                yield child
            yield from child.below(tag)

    def error(self, cause: str, tag: str = "") -> InputError:
        return InputError(f"line {self.line_of(tag)}: {cause}")


def parse_xml(data: bytes, encoding: str | None = None) -> Element:
    """Unless the user names an encoding, the parser reads it from the file's own declaration."""
    if encoding:  # the parser knows fewer character sets than Python
        data, encoding = decode_text(data, encoding).encode(errors="replace"), "utf-8"
    data = _BLANK_START.sub(rb"\2\1", data.rstrip(b"\x1a"), count=1)  # DOS programs end a file with Ctrl-Z
    builder = _Builder()
    parser: Any = DefusedXMLParser(target=builder, encoding=encoding or None)  # type: ignore[arg-type, unused-ignore]
    builder.expat = parser.parser
    builder.expat.StartDoctypeDeclHandler = builder.check_doctype
    try:
        parser.feed(data)
        parser.close()
    except ParseError as error:
        inside = f", inside the {builder.open[-1].tag} of line {builder.open[-1].line}" if builder.open[1:] else ""
        raise InputError(f"line {error.position[0]}: the XML is broken: {ErrorString(error.code)}{inside}") from None
    except InputError:
        raise
    except (LookupError, ValueError):
        raise InputError("line 1: the XML declares an encoding that cannot be read; save it as UTF-8") from None
    return builder.open[0].children[0]


class _Builder:
    def __init__(self) -> None:
        self.expat: Any = None
        self.open = [Element("")]
        self._texts: list[list[str]] = [[]]
        self._count = 0

    def check_doctype(self, name: str, system: str | None, public: str | None, has_declarations: bool) -> None:
        if has_declarations:
            raise self._error("the DOCTYPE declares things of its own, such as entities, which Topboard never expands")

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._count += 1
        if len(self.open) > MAX_DEPTH:
            raise self._error(f"elements are nested more than {MAX_DEPTH} deep")
        if self._count > MAX_ELEMENTS:
            raise self._error(f"the file has more than {MAX_ELEMENTS:,} elements")
        named = {name.upper(): value for name, value in attributes.items()}
        element = Element(tag.rpartition("}")[2].upper(), self.expat.CurrentLineNumber, named)
        self.open[-1].children.append(element)
        self.open.append(element)
        self._texts.append([])

    def data(self, text: str) -> None:
        self._texts[-1].append(text)

    def pi(self, target: str, text: str) -> None:
        if target == TARGET:
            self.open[-1].instructions.append((self.expat.CurrentLineNumber, text))

    def end(self, tag: str) -> None:
        self.open.pop().text = "".join(self._texts.pop()).strip()

    def close(self) -> None:
        """The parser calls it; the tree is complete already."""

    def _error(self, cause: str) -> InputError:
        return InputError(f"line {self.expat.CurrentLineNumber}: {cause}")
