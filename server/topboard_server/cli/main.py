"""The entry point. A mistake in the input gives a message and exit status 2, never a traceback."""

import io
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from topboard import __version__
from topboard.errors import InputError
from topboard_server.cli.commands import (
    backup,
    bridgemate,
    convert,
    deals,
    demo,
    draw,
    entries,
    movement,
    rank,
    repair,
    replay,
    review,
    scale,
    score,
    series,
    serve,
    shuffle,
    site,
)

_COMMANDS: tuple[Callable[..., None], ...] = (
    backup.backup,
    backup.restore,
    bridgemate.bridgemate,
    convert.convert,
    convert.export,
    convert.open,
    deals.deals,
    demo.demo,
    draw.draw,
    entries.entries,
    entries.members,
    movement.movement,
    movement.advise,
    rank.rank,
    repair.repair,
    replay.replay,
    review.review,
    scale.scale,
    score.score,
    series.series,
    serve.serve,
    serve.worker,
    shuffle.shuffle,
    site.site,
)

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
for command in _COMMANDS:
    app.command()(command)


@app.callback(invoke_without_command=True)
def topboard(version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False) -> None:
    """Live scoring for duplicate bridge."""
    if version:
        print(__version__)
        raise typer.Exit


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)  # names come in any script
    try:
        app(prog_name="topboard")
    except InputError as error:
        print(f"topboard: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"topboard: {f'{error.filename}: {error.strerror}' if error.filename else error}", file=sys.stderr)
        sys.exit(2)
