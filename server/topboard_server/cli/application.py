"""The table of subcommands. Typer builds a parser for each one that it is given, so it gets only the one named."""

from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

import typer

from topboard import __version__

# Each is a function of that name, in this module of `commands`. The order is that of `--help`.
_MODULES = {
    "start": "start",
    "backup": "backup",
    "restore": "backup",
    "bridgemate": "bridgemate",
    "convert": "convert",
    "export": "convert",
    "open": "convert",
    "deals": "deals",
    "demo": "demo",
    "draw": "draw",
    "entries": "entries",
    "members": "entries",
    "movement": "movement",
    "advise": "movement",
    "rank": "rank",
    "repair": "repair",
    "replay": "replay",
    "review": "review",
    "scale": "scale",
    "score": "score",
    "series": "series",
    "serve": "serve",
    "worker": "serve",
    "shuffle": "shuffle",
    "site": "site",
}


def application(arguments: Sequence[str] = ()) -> typer.Typer:
    """With the subcommand that `arguments` begin with; or else with all, for help and for suggestions."""
    app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(topboard)
    for name in arguments[:1] if arguments and arguments[0] in _MODULES else _MODULES:
        app.command()(getattr(import_module(f"topboard_server.cli.commands.{_MODULES[name]}"), name))
    return app


def topboard(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Live scoring for duplicate bridge."""
    if version:
        print(__version__)
        raise typer.Exit
