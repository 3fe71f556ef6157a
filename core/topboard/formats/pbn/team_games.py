"""Teams as RealBridge writes them: one game for each table and board."""

import re
from dataclasses import replace

from topboard.bridge.board import SEATS
from topboard.errors import InputError
from topboard.formats.event_file import EventFile, Row
from topboard.formats.pbn.results import award_of
from topboard.formats.pbn.rosters import Rosters
from topboard.formats.pbn.syntax import Game, Pbn
from topboard.model.entrant import Entrant, Player
from topboard.model.result import Artificial, Average, Outcome, completed

_MARK = r"(NS|EW) (\S+)"
_GRADES: dict[float, Average] = {3: "average_plus", 0: "average", -3: "average_minus"}


def read_team_games(pbn: Pbn, event: EventFile) -> None:
    matches: dict[tuple[str, frozenset[str]], list[Game]] = {}
    for game in pbn.games:
        teams = frozenset((game.get("HomeTeam"), game.get("VisitTeam")))
        if len(teams - {""}) == 2:
            matches.setdefault((game.get("Round"), teams), []).append(game)
        elif game.get("Score"):
            raise InputError(f"line {game.line}: this game has a score, but not two teams")
    if not matches:
        raise InputError("there are no results in it: no game names two teams")
    rosters = Rosters()
    for number, games in enumerate(matches.values(), start=1):
        rows: dict[tuple[int, str], Row] = {}
        for game, swapped in zip(games, _swapped(games), strict=True):
            try:
                row = _row(game, rosters, str(number), swapped=swapped)
                if rows.setdefault((row.board, row.ns[0]), row) is not row:
                    raise InputError(f"{row.ns[0]} has already sat North-South against {row.ew[0]} on this board")
            except InputError as error:
                raise InputError(f"line {game.line}: {error}") from None
        event.rows += [*rows.values(), *_lost_tables(event, rows)]
        if not any(row.outcome and row.outcome.status == "played" for row in rows.values()):
            teams_named = f"{games[0].get('HomeTeam')} against {games[0].get('VisitTeam')}"
            event.notes.append(f"{teams_named} has no board played, and counts as a draw.")
    event.entrants = rosters.entrants()


def _swapped(games: list[Game]) -> list[bool]:
    """RealBridge calls North-South the home team at both tables. In plain PBN it is East-West in the closed room."""
    one_home = len({game.get("HomeTeam") for game in games}) == 1
    if any(game.get("Room") for game in games):
        return [one_home and game.get("Room").lower() == "closed" for game in games]
    return [one_home and game.get("Table") != games[0].get("Table") for game in games]


def _row(game: Game, rosters: Rosters, match: str, *, swapped: bool) -> Row:
    board = _whole(game, "Board")
    if not board:
        raise InputError("this game has no board number")
    ns, ew = (game.get(tag) for tag in (("VisitTeam", "HomeTeam") if swapped else ("HomeTeam", "VisitTeam")))
    for team in (ns, ew):
        rosters.add(Entrant(id=team[:64], team=team))
    ns, ew = ns[:64], ew[:64]
    outcome = completed(_outcome(game), board)
    return Row(
        board,
        (ns,),
        (ew,),
        outcome,
        _whole(game, "Round") or None,
        _whole(game, "Table") or None,
        match=match,
        line=game.line,
        ns_players=rosters.pair(ns, [_player(game.get(seat)) for seat in ("North", "South")]),
        ew_players=rosters.pair(ew, [_player(game.get(seat)) for seat in ("East", "West")]),
    )


def _outcome(game: Game) -> Outcome:
    contract, declarer, text = game.get("Contract"), game.get("Declarer").upper(), game.get("Score")
    tricks = _whole(game, "Result")
    if text.lstrip("+-").isdigit() and (declarer in SEATS or not text.strip("+-0")):  # plain PBN gives declarer's
        text = f"{'EW' if declarer in ('E', 'W') else 'NS'} {text}"
    if not re.fullmatch(rf"({_MARK}( {_MARK})?)?", text):
        raise InputError(f"{text[:30]!r} is not a score")
    marks = dict(re.findall(_MARK, text))
    ns, ew = award_of(marks.get("NS", ""), 1), award_of(marks.get("EW", ""), -1)
    if ns and ew and (ns != ew or isinstance(ns, Artificial)):
        return Outcome(ns_award=ns, ew_award=ew)
    score = ns or ew
    if isinstance(score, Artificial):
        raise InputError("one side has an average and the other has no score")
    if not score and tricks is None:  # a board that was never reached is written as passed out, with no score
        return _awarded(game.get("ScoreIMP"))
    return Outcome(
        contract=contract or None,
        declarer=declarer if declarer in SEATS else None,
        tricks=tricks,
        score=score.scores[0].score if score else None,
    )


def _awarded(imps: str) -> Outcome:
    """IMPs on a board with no score can only be the director's award."""
    given = {side: float(value) for side, value in re.findall(r"(NS|EW) ([+-]?[0-9]{1,4}(?:\.[0-9]{1,6})?)", imps)}
    if not any(given.values()):
        return Outcome(status="not_played")
    ns, ew = given.get("NS", -given.get("EW", 0)), given.get("EW", -given.get("NS", 0))
    if ns not in _GRADES or ew not in _GRADES:
        raise InputError(f"this game has no score, and its award of {imps[:30]!r} IMPs is no average, plus or minus")
    return Outcome(ns_award=Artificial(grade=_GRADES[ns]), ew_award=Artificial(grade=_GRADES[ew]))


def _lost_tables(event: EventFile, rows: dict[tuple[int, str], Row]) -> list[Row]:
    """The other table of each board that has only one."""
    tables = {row.ns: row for row in rows.values()}
    lost = []
    for row in rows.values():
        if (row.board, row.ew[0]) not in rows:
            other = tables.get(row.ew) or Row(row.board, row.ew, row.ns, None, row.round, match=row.match)
            lost.append(replace(other, board=row.board, outcome=Outcome(status="not_played")))
            event.notes.append(f"Board {row.board} of {row.ns[0]} against {row.ew[0]} has one table, and is left out.")
    return lost


def _player(text: str) -> Player:
    name, _, member = text.partition("#")
    return Player(name=name.strip(), member=member.strip())


def _whole(game: Game, tag: str) -> int | None:
    """None for what is no number: tables and rounds may have names."""
    return int(game.get(tag)) if re.fullmatch(r"[0-9]{1,4}", game.get(tag)) else None
