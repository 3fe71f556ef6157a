"""A match as a whole: its IMP total, the director's ruling on it, and its line-ups."""

import re
from dataclasses import field
from typing import ClassVar, Literal

from topboard.errors import RefusalError
from topboard.log.held import NotYetKnownError
from topboard.log.protocol import Command, Fact, Role, Stamp
from topboard.model.match import Imps, LineUp, MatchRuling, MatchTotal, RosterPair, Teams
from topboard.model.record import Id, Label, RoundNumber, record
from topboard.model.rules import Rules
from topboard.scoring.teams.fixtures import Fixture
from topboard.tournament.state import Tournament


@record
class SubmitMatchTotal(Command):
    """Enter, correct or delete the IMPs of a match, or of one `segment`, in place of its boards.

    `home` and `away` name the teams that the IMPs belong to. `replaces` is the version that the sender saw.
    """

    type: Literal["submit_match_total"] = "submit_match_total"
    match: Id
    segment: RoundNumber | None = None
    home: Id
    away: Id
    home_imps: Imps = 0
    away_imps: Imps = 0
    delete: bool = False
    replaces: Id | None = None

    @classmethod
    def of(cls, total: MatchTotal) -> "SubmitMatchTotal":
        return cls(
            match=total.match,
            segment=total.segment,
            home=total.home,
            away=total.away,
            home_imps=total.home_imps,
            away_imps=total.away_imps,
            delete=total.deleted,
        )

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if state.form != "teams":
            raise RefusalError("not_teams", "Only a teams match can be entered as a total.")
        fixture = fixture_named(state, self.match)
        if fixture.away is None or {self.home, self.away} != set(fixture.teams):
            raise RefusalError("seating_changed", f"Match {self.match} is not between {self.home} and {self.away}.")
        if self.segment is not None and self.segment not in fixture.segments.values():
            raise RefusalError("unknown_segment", f"Match {self.match} has no segment {self.segment}.")
        if not self.delete:
            check_has_imps(state.rules)
        current = state.match_book.totals.get(self.match, {}).get(self.segment)
        if current and {current.home, current.away} != set(fixture.teams):
            current = None
        _check_version(state, self.match, self.replaces, current.version if current else None)
        if self.segment is not None and not self.delete and None in fixture.totals(state.match_book):
            raise RefusalError("whole_total", f"Match {self.match} has a total for all its boards. Delete that first.")
        total = MatchTotal(
            match=self.match,
            segment=self.segment,
            home=self.home,
            away=self.away,
            home_imps=self.home_imps,
            away_imps=self.away_imps,
            deleted=self.delete,
            version=self.id,
            at=stamp.at,
        )
        return [MatchTotalRecorded(total=total)]


@record
class RuleOnMatch(Command):
    """Set a match's carry-over, IMP fines, default, mismatch, awarded points, or its winner if it ends level.

    The ruling takes the place of any earlier one on that match; an empty one withdraws it. Pairs who are ranked on
    victory points can have a default, a mismatch or points; their match is named as `3:4-7`, by round and pairs.
    `replaces`, if given, is the match's `ruling_version` as the sender saw it, which is empty before any ruling.
    """

    type: Literal["rule_on_match"] = "rule_on_match"
    match: Id
    ruling: MatchRuling = field(default_factory=MatchRuling)
    replaces: Label | None = None

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        fixture = fixture_named(state, self.match)
        if self.replaces is not None:
            _check_version(state, self.match, self.replaces or None, fixture.ruling_version(state.match_book) or None)
        if state.form != "teams" and (self.ruling.carry_over or self.ruling.fines or self.ruling.winner):
            raise RefusalError("bad_ruling", "Pairs can be ruled a default, a mismatch or points. Fine with `adjust`.")
        if strangers := self.ruling.teams.difference(fixture.teams):
            raise RefusalError("not_in_match", f"{min(strangers)} does not play in match {self.match}.")
        if fixture.away is None and self.ruling != MatchRuling(points=self.ruling.points, reason=self.ruling.reason):
            raise RefusalError("sit_out", f"Match {self.match} is a bye: only its points can be ruled on.")
        if len(set(self.ruling.defaulted)) < len(self.ruling.defaulted):
            raise RefusalError("bad_ruling", f"{self.ruling.defaulted[0]} is named twice as defaulting.")
        return [MatchRuled(match=fixture.label, teams=fixture.teams, ruling=self.ruling, version=self.id)]


