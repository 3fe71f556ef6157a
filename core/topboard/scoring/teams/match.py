"""One match: from its boards or totals to a margin, and from the margin to points."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from topboard.model.match import MatchBook, MatchRuling, MatchTotal
from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.model.sitting import Slot
from topboard.scoring.accounts import Source
from topboard.scoring.precision import LEVEL
from topboard.scoring.teams.boards import BoardScore, score_boards
from topboard.scoring.teams.fixtures import Deal, Fixture
from topboard.scoring.victory_points.scales import Scale, awarded, scale_for

_SETTLED = ("played", "not_played")


@dataclass(frozen=True, slots=True)
class TeamScore:
    team: str
    imps: float  # won, with any carry-over
    margin: float  # after carry-over and fines; a split score makes the two margins differ
    points: float | None  # None stands for the team's average in its other matches
    source: Source


@dataclass(frozen=True, slots=True)
class MatchScore:
    fixture: Fixture
    scale: Scale
    sides: tuple[TeamScore, ...]  # home first; a bye has one
    ruling: MatchRuling
    totals: Mapping[int | None, MatchTotal]
    boards: Sequence[BoardScore] = ()  # but for those that a total stands for
    scored: int = 0  # boards
    started: bool = False
    complete: bool = True
    winner: str | None = None
    late_play: bool = False  # is outstanding; the next round can be drawn all the same


def score_bye(fixture: Fixture, length: int, book: MatchBook, rules: Rules) -> MatchScore:
    award = fixture.sittings[0].sit_out_score or rules.matches.bye
    scale, ruling = scale_for(rules, length, half=fixture.half), fixture.ruling(book)
    side = TeamScore(fixture.home, 0, 0, ruling.points.get(fixture.home, awarded(award, scale)), "bye")
    absent = fixture.sittings[0].sit_out_score == "none"
    return MatchScore(fixture, scale, (side,), ruling, {}, winner=None if absent else fixture.home)


def score_match(
    fixture: Fixture, results: Mapping[Slot, Result], book: MatchBook, rules: Rules, through_round: int | None = None
) -> MatchScore:
    """`results` are those at the match's own slots, and any others that its two teams played for it."""
    ruling, totals, excused = fixture.ruling(book), fixture.totals(book), set(fixture.excused(book))
    if through_round is not None:
        results = {slot: result for slot, result in results.items() if slot.round <= through_round}
        later = {fixture.segments[deal] for slot, deal in fixture.deals.items() if slot.round > through_round}
        totals = {segment: total for segment, total in totals.items() if not later or segment not in {None, *later}}
        excused = {slot for slot in excused if slot.round <= through_round}
    boards = score_boards(_by_deal(fixture, results, totals), fixture.teams, rules)
    values = [board.values for board in boards if board.values]
    scored = len(values) + sum(None in totals or segment in totals for segment in fixture.segments.values())

    due = [results.get(slot) for slot in fixture.deals if slot not in excused]
    settled = all(result and result.outcome.status in _SETTLED for result in due)
    complete = settled if rules.matches.knockout else all(due)
    # At board-a-match a board is worth something even when tied, so one that is not played is factored in.
    factor = fixture.length / scored if rules.method == "board_a_match" and settled and scored else 1.0
    won, margins = [], []
    for side, (team, other) in enumerate((fixture.teams, fixture.teams[::-1])):
        entered = [(total.home_imps, total.away_imps) for total in totals.values()]
        ours = sum(pair[side] for pair in entered) + ruling.carry_over.get(team, 0)
        theirs = sum(pair[1 - side] for pair in entered) + ruling.carry_over.get(other, 0)
        won.append(ours + sum(max(0, pair[side]) for pair in values))
        fines = ruling.fines.get(team, 0) - (ruling.fines.get(other, 0) if rules.matches.knockout else 0)
        margins.append(ours - theirs + factor * sum(pair[side] for pair in values) - fines)
    scale = scale_for(rules, fixture.length, half=fixture.half)
    sides = tuple(
        TeamScore(team, round(imps, 9), round(margin, 9) + 0.0, *points_of(team, margin, scale, ruling, rules))
        for team, imps, margin in zip(fixture.teams, won, margins, strict=True)
    )
    started = bool(scored or complete or ruling.points)
    winner = _winner(sides, ruling) if settled else None
    late_play = any(result and result.outcome.status == "late_play" for result in due)
    return MatchScore(fixture, scale, sides, ruling, totals, boards, scored, started, complete, winner, late_play)


def _by_deal(
    fixture: Fixture, results: Mapping[Slot, Result], totals: Mapping[int | None, MatchTotal]
) -> dict[Deal, list[Result]]:
    played: dict[Deal, list[Result]] = {deal: [] for deal in fixture.segments}
    for slot, result in sorted(results.items()):
        if {*result.ns, *result.ew} == set(fixture.teams):
            played.setdefault(fixture.deals.get(slot) or Deal(result.session, slot.board), []).append(result)
    return {deal: at for deal, at in played.items() if None not in totals and fixture.segments.get(deal) not in totals}


def points_of(team: str, margin: float, scale: Scale, ruling: MatchRuling, rules: Rules) -> tuple[float | None, Source]:
    """None stands for the side's average in its other matches."""
    if team in ruling.points:
        return ruling.points[team], "director"
    if team in ruling.defaulted:
        return awarded(rules.matches.default_loss, scale), "default_loss"
    if ruling.defaulted:
        return awarded(rules.matches.default_win, scale), "default_win"
    points = scale.points(margin)
    if team in ruling.mismatched and scale.most is not None:
        return points + (scale.most - points) / 4, "mismatch"  # the EBU's 5 + ¾, on any scale
    return points, "scale"


def _winner(sides: Sequence[TeamScore], ruling: MatchRuling) -> str | None:
    home, away = sides
    if ruling.defaulted:
        return next((side.team for side in sides if side.team not in ruling.defaulted), ruling.winner)
    lead = ruling.points[home.team] - ruling.points[away.team] if len(ruling.points) == 2 else home.margin - away.margin
    if abs(lead) <= LEVEL:
        return ruling.winner
    return home.team if lead > 0 else away.team
