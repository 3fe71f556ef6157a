"""The names of a knockout's stages."""

from bisect import bisect_right

from topboard.exports.report import Report
from topboard.exports.wording import Wording
from topboard.scoring.match_result import MatchResult

_FROM_THE_END = {-1: "winner", 0: "final", 1: "semi_final", 2: "quarter_final"}


class Stages:
    """They count from 1, after any qualifying rounds. A team's score is its stage, and the winner's is one more."""

    def __init__(self, report: Report, wording: Wording) -> None:
        state, rules = report.state, report.state.rules.matches
        fixtures = (each for each in state.fixtures.values() if rules.knockout and each.away)
        self._rounds = sorted({each.first_round for each in fixtures if each.first_round >= rules.knockout_from})
        self._state, self._wording = state, wording
        # With no plan, only the end of the event says which stage is the final.
        self._last = len(state.knockout.rounds) if state.knockout else len(self._rounds) if state.final else None
        self.have_begun = bool(self._rounds) and report.audience.feed.reaches(self._rounds[0])

    def of(self, match: MatchResult) -> int:
        """0 for a match that is no part of a knockout."""
        return bisect_right(self._rounds, self._state.fixtures[match.match].first_round) if self._rounds else 0

    def name(self, stage: float) -> str:
        name = "qualifying" if not stage else self._last and _FROM_THE_END.get(self._last - int(stage))
        if name:
            return self._wording.t(f"bracket.{name}")
        return self._wording.t("round", round=self._rounds[0] + int(stage) - 1)
