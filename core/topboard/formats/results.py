"""Reading a results file. Its format is told by its content, whatever it is called."""

import re

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, MatchLengthError
from topboard.formats.limits import check_rows, note_replays
from topboard.formats.pbn.deals import deals_of
from topboard.formats.pbn.own import notes_in, read_own_pbn, session_of
from topboard.formats.pbn.published import figures_in_pbn
from topboard.formats.pbn.results import read_pbn_results
from topboard.formats.pbn.syntax import parse_pbn
from topboard.formats.pbn.teams import holds_teams, read_pbn_teams
from topboard.formats.plain import day_of
from topboard.formats.published import Figure
from topboard.formats.text import check_size, decode_text
from topboard.formats.usebio.read import read_usebio

_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")  # after a byte order mark, if any


def read_results(data: bytes, name: str, match_boards: int | None = None) -> EventFile:
    """`name` is only for messages. `match_boards` is the length of a teams match, where the file does not say."""
    if match_boards is not None and not 1 <= match_boards <= 200:
        raise InputError(f"A match has from 1 to 200 boards, not {match_boards}.")
    try:
        if data.startswith((b"PK\x03\x04", b"%PDF", b"\x1f\x8b", b"\xd0\xcf\x11\xe0")):
            raise InputError("this is an archive or a document, not the text of a PBN or USEBIO file")
        check_size(data)
        event = read_usebio(data)[0] if _XML.match(data) else _read_pbn(decode_text(data), match_boards)
        check_rows(event)
        note_replays(event)
    except InputError as error:
        cause = re.sub(r"(?s)^(.{200}).{10,}(.{150})$", r"\1…\2", str(error))  # it may quote a huge value
        kind = MatchLengthError if isinstance(error, MatchLengthError) else InputError
        raise kind(f"{name}: {cause}") from None
    event.source = name
    return event


def published_in(data: bytes) -> list[Figure]:
    """The numbers that a file publishes, which `read_results` has taken."""
    return read_usebio(data)[1] if _XML.match(data) else list(figures_in_pbn(parse_pbn(decode_text(data))))


def _read_pbn(text: str, match_boards: int | None) -> EventFile:
    if not text.strip():
        raise InputError("the file is empty")
    pbn, notes = parse_pbn(text), notes_in(text)
    if notes:
        event = read_own_pbn(pbn, notes)
    else:
        event = read_pbn_teams(pbn, match_boards) if holds_teams(pbn) else read_pbn_results(pbn)
    day = day_of(pbn.games[0].get("Date"))
    event.date = day.isoformat() if day else "" if "?" in event.date else event.date
    with event.unless_faulty_deals():
        event.deals = deals_of(pbn, session_of(pbn.games[0]) if notes else 1).deals
    if notes:
        notes.restore(event)
    return event
