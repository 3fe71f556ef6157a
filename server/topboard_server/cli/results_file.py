"""Loading the results file that a command was given."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from topboard_server.cli.output import note

if TYPE_CHECKING:
    from topboard.files.event_file import EventFile

ResultsFile = Annotated[Path, typer.Argument(metavar="FILE", help="A results file.")]


def load_event(path: Path) -> "EventFile":
    from topboard.files.results import read_results

    event = read_results(path.read_bytes(), str(path))
    for assumed in event.notes:
        note(assumed)
    return event
