"""Reading a results file. Its format is told by its content, whatever it is called."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, MatchLengthError
from topboard.formats.limits import check_rows, note_replays
from topboard.formats.pbn.deals import deals_of
from topboard.formats.pbn.own import notes_in, read_own_pbn, session_of
from topboard.formats.pbn.published import figures_in_pbn
from topboard.formats.pbn.results import read_pbn_results
from topboard.formats.pbn.syntax import Pbn, parse_pbn
from topboard.formats.pbn.teams import holds_teams, read_pbn_teams
from topboard.formats.plain import day_of
from topboard.formats.published import Figure
from topboard.formats.signatures import is_access, refuse_other_formats
from topboard.formats.text import EncodingError, check_size, decode_text

_XML = re.compile(rb"[\s\0\xef\xbb\xbf\xfe\xff]*<")  # after a byte order mark, if any


@dataclass(frozen=True, slots=True)
class ResultsRead:
    event: EventFile
    totals: list[Figure]  # each entrant's published total and percentage
    figures: Callable[[], Iterable[Figure]]  # all that is published, which takes longer to gather


def read_results(data: bytes, name: str, match_boards: int | None = None, encoding: str | None = None) -> EventFile:
    """`name` is only for messages. `match_boards` is the length of a teams match, where the file does not say.

    `encoding` names the character set, in place of what the file declares.
    """
    return read_with_figures(data, name, match_boards, encoding).event


def read_with_figures(data: bytes, name: str, match_boards: int | None, encoding: str | None) -> ResultsRead:
    if match_boards is not None and not 1 <= match_boards <= 200:
        raise InputError(f"A match has from 1 to 200 boards, not {match_boards}.")
    try:
        refuse_other_formats(data)
        check_size(data)
        read = _read(data, match_boards, encoding)
        check_rows(read.event)
        note_replays(read.event)
    except InputError as error:
        cause = re.sub(r"(?s)^(.{200}).{10,}(.{150})$", r"\1…\2", str(error))  # it may quote a huge value
        kind = type(error) if isinstance(error, MatchLengthError | EncodingError) else InputError
        raise kind(f"{name}: {cause}") from None
    read.event.source = name
    return read


def _read(data: bytes, match_boards: int | None, encoding: str | None) -> ResultsRead:
    """A reader is imported only for a file of its format: each is many modules, and has a library of its own."""
    if is_access(data):
        from topboard.formats.bws.database import read_tables
        from topboard.formats.bws.event import event_in

        return ResultsRead(event_in(read_tables(data, encoding)), [], list)
    if _XML.match(data):
        from topboard.formats.usebio.read import read_usebio

        event, figures = read_usebio(data, encoding)
        return ResultsRead(event, _totals_among(figures), lambda: figures)
    if not (text := decode_text(data, encoding)).strip():
        raise InputError("the file is empty")
    pbn = parse_pbn(text)
    event = _pbn_event(pbn, text, match_boards)
    with_totals = replace(pbn, games=[game for game in pbn.games if game.get("TotalScoreTable")])
    return ResultsRead(event, _totals_among(figures_in_pbn(with_totals)), lambda: figures_in_pbn(pbn))


def _totals_among(figures: Iterable[Figure]) -> list[Figure]:
    return [figure for figure in figures if figure.kind in ("total", "percent") and figure.printed]


def _pbn_event(pbn: Pbn, text: str, match_boards: int | None) -> EventFile:
    notes = notes_in(text)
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
