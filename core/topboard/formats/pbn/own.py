"""Reading the PBN that Topboard writes, in which every form of event has its results in score tables."""

import re
from collections.abc import Sequence
from itertools import zip_longest

from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.formats.limits import checked
from topboard.formats.own.read import Notes
from topboard.formats.pbn.games import Game, Pbn
from topboard.formats.pbn.outcomes import NOT_PLAYED, Outcomes, board_of
from topboard.formats.pbn.tables import TableRow
from topboard.formats.plain import day_of, split_names
from topboard.formats.text import lines_of
from topboard.model.entrant import Entrant, Player
from topboard.model.rules import Form

NOTE = "%Topboard "
BYE = "Bye"  # Ruter's word for a board that gives the pair its own average
SEAT_COLUMNS = {
    "pairs": ("PairId_NS", "PairId_EW"),
    "teams": ("TeamId_NS", "TeamId_EW"),
    "individual": ("PlayerId_North", "PlayerId_South", "PlayerId_East", "PlayerId_West"),
}


def id_column(form: Form) -> str:
    return SEAT_COLUMNS[form][0].partition("_")[0]


def players_of(names: str, members: Sequence[str]) -> tuple[Player, ...]:
    named = split_names(names)
    given = members[: max((place for place, member in enumerate(members, start=1) if member), default=0)]
    return tuple(Player(name=name, member=member) for name, member in zip_longest(named, given, fillvalue=""))


def notes_in(text: str) -> Notes | None:
    lines = enumerate(lines_of(text) if NOTE in text else (), start=1)
    found = [(number, line.lstrip().removeprefix(NOTE)) for number, line in lines if line.lstrip().startswith(NOTE)]
    return Notes(found) if found else None


def read_own_pbn(pbn: Pbn, notes: Notes) -> EventFile:
    if not pbn.games:
        raise InputError("there are no results in it: it has no PBN game")
    first, form = pbn.games[0], notes.heading.form
    day = day_of(first.get("Date"))
    event = EventFile(first.get("Event").strip(), form, notes.rules, day.isoformat() if day else "", first.get("Site"))
    entrants: dict[str, Entrant] = {}
    for row in (row for game in pbn.games for row in game.table("TotalScoreTable")):
        entrant = _entrant(row, form)
        if entrants.setdefault(entrant.id, entrant) != entrant:
            raise row.error(f"number {entrant.id} is listed twice")
    event.entrants = list(entrants.values())
    outcomes = Outcomes()
    for game in pbn.games:
        for row in (row for row in game.table("ScoreTable") if row.get("Score_NS") != BYE):
            seats, board = tuple(row.get(column) for column in SEAT_COLUMNS[form]), board_of(game)
            ns, ew = seats[: len(seats) // 2], seats[len(seats) // 2 :]
            event.rows.append(Row(board, ns, ew, outcomes.of(row, game), session=session_of(game), line=row.line))
    # Sit-outs and lost boards are listed for other programs. The notes have them in full.
    event.rows = [row for row in event.rows if row.outcome != NOT_PLAYED]
    event.notes += outcomes.notes(own=True)
    return event


def session_of(game: Game) -> int:
    text = game.get("Session") or "1"
    if not re.fullmatch(r"[1-9][0-9]{0,2}", text) or int(text) > 500:
        raise InputError(f"line {game.tags['session'].line}: {text[:20]!r} is not a session's number")
    return int(text)


def _entrant(row: TableRow, form: Form) -> Entrant:
    members = [row.get(f"MemberID{n}") or row.get("MemberID") * (n == 1) for n in range(1, 13)]
    entrant = Entrant(
        id=row.get(id_column(form)),
        players=players_of(row.get("Names") or row.get("Roster") or row.get("Name"), members),
        team=row.get("TeamName"),
        club=row.get("Club"),
        field=row.get("Field") or None,
    )
    return checked(entrant, row.line)
