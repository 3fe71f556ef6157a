"""Teams results in PBN, which come in two layouts."""

from topboard.formats.event_file import EventFile
from topboard.formats.pbn.match_totals import read_match_totals
from topboard.formats.pbn.syntax import Pbn
from topboard.formats.pbn.team_games import read_team_games
from topboard.model.rules import Rules


def holds_teams(pbn: Pbn) -> bool:
    return _has_totals(pbn) or any(game.get("HomeTeam") for game in pbn.games)


def read_pbn_teams(pbn: Pbn, match_boards: int | None = None) -> EventFile:
    """`match_boards` is the length of a match, for a file that has totals alone."""
    tags = {name: next((game.get(name) for game in pbn.games), "") for name in ("Event", "Date", "Site", "Scoring")}
    rules = Rules(method="board_a_match" if tags["Scoring"].upper() == "BAM" else "imps", monrad_lag=0)
    event = EventFile(tags["Event"], "teams", rules, date=tags["Date"].replace(".", "-"), club=tags["Site"])
    if _has_totals(pbn):
        read_match_totals(pbn, event, match_boards)
    else:
        read_team_games(pbn, event)
    return event


def _has_totals(pbn: Pbn) -> bool:
    return any("teamid_home" in game.get("ScoreTable").lower() for game in pbn.games)
