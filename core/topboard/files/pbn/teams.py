"""Teams results in PBN, which come in two layouts."""

import re

from topboard.files.event_file import EventFile
from topboard.files.pbn.match_totals import read_match_totals
from topboard.files.pbn.syntax import parse_pbn
from topboard.files.pbn.team_games import read_team_games
from topboard.model.rules import Rules

_TOTALS = re.compile(r'\[\s*ScoreTable\s*"[^"\n]*TeamId_Home', re.IGNORECASE)
_GAMES = re.compile(r'\[\s*HomeTeam\s*"[^"?]', re.IGNORECASE)


def holds_teams(text: str) -> bool:
    return bool(_TOTALS.search(text) or _GAMES.search(text))


def read_pbn_teams(text: str, match_boards: int | None = None) -> EventFile:
    """`match_boards` is the length of a match, for a file that has totals alone."""
    pbn = parse_pbn(text)
    tags = {name: next((game.get(name) for game in pbn.games), "") for name in ("Event", "Date", "Site", "Scoring")}
    rules = Rules(method="board_a_match" if tags["Scoring"].upper() == "BAM" else "imps", monrad_lag=0)
    event = EventFile(tags["Event"], "teams", rules, date=tags["Date"].replace(".", "-"), club=tags["Site"])
    if _TOTALS.search(text):
        read_match_totals(pbn, event, match_boards)
    else:
        read_team_games(pbn, event)
    return event
