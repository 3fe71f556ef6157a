"""Write the manual's page on the command line from the commands' own help. With --check, see that it is current."""

import html
import sys
from pathlib import Path

import typer
from typer.cli import get_docs_for_click

from topboard_server.cli.application import application

PAGE = Path(__file__).resolve().parent.parent / "docs" / "reference" / "command-line.md"
OPENING = """# The command line

This page lists every command with its options, as `topboard COMMAND --help` does.
`scripts/command_line.py` generates it.

With `--json`, standard output holds one JSON document and nothing else. A mistake in the input gives a message
on standard error, and exit status 2. In the Windows zip, the command is `python\\topboard.bat`.
"""
_HELP_OPTION = "* `--help`: Show this message and exit.\n"


def page() -> str:
    group = typer.main.get_group(application())
    commands = group.commands.items()
    rows = [f"| [{name}](#topboard-{name}) | {command.get_short_help_str(200)} |" for name, command in commands]
    sections = [
        get_docs_for_click(obj=command, ctx=typer.Context(command), indent=1, name=name, call_prefix="topboard").strip()
        for name, command in commands
    ]
    text = "\n\n".join([OPENING.strip(), "\n".join(["| Command | Does |", "|---|---|", *rows]), *sections]) + "\n"
    return html.unescape(text.replace(_HELP_OPTION, ""))


if __name__ == "__main__":
    if sys.argv[1:] != ["--check"]:
        PAGE.write_text(page(), "utf-8")
    elif PAGE.read_text("utf-8") != page():
        sys.exit("The manual's command line is out of date. Run: python scripts/command_line.py")
