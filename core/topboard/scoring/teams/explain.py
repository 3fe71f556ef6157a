"""A match and its arithmetic."""

from collections.abc import Sequence

from topboard.scoring.accounts import MatchAccount, MatchSummary, SegmentAccount, SwingAccount
from topboard.scoring.teams.boards import BoardScore
from topboard.scoring.teams.match import MatchScore


def match_summary(score: MatchScore, points: Sequence[float] | None) -> MatchSummary:
    fixture = score.fixture
    return {
        "match": fixture.label,
        "home": fixture.home,
        "away": fixture.away,
        "rounds": sorted({sitting.round for sitting in fixture.sittings}),
        "tables": list(dict.fromkeys(sitting.table_id for sitting in fixture.sittings if not sitting.sit_out)),
        "length": fixture.length,
        "scored": score.scored,
        "imps": [_tidy(side.imps) for side in score.sides],
        "points": None if points is None else [_tidy(each) for each in points],
        "complete": score.complete and not score.late_play,
        "winner": score.winner,
    }


def match_account(score: MatchScore, points: Sequence[float] | None) -> MatchAccount:
    fixture, scale = score.fixture, score.scale
    return {
        **match_summary(score, points),
        "scale": {"name": scale.name, "half_match": fixture.half, "drawn": scale.drawn, "most": scale.most},
        "margins": [_tidy(side.margin) for side in score.sides],
        "bands": [scale.band(side.margin) if side.source in ("scale", "mismatch") else None for side in score.sides],
        "points_from": [side.source for side in score.sides],
        "ruling": score.ruling,
        "totals": list(score.totals.values()),
        "segments": [_segment(score, number) for number in sorted(set(fixture.segments.values()))],
        "boards": [_board(board, fixture.segments.get(board.deal)) for board in score.boards],
    }


def _segment(score: MatchScore, number: int) -> SegmentAccount:
    segments = score.fixture.segments
    values = [board.values for board in score.boards if board.values and segments.get(board.deal) == number]
    imps = [_tidy(sum(max(0, pair[side]) for pair in values)) for side in (0, 1)] if values else None
    if total := score.totals.get(number):
        imps = [total.home_imps, total.away_imps]
    return {"segment": number, "boards": [deal.board for deal in segments if segments[deal] == number], "imps": imps}


def _board(board: BoardScore, segment: int | None) -> SwingAccount:
    return {
        "board": board.deal.board,
        "session": board.deal.session,
        "segment": segment,
        "basis": board.basis,
        "values": [_tidy(value) for value in board.values] if board.values else None,
        "results": [
            {"round": r.round, "table": r.table, "ns": r.ns[0], "ew": r.ew[0], "outcome": r.outcome}
            for r in board.results
        ],
    }


def _tidy(value: float) -> float:
    return round(value, 6) + 0.0
