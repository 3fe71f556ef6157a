"""One meeting as tie-breaks and brackets see it, in any game."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True, kw_only=True)
class MatchResult:
    home: str
    away: str | None  # None for a bye
    home_points: float  # what the match adds to the ranking: VPs, or a pair's percentage or IMPs for the round
    away_points: float
    drawn_points: float  # what each side would have had from a draw
    home_imps: float = 0.0  # won and lost, where there are IMPs
    away_imps: float = 0.0
    round: int = 1  # the last round that it is played in
    match: str = ""  # the label on its sittings
    complete: bool = True
    winner: str | None = None  # teams: once nothing is outstanding, and unless it ended level with none named
