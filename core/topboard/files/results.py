"""Reading a results file, whatever its format."""

from topboard.errors import InputError
from topboard.files.event_file import EventFile
from topboard.files.pbn.results import read_pbn_results
from topboard.files.pbn.teams import holds_teams, read_pbn_teams
from topboard.files.text import decode_text


def read_results(data: bytes, name: str, match_boards: int | None = None) -> EventFile:
    """`name` is only for messages. `match_boards` is the length of a teams match, where the file does not say."""
    try:
        text = decode_text(data)
        return read_pbn_teams(text, match_boards) if holds_teams(text) else read_pbn_results(text)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
