"""Reading a results file, whatever its format."""

from topboard.errors import InputError
from topboard.files.event_file import EventFile
from topboard.files.pbn.results import read_pbn_results
from topboard.files.text import decode_text


def read_results(data: bytes, name: str) -> EventFile:
    """`name` is only for messages."""
    try:
        return read_pbn_results(decode_text(data))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
