"""Building XML elements from texts that may be missing."""

from collections.abc import Iterable
from xml.etree.ElementTree import Element

from topboard.formats.plain import one_line

Xml = Iterable[Element]


def leaf(tag: str, text: str) -> Element:
    element = Element(tag)
    element.text = text
    return element


def leaves(**texts: str | int | None) -> Xml:
    """An element for each that has any text."""
    shown = ((tag, one_line(str(text))) for tag, text in texts.items() if text is not None)
    return [leaf(tag, text) for tag, text in shown if text]


def branch(tag: str, *content: Xml, **attributes: str | int) -> list[Element]:
    element = Element(tag, {name: one_line(str(text)) for name, text in attributes.items()})
    element.extend([child for part in content for child in part])
    return [element]
