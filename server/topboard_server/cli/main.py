"""The entry point. A mistake in the input gives a message and exit status 2, never a traceback."""

import atexit
import gc
import io
import os
import sys

from topboard.errors import InputError


def main() -> None:
    _tune_process()
    from topboard_server.cli.application import application  # the libraries must load after the tuning

    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", line_buffering=True)  # names come in any script
    try:
        application(sys.argv[1:])(prog_name="topboard")
    except InputError as error:
        print(f"topboard: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:
        print(f"topboard: {f'{error.filename}: {error.strerror}' if error.filename else error}", file=sys.stderr)
        sys.exit(2)


def _tune_process() -> None:
    """For the command only: a program that imports Topboard keeps its own settings."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # or numpy starts a spinning thread for each core
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "1")  # looking for them reads every installed package's metadata
    # Imports make many objects and little garbage. `loop.run` sets a lower threshold for commands that last.
    gc.set_threshold(500_000)
    atexit.register(gc.freeze)  # spares the last collections, of memory that is about to be given back
