"""HTML in which text stays text: whatever is not already markup is escaped."""

from collections.abc import Iterable
from html import escape

from topboard.files.plain import one_line


class Markup(str):
    __slots__ = ()


Content = str | int | None | Iterable["Content"]


def h(tag: str, *children: Content, **attributes: str) -> Markup:
    """`tag` may carry classes, as in `td.number`."""
    name, *classes = tag.split(".")
    named = {"class": " ".join(classes), **attributes}
    opening = name + "".join(f' {key.replace("_", "-")}="{escape(value)}"' for key, value in named.items() if value)
    return Markup(f"<{opening}>{joined(children)}</{name}>" + ("\n" if name in ("tr", "article", "section") else ""))


def joined(content: Content) -> Markup:
    if isinstance(content, Markup):
        return content
    if content is None:
        return Markup()
    if isinstance(content, str | int):
        return Markup(escape(one_line(str(content), strip=False), quote=False))
    return Markup("".join(map(joined, content)))


def table(headings: Iterable[str], rows: Iterable[Iterable[Content]]) -> Markup:
    """A column whose heading ends in `>` is set to the right."""
    columns = [(".n" if heading.endswith(">") else "", heading.removesuffix(">")) for heading in headings]
    head = h("tr", (h(f"th{kind}", heading, scope="col") for kind, heading in columns))
    body = (h("tr", (h(f"td{kind}", cell) for (kind, _), cell in zip(columns, row, strict=True))) for row in rows)
    return h("div.scroll", h("table", h("thead", head), h("tbody", body)))
