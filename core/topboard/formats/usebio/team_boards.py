"""The boards of one teams match. A line's DIRECTION is that of the match's TEAM."""

from collections.abc import Mapping
from dataclasses import replace

from topboard.formats.event_file import Row
from topboard.formats.usebio.awards import Entry
from topboard.formats.usebio.conventions import teams_of_eight
from topboard.formats.usebio.layout import board_number
from topboard.formats.usebio.matches import Match
from topboard.formats.usebio.traveller import UNSAID_AWARD, outcome_of
from topboard.formats.usebio.tree import Element
from topboard.model.result import Artificial, Outcome, Result
from topboard.model.rules import Rules
from topboard.scoring.teams.boards import score_boards
from topboard.scoring.teams.fixtures import Deal

Pairs = dict[tuple[str, str], tuple[int, ...] | None]  # by team and PAIR_NUMBER: the players' places in its list
Boards = dict[int, list[Entry]]

_PAIR_TAGS = ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER")
_AVERAGE = Outcome(ns_award=Artificial(), ew_award=Artificial())


def lines_of(match: Match, pairs: Pairs, doubts: list[str]) -> Boards:
    boards: Boards = {}
    for board in match.element.all("BOARD"):
        for line in board.all("TRAVELLER_LINE"):
            number = board_number(board)
            row = match.row(number, home_north=_home_sits_north(line, match, pairs))
            ns, ew = (
                pairs.get((side[0], line.get(tag))) for side, tag in zip((row.ns, row.ew), _PAIR_TAGS, strict=True)
            )
            row = replace(row, outcome=outcome_of(line, number, doubts), ns_players=ns, ew_players=ew, line=line.line)
            boards.setdefault(number, []).append(Entry(row, line))
    return boards


def with_two_tables(match: Match, boards: Boards, notes: list[str]) -> Boards:
    """A table that the file leaves out has no result. Teams that sat the same way at both get average."""
    elements = {board_number(board): board for board in match.element.all("BOARD")}
    whole: Boards = {}
    for number in match.boards:
        lines = boards.get(number, [])
        north = [entry for entry in lines if entry.row.ns == (match.home,)]
        east = [entry for entry in lines if entry.row.ns != (match.home,)]
        if len(north) == len(east) > 1:
            raise teams_of_eight(lines[2].element)
        if len(twice := max(north, east, key=len)) > 1:
            first, second = (entry.element for entry in twice[:2])
            if len(lines) > 2 or any(first.get(tag) and first.get(tag) == second.get(tag) for tag in _PAIR_TAGS):
                raise second.error(f"this table has a result on board {number} on line {first.line} too")
            notes.append(f"The teams sat the same way at both tables, so the board on line {first.line} has no swing.")
            other_way = replace(match.row(number, home_north=not north), outcome=_AVERAGE, line=second.line)
            north, east = ([twice[0]], [Entry(other_way, second)])[:: 1 if north else -1]
        element = elements.get(number, match.element)
        absent = (
            Entry(replace(match.row(number, home_north=way), line=element.line), element) for way in (True, False)
        )
        whole[number] = [(given or [blank])[0] for given, blank in zip((north, east), absent, strict=True)]
    return whole


def printed_points(board: Element, rules: Rules) -> tuple[float, float] | None:
    """Home's and away's: IMPs, or board-a-match points above a tie."""
    if rules.method != "board_a_match":
        imps = board.number("IMPS")
        return None if imps is None else (imps, -imps)
    ours, theirs, win = board.number("TEAM_POINTS"), board.number("OPPOSING_TEAM_POINTS"), rules.matches.board_win
    if ours is None or ours == theirs == 0:
        return None
    return ours - win / 2, (win - ours if theirs is None else theirs) - win / 2


def read_awards(matches: Mapping[Match, Boards], rules: Rules) -> None:
    """Where a table has no score, and the board's points are not what its lines give, those points are an award."""
    awards: list[tuple[Match, list[Entry], tuple[float, float]]] = []
    agreeing = 0  # a file whose points do not follow from its scores has no awards in them either
    for match, boards in matches.items():
        values = _values(match, boards, rules)
        for board in match.element.all("BOARD"):
            if (printed := printed_points(board, rules)) is None:
                continue
            lines, worth = boards[board_number(board)], values[board_number(board)]
            agrees = _agrees(printed, worth, rules)
            if all(entry.is_scored for entry in lines):
                agreeing += bool(worth and worth[0]) * (1 if agrees else -1)
            elif not agrees or any(entry.row.outcome == UNSAID_AWARD for entry in lines):
                awards.append((match, [entry for entry in lines if not entry.is_scored], printed))
    step = rules.matches.board_win / 10 if rules.method == "board_a_match" else rules.average_plus_imps
    for match, lines, printed in awards if agreeing >= 0 else ():
        home, away = (Artificial(percent=50 + 10 * each / step) if each else Artificial() for each in printed)
        for entry in lines:
            ns, ew = (home, away) if entry.row.ns == (match.home,) else (away, home)
            entry.award(ns, ew, in_imps=rules.method == "imps")


def _agrees(printed: tuple[float, float], worth: tuple[float, float] | None, rules: Rules) -> bool:
    """IMPS is one figure, so where both teams gain or lose it may be the home team's own, or the net."""
    if rules.method == "board_a_match":
        return worth is not None and all(abs(a - b) < 0.011 for a, b in zip(printed, worth, strict=True))
    home, away = worth or (0, 0)
    return any(abs(printed[0] - each) < 0.011 for each in (home, home - away if home * away > 0 else home))


def _values(match: Match, boards: Boards, rules: Rules) -> dict[int, tuple[float, float] | None]:
    played = {
        Deal(match.session, number): [_result(entry.row, entry.row.outcome) for entry in lines if entry.row.outcome]
        for number, lines in boards.items()
    }
    return {board.deal.board: board.values for board in score_boards(played, match.sides, rules)}


def _result(row: Row, outcome: Outcome) -> Result:
    return Result(
        round=1, table="1", board=row.board, ns=row.ns, ew=row.ew, outcome=outcome, version="-", by="director", at=0
    )


def _home_sits_north(line: Element, match: Match, pairs: Pairs) -> bool:
    if match.away is None:
        raise line.error("this match has a result but no OPPOSING_TEAM")
    direction = line.get("DIRECTION").upper().replace("/", "").replace("-", "")
    if direction in ("NS", "EW"):
        return direction == "NS"
    owners = [team for team in match.sides if (team, line.get("NS_PAIR_NUMBER")) in pairs]
    if direction or len(owners) != 1:
        raise line.error(f"DIRECTION should say whether team {match.home} sat NS or EW", "DIRECTION")
    return owners == [match.home]
