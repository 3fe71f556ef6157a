"""The boards of a match. Each team has a value of its own, since a ruling need not balance."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from topboard.bridge.imps import imps
from topboard.model.result import Artificial, Assigned, Result
from topboard.model.rules import Rules
from topboard.scoring.accounts import Basis
from topboard.scoring.precision import rounded
from topboard.scoring.teams.fixtures import Deal

Shares = list[tuple[int, float]]  # a side's own scores, with weights that add up to 1

_STEPS = {"average_plus": 1.0, "average": 0.0, "average_minus": -1.0}


@dataclass(frozen=True, slots=True)
class BoardScore:
    deal: Deal
    results: tuple[Result, ...]
    basis: Basis
    values: tuple[float, float] | None = None  # home's and away's: IMPs, or board-a-match points above a tie


def score_boards(played: Mapping[Deal, Sequence[Result]], teams: Sequence[str], rules: Rules) -> list[BoardScore]:
    boards = [_classified(deal, tuple(results), teams) for deal, results in played.items()]
    columns = [_team_values(boards, team, rules) for team in teams]
    for row, (home, away) in enumerate(zip(*columns, strict=True)):
        if home is None or away is None:
            continue
        values = home, away
        if rules.matches.knockout:  # both teams get the mean of the two results (Law 12C4)
            values = (home - away) / 2, (away - home) / 2
        elif rules.matches.whole_imps and rules.method != "board_a_match":
            values = rounded(home, 0), rounded(away, 0)
        boards[row] = replace(boards[row], values=values)
    return boards


def _classified(deal: Deal, results: tuple[Result, ...], teams: Sequence[str]) -> BoardScore:
    played = [result for result in results if result.outcome.status == "played"]
    awarded = [any(isinstance(_got(result, team), Artificial) for result in played) for team in teams]
    basis: Basis
    if all(awarded):
        basis = "artificial"
    elif len(played) < 2:
        basis = "not_played" if any(result.outcome.status == "not_played" for result in results) else "waiting"
    elif len(played) > 2 or played[0].ns == played[1].ns:
        basis = "same_direction"
    elif played[0].outcome.group != played[1].outcome.group:
        basis = "fouled"
    else:
        basis = "artificial" if any(awarded) else "compared"
    return BoardScore(deal, results, basis)


def _team_values(boards: Sequence[BoardScore], team: str, rules: Rules) -> list[float | None]:
    found = [_team_board(board, team, rules) for board in boards]
    real = [value for value in found if isinstance(value, float)]
    own = sum(real) / len(real) if real and rules.own_average else None
    return [_artificial(value, own, rules) if isinstance(value, list) else value for value in found]


def _team_board(board: BoardScore, team: str, rules: Rules) -> float | list[Artificial] | None:
    """Law 12C1(c): each outcome is converted first, and then weighted."""
    if board.basis in ("waiting", "not_played"):
        return None
    sides = [_got(result, team) for result in board.results if result.outcome.status == "played"]
    if awards := [side for side in sides if isinstance(side, Artificial)]:
        return awards
    if board.basis in ("fouled", "same_direction"):  # no comparison, and so far no ruling on who is at fault
        return [Artificial(grade="average_plus" if board.basis == "fouled" else "average")]
    here, there = (side for side in sides if isinstance(side, list))
    return float(sum(p * q * _converted(a + b, rules) for a, p in here for b, q in there))


def _got(result: Result, team: str) -> Shares | Artificial:
    outcome = result.outcome
    award, sign = (outcome.ns_award, 1) if team in result.ns else (outcome.ew_award, -1)
    if isinstance(award, Assigned):
        whole = sum(share.percent for share in award.scores)
        return [(sign * share.score, share.percent / whole) for share in award.scores]
    return award or [(sign * (outcome.score or 0), 1.0)]


def _converted(net: int, rules: Rules) -> float:
    if rules.method != "board_a_match":
        return imps(net)
    if abs(net) < rules.matches.board_win_margin:
        return 0
    return rules.matches.board_win / (2 if net > 0 else -2)


def _artificial(awards: Sequence[Artificial], own: float | None, rules: Rules) -> float:
    """Law 12C2: 3 IMPs, or a tenth of the board. Like awards at both tables count once; unlike ones offset."""
    steps = [_STEPS[award.grade] if award.percent is None else (award.percent - 50) / 10 for award in awards]
    step = max(0, *steps) + min(0, *steps)
    value = step * (rules.matches.board_win / 10 if rules.method == "board_a_match" else rules.average_plus_imps)
    if own is None or not step or any(award.percent is not None for award in awards):
        return value
    return max(value, own) if step > 0 else min(value, own)
