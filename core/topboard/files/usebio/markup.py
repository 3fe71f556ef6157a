"""Writing XML in which text stays text."""

from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape, quoteattr

from topboard.files.plain import one_line

Xml = Iterable[str]  # lines


def leaves(**texts: str | int | None) -> Xml:
    """An element for each that has any text."""
    shown = ((tag, one_line(str(text))) for tag, text in texts.items() if text is not None)
    return [f"<{tag}>{escape(text)}</{tag}>" for tag, text in shown if text]


def branch(tag: str, *content: Xml, **attributes: str | int) -> Iterator[str]:
    yield f"<{tag}{''.join(f' {name}={quoteattr(one_line(str(text)))}' for name, text in attributes.items())}>"
    yield from (f"  {line}" for part in content for line in part)
    yield f"</{tag}>"
