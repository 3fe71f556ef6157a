"""Teams results in PBN, which come in three layouts."""

from topboard.formats.event_file import EventFile
from topboard.formats.pbn.conventions import not_applied, scoring_of
from topboard.formats.pbn.games import Pbn
from topboard.formats.pbn.match_tables import read_team_tables
from topboard.formats.pbn.match_totals import read_match_totals
from topboard.formats.pbn.team_games import read_team_games
from topboard.model.rules import Rules

_BOARD_A_MATCH = {"bam", "pab", "mp", "matchpoints", "board-a-match", "point-a-board"}
_IMPS = {"imp", "imps", "teams", "vp"}


def holds_teams(pbn: Pbn) -> bool:
    rooms = {game.get("Room").lower() for game in pbn.games}
    by_table = bool(pbn.first("HomeTeam")) or rooms >= {"open", "closed"}
    pairs = pbn.has_column("ScoreTable", "PairId_NS") and not (pbn.first("HomeTeam") and pbn.first("Room"))
    return _has_totals(pbn) or _has_tables(pbn) or (by_table and not pairs)


def read_pbn_teams(pbn: Pbn, match_boards: int | None = None) -> EventFile:
    """`match_boards` is the length of a match, for a file that has totals alone."""
    first, scoring = pbn.games[0], next(iter(scoring_of(pbn)), "imp")
    rules = Rules(method="board_a_match" if scoring in _BOARD_A_MATCH else "imps", monrad_lag=0)
    event = EventFile(first.get("Event"), "teams", rules, first.get("Date").replace(".", "-"), first.get("Site"))
    if scoring not in _BOARD_A_MATCH | _IMPS:
        event.notes.append(f"The file does not say how {scoring[:30]!r} is scored, so IMPs are assumed.")
    event.notes += not_applied(pbn)
    if _has_totals(pbn):
        read_match_totals(pbn, event, match_boards)
    elif _has_tables(pbn):
        read_team_tables(pbn, event, match_boards)
    else:
        read_team_games(pbn, event)
    return event


def _has_totals(pbn: Pbn) -> bool:
    return pbn.has_column("ScoreTable", "TeamId_Home")


def _has_tables(pbn: Pbn) -> bool:
    return pbn.has_column("ScoreTable", "TeamId_NS") or pbn.has_column("MatchTable", "TeamId_Home")
