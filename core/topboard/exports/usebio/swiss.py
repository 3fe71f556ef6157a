"""What a federation wants to know of a Swiss, whose master points go by the matches won."""

from collections import Counter
from statistics import multimode

from topboard.exports.report import Report


def is_swiss_teams(report: Report) -> bool:
    """One that was opened from a file has no plan. It is a Swiss if each round has its boards, and not all meet."""
    state = report.state
    if state.form != "teams" or state.rules.matches.knockout:
        return False
    if state.plan is not None or state.movements.chosen:
        return state.plan is not None
    played = [fixture for fixture in state.fixtures.values() if fixture.away]
    if any(fixture.half for fixture in played):
        return True
    boards = {(fixture.first_round, frozenset(fixture.segments)) for fixture in played}
    met = Counter(team for teams in {frozenset(fixture.teams) for fixture in played} for team in teams)
    in_rounds = report.real_rounds and len(boards) == len({fixture.first_round for fixture in played}) > 0
    return in_rounds and max(met.values()) < len(met) - 1 and len({s.section for s in state.seating.sittings()}) == 1


def boards_per_round(report: Report) -> int | None:
    if report.state.plan is not None:
        return report.state.plan.boards_per_round
    played = (fixture for fixture in report.state.fixtures.values() if fixture.away and not fixture.half)
    return max(multimode(fixture.length for fixture in played), default=None)


def wins_or_draws(report: Report) -> Counter[str]:
    """A draw counts in full, as in EBUScore's files. A bye counts if it is worth a draw or more."""
    found: Counter[str] = Counter()
    for match in (match for match in report.matches if match.complete):
        found[match.home] += match.home_points >= (match.away_points if match.away else match.drawn_points)
        if match.away:
            found[match.away] += match.away_points >= match.home_points
    return found
