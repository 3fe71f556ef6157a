"""A tournament as one audience may know it, in the form that writers need: places, travellers, matches and deals."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from topboard.exports.public_copy import public_copy
from topboard.formats.plain import one_line, plain_number
from topboard.model.adjustment import Adjustment
from topboard.model.deal import Deal
from topboard.model.record import number_order
from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.match_result import MatchResult
from topboard.scoring.standings import Place
from topboard.scoring.teams.match import MatchScore
from topboard.tournament.state import Tournament
from topboard.views.indexes import Indexes
from topboard.views.matches import teams_scorer
from topboard.views.policy import Audience, sees_private_names
from topboard.views.ranking import master_points_of


@dataclass(frozen=True, slots=True)
class Worth:
    points: float
    percent: float | None = None


@dataclass(frozen=True, slots=True)
class Line:
    """A result, and what it gave each side; None while it is not scored."""

    result: Result
    ns: Worth | None
    ew: Worth | None

    @property
    def worth(self) -> dict[str, Worth]:
        sides = ((self.result.ns, self.ns), (self.result.ew, self.ew))
        return {who: worth for side, worth in sides if worth for who in side}


class Report:
    """Good until the state changes. Without `real_rounds`, the rounds and tables were made up to seat a file.

    The public's has no member number and no private name, unless it is made with `people_as_given`.
    """

    def __init__(self, audience: Audience, *, real_rounds: bool = True, people_as_given: bool = False) -> None:
        if not (people_as_given or sees_private_names(audience.who)):
            audience = Audience(Indexes(public_copy(audience.state)), audience.who)
        state, feed = audience.state, audience.open_feed()
        self.audience, self.state, self.real_rounds = audience, state, real_rounds
        self._feed, self._scorer = feed, feed.scorer
        self.standings = feed.standings()
        self.publication = state.publication
        self.places = self.standings.places()
        rules = state.rules
        self.by_match = state.form == "teams" or rules.matches.pairs_by_vp
        self.board_unit = {"matchpoints": "MP", "board_a_match": "points"}.get(rules.method, "IMP")
        by_vp = self.by_match and rules.matches.scale != "imps" and rules.method != "board_a_match"
        self.total_unit = "round" if rules.matches.knockout else "VP" if by_vp else self.board_unit
        self.total_column = self.total_unit if self.total_unit in ("VP", "IMP") else "MP"

    @classmethod
    def for_director(cls, state: Tournament, *, real_rounds: bool = True) -> "Report":
        return cls(Audience.director(Indexes(state)), real_rounds=real_rounds)

    @cached_property
    def lists(self) -> dict[str, list[Place]]:
        """The ranking lists beside the main one."""
        lists = self.audience.indexes.lists.all_pushed(self._scorer, self.standings)
        return {name: each.places() for name, each in lists.items()}

    @cached_property
    def boards(self) -> dict[tuple[int, int], list[Line]]:
        """By session and board, in order. A board with a deal to show is here even if nobody played it."""
        boards: dict[tuple[int, int], list[Line]] = {key: [] for key in self.deals}
        for line in self._team_lines() if self.state.form == "teams" else self._pair_lines():
            boards.setdefault((line.result.session, line.result.board), []).append(line)
        return {key: boards[key] for key in sorted(boards)}

    @cached_property
    def deals(self) -> dict[tuple[int, int], Deal]:
        deals = self.state.deals.in_order()
        return {(d.session, d.board): d for d in deals if self.audience.may_export_deal(d.session, d.board)}

    @cached_property
    def sessions(self) -> list[int]:
        seated = {sitting.session for sitting in self.state.seating.sittings()}
        return sorted(seated | {session for session, _ in self.boards}) or [1]

    @property
    def several_sessions(self) -> bool:
        return len(self.sessions) > 1

    @cached_property
    def cards(self) -> dict[str, list[Line]]:
        """Each entrant's results."""
        cards: dict[str, list[Line]] = {}
        for line in (line for lines in self.boards.values() for line in lines):
            for who in line.result.ns + line.result.ew:
                cards.setdefault(who, []).append(line)
        return cards

    @cached_property
    def sit_outs(self) -> dict[str, list[Sitting]]:
        found: dict[str, list[Sitting]] = {}
        for sitting in self.state.seating.sittings():
            for who in sitting.entrants if sitting.sit_out else ():
                found.setdefault(who, []).append(sitting)
        return found

    @cached_property
    def adjustments(self) -> dict[str, list[Adjustment]]:
        found: dict[str, list[Adjustment]] = {}
        for each in (each for each in self.state.adjustments.values() if self._feed.reaches(each.round)):
            found.setdefault(each.entrant, []).append(each if self.audience.sees_reasons else replace(each, reason=""))
        return found

    def carry_over(self, who: str) -> float:
        entrant = self.state.entrants[who]
        if entrant.carry_over_percent is not None:  # only the scorer knows what that comes to
            account = self._scorer.explain(who, self._feed.through)
            if "total" in account:
                return account["total"]["carry_over"]
        return entrant.carry_over

    @cached_property
    def matches(self) -> list[MatchResult]:
        """Those that have begun, where the ranking is by matches."""
        begun = self._scorer.matches(self._feed.through) if self.by_match else []
        if self.state.form == "teams":
            begun = [m for m in begun if m.complete or self._match_scores[m.match].started]
        return sorted(begun, key=lambda match: match.round)

    def slots_of(self, match: MatchResult) -> list[Slot]:
        """The results that count for a match."""
        if self.state.form == "teams":
            return [result.slot for board in self._match_scores[match.match].boards for result in board.results]
        results = (line.result for line in self.cards.get(match.home, ()))
        return [r.slot for r in results if r.round == match.round and match.away in r.ns + r.ew]

    def line_up(self, result: Result, team: str) -> tuple[int, ...]:
        """The places in the team's list of the two who played, or nothing if that is not known."""
        sitting = self.state.seating.sitting_for(result.slot)
        known = sitting and self.state.match_book.line_ups.get((result.round, result.table, sitting.segment, team))
        return known.players if known and max(known.players) <= len(self.state.entrants[team].players) else ()

    @cached_property
    def master_points(self) -> dict[str, float]:
        return master_points_of(self.state, self.places)

    @cached_property
    def ids(self) -> dict[str, str]:
        """Each entrant's number in PBN and USEBIO: the id itself, unless it would be read back as another."""
        plain = {who: plain_number(one_line(who)).strip("-") or "0" for who in self.state.entrants}
        shown = {who: who for who in plain if who == plain[who] != "?"}
        taken = set(shown)
        for who in sorted(plain.keys() - shown.keys()):
            free = (
                name for n in range(len(plain) + 1) if (name := f"{plain[who][:50]}{f'/{n}' * bool(n)}") not in taken
            )
            shown[who] = next(name for name in free if name != "?")
            taken.add(shown[who])
        return shown

    @cached_property
    def _match_scores(self) -> dict[str, MatchScore]:
        return {score.fixture.label: score for score in teams_scorer(self._scorer).scores()}

    def _open_results(self) -> Iterator[Result]:
        return (
            each
            for each in self.state.entered()
            if self.audience.sees_board_of(each) and self.audience.sees_result(each)
        )

    def _pair_lines(self) -> Iterator[Line]:
        for session, board in {(result.session, result.board) for result in self._open_results()}:
            for line in self._scorer.traveller(session, board):
                ns = None if line.ns_value is None else Worth(line.ns_value, line.ns_percent)
                yield Line(line.result, ns, None if line.ew_value is None else Worth(line.ew_value, line.ew_percent))

    def _team_lines(self) -> Iterator[Line]:
        """Both tables of a match show what the board gave each team."""
        rules = self.state.rules
        tie = rules.matches.board_win / 2 if rules.method == "board_a_match" else 0
        worth = {
            (result.slot, team): Worth(float(value + tie))
            for score in self._match_scores.values()
            for board in score.boards
            for team, value in zip(score.fixture.teams, board.values or (), strict=False)
            for result in board.results
        }
        for result in sorted(self._open_results(), key=lambda result: (result.round, number_order(result.table))):
            yield Line(result, *(worth.get((result.slot, side[0])) for side in (result.ns, result.ew)))
