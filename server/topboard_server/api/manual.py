"""The manual, below `/manual/`, so that it can be read in a hall with no internet.

Its addresses are the names of the Markdown files, so the links between them hold both here and in a checkout.
"""

import os
from functools import cache
from html import escape
from pathlib import Path

from starlette.responses import HTMLResponse, RedirectResponse, Response
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

_INSTALLED = Path(__file__).parents[1] / "docs"  # where the wheel has it
FOLDER = _INSTALLED if _INSTALLED.is_dir() else Path(__file__).parents[3] / "docs"

_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; style-src 'self'; img-src 'self'; frame-ancestors 'none'",
    "Cache-Control": "no-cache",
}
_LINKS = {
    "en": {"Guide": "guide/README.md", "Reference": "reference/README.md", "Norsk": "guide/nb/README.md"},
    "nb": {"Veiledning": "guide/nb/README.md", "Oppslagsverk": "reference/README.md", "English": "guide/README.md"},
}
_PAGE = """<!doctype html>
<html lang="{language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title} · Topboard</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/ui/base.css">
<link rel="stylesheet" href="/ui/manual.css">
</head>
<body>
<header class="bar"><b>Topboard</b><nav class="row">{links}</nav></header>
<main class="manual">{body}</main>
</body>
</html>
"""


@cache
def page_of(path: Path) -> str:
    from markdown_it import MarkdownIt  # most servers are never asked for the manual
    from mdit_py_plugins.anchors import anchors_plugin

    text, language = path.read_text("utf-8"), "nb" if path.parent.name == "nb" else "en"
    body = MarkdownIt("js-default").use(anchors_plugin, max_level=4).render(text)
    body = body.replace("<th></th>", "<td></td>")  # a screen reader would announce a heading with no words
    for wide in ("table", "pre"):  # they may scroll sideways, which a keyboard can do only with the focus on them
        body = body.replace(f"<{wide}>", f'<{wide} tabindex="0">')
    links = "".join(f'<a href="/manual/{to}">{name}</a>' for name, to in _LINKS[language].items())
    return _PAGE.format(language=language, title=escape(text.partition("\n")[0].lstrip("# ")), links=links, body=body)


class Manual(StaticFiles):
    def __init__(self) -> None:
        super().__init__(directory=FOLDER)

    async def get_response(self, path: str, scope: Scope) -> Response:
        if path == ".":
            return RedirectResponse("/manual/guide/README.md")
        return await super().get_response(path, scope)

    def file_response(
        self, full_path: str | os.PathLike[str], stat_result: os.stat_result, scope: Scope, status_code: int = 200
    ) -> Response:
        if Path(full_path).suffix == ".md":
            return HTMLResponse(page_of(Path(full_path)), headers=_HEADERS)
        return super().file_response(full_path, stat_result, scope, status_code)
