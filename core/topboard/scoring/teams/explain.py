"""A match and its arithmetic as plain data. Lists of two hold the home team's figure and then the away team's."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from topboard.scoring.teams.boards import BoardScore
from topboard.scoring.teams.match import MatchScore


def explain_match(score: MatchScore, points: Sequence[float] | None, *, boards: bool) -> dict[str, Any]:
    """`points` is None until the match counts."""
    fixture = score.fixture
    card = {
        "match": fixture.label,
        "home": fixture.home,
        "away": fixture.away,
        "rounds": sorted({sitting.round for sitting in fixture.sittings}),
        "tables": list(dict.fromkeys(sitting.table_id for sitting in fixture.sittings if not sitting.sit_out)),
        "length": fixture.length,
        "scored": score.scored,
        "imps": [_tidy(side.imps) for side in score.sides],
        "points": points and [_tidy(each) for each in points],
        "complete": score.complete,
        "winner": score.winner,
    }
    if not boards:
        return card
    scale = score.scale
    return card | {
        "scale": {"name": scale.name, "half_match": fixture.half, "drawn": scale.drawn, "most": scale.most},
        "margins": [_tidy(side.margin) for side in score.sides],
        "bands": [scale.band(side.margin) if side.source in ("scale", "mismatch") else None for side in score.sides],
        "points_from": [side.source for side in score.sides],
        "ruling": asdict(score.ruling),
        "totals": [asdict(total) for total in score.totals.values()],
        "segments": [_segment(score, number) for number in sorted(set(fixture.segments.values()))],
        "boards": [_board(board, fixture.segments.get(board.deal)) for board in score.boards],
    }


def _segment(score: MatchScore, number: int) -> dict[str, Any]:
    segments = score.fixture.segments
    values = [board.values for board in score.boards if board.values and segments.get(board.deal) == number]
    imps = [_tidy(sum(max(0, pair[side]) for pair in values)) for side in (0, 1)] if values else None
    if total := score.totals.get(number):
        imps = [total.home_imps, total.away_imps]
    return {"segment": number, "boards": [deal.board for deal in segments if segments[deal] == number], "imps": imps}


def _board(board: BoardScore, segment: int | None) -> dict[str, Any]:
    return {
        "board": board.deal.board,
        "session": board.deal.session,
        "segment": segment,
        "basis": board.basis,
        "values": board.values and [_tidy(value) for value in board.values],
        "results": [
            {"round": r.round, "table": r.table, "ns": r.ns[0], "ew": r.ew[0], "outcome": asdict(r.outcome)}
            for r in board.results
        ],
    }


def _tidy(value: float) -> float:
    return round(value, 6) + 0.0