@record
class SetLineUp(Command):
    """Say which two of a team's players sit at a table, by their places in its list, counted from 1.

    North comes before South, and East before West. A table may do so for its own seats. Null withdraws it.
    """

    type: Literal["set_line_up"] = "set_line_up"
    round: RoundNumber
    table: Id
    segment: RoundNumber = 1
    team: Id
    players: RosterPair | None

    roles: ClassVar[tuple[Role, ...]] = ("director", "table")

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if state.form != "teams":
            raise RefusalError("not_teams", "Only a teams event has line-ups.")
        if stamp.role == "table" and stamp.table != self.table:
            raise RefusalError("other_table", f"Table {stamp.table} cannot set the line-up at table {self.table}.")
        roster, seated = state.entrant(self.team).players, state.seating.rounds.get(self.round)
        here = seated.tables.get(self.table, []) if seated else []
        if not any(s.segment == self.segment and self.team in s.entrants and not s.sit_out for s in here):
            where = f"table {self.table} in round {self.round}, segment {self.segment}"
            raise RefusalError("not_seated_here", f"Team {self.team} does not play at {where}.")
        if stamp.role == "table" and not state.seating.table_has_reached(self.table, self.round):
            raise RefusalError("not_seated_here", f"Table {self.table} has not come to round {self.round} yet.")
        if self.players and (max(self.players) > len(roster) or len(set(self.players)) < 2):
            raise RefusalError("bad_line_up", f"A pair is two of the {len(roster)} players of team {self.team}.")
        for table in seated.tables if seated and self.players else ():
            other = state.match_book.line_ups.get((self.round, table, self.segment, self.team))
            twice = set(other.players).intersection(self.players or ()) if other and table != self.table else None
            if twice and seated and any(self.team in s.entrants for s in seated.tables[table]):
                name = roster[min(twice) - 1].name or f"Player {min(twice)}"
                raise RefusalError("two_places", f"{name} is already in the line-up at table {table}.")
        return [
            LineUpSet(round=self.round, table=self.table, segment=self.segment, team=self.team, players=self.players)
        ]


def check_has_imps(rules: Rules) -> None:
    if rules.method == "board_a_match":
        raise RefusalError("needs_boards", "Board-a-match has no IMPs: enter the boards, or rule on the points.")


def _check_version(state: Tournament, match: str, seen: str | None, current: str | None) -> None:
    if seen == current:
        return
    if seen is not None and not state.is_decided(seen):
        raise NotYetKnownError("unknown_version", f"The version of match {match} that this corrects is unknown.")
    reason = f"Match {match} has been changed by someone else. Look at it again before correcting it."
    raise RefusalError("stale", reason, match=match)


def fixture_named(state: Tournament, match: str) -> Fixture:
    if state.form != "teams" and not state.rules.matches.pairs_by_vp:
        raise RefusalError("not_teams", "Only teams, and pairs who are ranked on victory points, have such matches.")
    turned = re.sub(r":([^-]+)-([^-]+)$", r":\2-\1", match)
    if state.form != "teams" and turned in state.fixtures:  # the pairs may be named in either order
        return state.fixtures[turned]
    if match not in state.fixtures:
        raise RefusalError("unknown_match", f"There is no match {match[:64]}.", match=match[:64])
    return state.fixtures[match]


@record
class MatchTotalRecorded(Fact):
    type: Literal["match_total_recorded"] = "match_total_recorded"
    total: MatchTotal

    def apply(self, state: Tournament) -> None:
        book, total = state.match_book, self.total
        standing = book.totals.setdefault(total.match, {})
        if total.segment in standing:
            book.replaced.setdefault(total.match, []).append(standing[total.segment])
        standing[total.segment] = total
        state.match_changed(total.match)


@record
class MatchRuled(Fact):
    type: Literal["match_ruled"] = "match_ruled"
    match: Id
    teams: Teams
    ruling: MatchRuling
    version: Label = ""

    def apply(self, state: Tournament) -> None:
        state.match_book.rulings[self.match, frozenset(self.teams)] = self.ruling
        state.match_book.ruling_versions[self.match, frozenset(self.teams)] = self.version
        state.match_changed(self.match)


@record
class LineUpSet(Fact):
    type: Literal["line_up_set"] = "line_up_set"
    round: RoundNumber
    table: Id
    segment: RoundNumber
    team: Id
    players: RosterPair | None

    def apply(self, state: Tournament) -> None:
        line_ups, seat = state.match_book.line_ups, (self.round, self.table, self.segment, self.team)
        if self.players is None:
            line_ups.pop(seat, None)
        else:
            line_ups[seat] = LineUp(
                round=self.round, table=self.table, segment=self.segment, team=self.team, players=self.players
            )
