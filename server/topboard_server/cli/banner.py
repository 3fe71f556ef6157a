"""What a server prints once it is up."""

import io
import os
import sys
from pathlib import Path
from urllib.parse import quote

import segno

from topboard_server.hosting.data_folder import KEY_VARIABLE
from topboard_server.running import Running


def serving_lines(server: Running, folder: Path) -> list[str]:
    return [f"Backups: {folder / 'backups'}", f"Serving: {server.url}", *_for_tablets(server.site.addresses())]


def director_link(url: str, key: str) -> str:
    return f"{url}/director#key={quote(key)}"


def director_line(url: str, key: str) -> str:
    """A key from the environment is left out, since such a server's output often goes to a log."""
    link = director_link(url, key)
    return f"Director: {link.partition('#')[0] if os.environ.get(KEY_VARIABLE) else link}"


def _for_tablets(addresses: list[str]) -> list[str]:
    if not addresses:
        return ["Tablets: none can reach this server. That needs a network, and --host 0.0.0.0."]
    drawn = io.StringIO()
    segno.make_qr(addresses[0]).terminal(drawn, border=2, compact=True)
    # The blocks are the light squares, so on a light terminal the code would come out as its own negative.
    rows = [f"\x1b[97;40m{row}\x1b[0m" if _takes_colour() else row for row in drawn.getvalue().splitlines()]
    return [f"Tablets: {addresses[0]}", *(f"     or: {other}" for other in addresses[1:]), *rows]


def _takes_colour() -> bool:
    return sys.stdout.isatty() and sys.platform != "win32"
