"""USEBIO 1.2, laid out as EBUScore lays it out."""

from collections.abc import Iterator, Sequence
from itertools import chain

from topboard import __version__
from topboard.exports.notes import notes
from topboard.exports.report import Line, Report
from topboard.exports.usebio.elements import Xml, branch, leaves
from topboard.exports.usebio.participants import Participants
from topboard.exports.usebio.shared import SAID, contact, document, handset, on_usual_scale, pairs_line, play
from topboard.exports.usebio.swiss import boards_per_round, is_swiss_teams
from topboard.formats.own.shared import PROVISIONAL
from topboard.formats.plain import day_of, figure, short_figure
from topboard.scoring.match_result import MatchResult

_METHODS = {
    "matchpoints": "MATCH_POINTS",
    "butler": "BUTLER_IMPS",
    "cross_imps": "CROSS_IMPS",
    "imps": "IMPS",
    "board_a_match": "PAB",
}


def write_usebio(report: Report) -> bytes:
    writer = _Writer(report)
    return document(report, writer.event(), notes(report, writer.participants.as_read, SAID))


class _Writer:
    def __init__(self, report: Report) -> None:
        self.report, self.state, self.participants = report, report.state, Participants(report)
        self.swiss = self.state.rules.matches.pairs_by_vp
        self.played: dict[tuple[int, str], list[Line]] = {}  # by session and section
        for line in chain(*on_usual_scale(report).boards.values()):
            if line.result.outcome.status == "played":
                self.played.setdefault((line.result.session, line.result.section), []).append(line)
        self.homes: dict[str, str] = {}  # the section in which each entrant starts
        for sitting in self.state.seating.sittings():
            for who in sitting.entrants:
                self.homes.setdefault(who, sitting.section)
        self.sections = sorted({*self.homes.values(), *(section for _, section in self.played)}) or [""]

    def event(self) -> Xml:
        everyone = self.participants.written(self.state.entrants.values()) if self.report.several_sessions else ()
        kind = "SWISS_" * (self.swiss or is_swiss_teams(self.report)) + self.state.form.upper()
        return branch(
            "EVENT", self._heading(kind), everyone, *map(self._session, self.report.sessions), EVENT_TYPE=kind
        )

    def _heading(self, kind: str) -> Xml:
        state, report, settings, day = self.state, self.report, self.report.publication, day_of(self.state.date)
        teams, awarded = state.form == "teams", any(report.master_points.values())
        by_match = {"VP": "VPS", "points": "PAB"}.get(report.total_unit, _METHODS[state.rules.method])
        yield from leaves(
            PROGRAM_NAME="Topboard",
            PROGRAM_VERSION=__version__,
            EVENT_DESCRIPTION=state.name + PROVISIONAL * (not state.final),
            EVENT_IDENTIFIER=settings.event_code,
            DATE=f"{day.day:02}/{day.month:02}/{day.year:04}" if day else None,
            BOARD_SCORING_METHOD=_METHODS[state.rules.method],
            MATCH_SCORING_METHOD=by_match if teams or self.swiss else None,
            MASTER_POINT_SCALE=settings.master_point_scale,
            MASTER_POINT_TYPE=settings.master_point_type if self.participants.in_hundredths else None,
            SESSION_COUNT=len(report.sessions),
            SECTION_COUNT=len(self.sections),
            PAIRS=len(report.places) if state.form == "pairs" else None,
            WINNER_TYPE=None if teams else 2 if self.participants.two_winners else 1,
            BOARDS_PLAYED=max((place.boards for place in report.places), default=0),
            BOARDS_PER_ROUND=boards_per_round(report) if kind.startswith("SWISS") else None,
            TEAM_PAIRING_AVAILABLE="NY"[self.participants.has_line_ups] if teams else None,
            P2P_CHARGE_RATE=settings.charge_code,
            MPS_AWARDED_FLAG="NY"[awarded],
        )
        yield from contact(report)

    def _session(self, session: int) -> Xml:
        deals = handset(deal for deal in self.report.deals.values() if deal.session == session)
        if self.state.form == "teams" or self.swiss:
            alone = () if self.report.several_sessions else self.participants.written(self.state.entrants.values())
            content = [alone, *self._matches(session)]
        else:
            content = [self._section(session, section) for section in self.sections]
        return branch("SESSION", *content, deals, SESSION_ID=session)

    def _section(self, session: int, section: str) -> Xml:
        here = (e for e in self.state.entrants.values() if self.homes.get(e.id, self.sections[0]) == section)
        listed = () if self.report.several_sessions else self.participants.written(here)
        return branch(
            "SECTION", listed, self._boards(self.played.get((session, section), ())), SECTION_ID=section or "A"
        )

    def _matches(self, session: int) -> Iterator[Xml]:
        """A match that spans sessions is given in each, with its score in the last."""
        left = {line.result.slot: line for s in self.sections for line in self.played.get((session, s), ())}
        for match in self.report.matches:
            lines = [left.pop(slot) for slot in self.report.slots_of(match) if slot in left]
            ends_here = self.state.seating.rounds[match.round].sittings[0].session == session
            if lines or ends_here:
                yield branch(
                    "MATCH", self._match_heading(match, session, lines, scored=ends_here), self._boards(lines, match)
                )
        if self.swiss:  # played out of turn
            yield self._boards(list(left.values()))
            return
        unscored: dict[tuple[int, str, str], list[Line]] = {}  # waiting for the other table, or set aside by a ruling
        for line in left.values():
            home, away = sorted(line.result.ns + line.result.ew)
            unscored.setdefault((line.result.round, home, away), []).append(line)
        for (number, home, away), lines in unscored.items():
            match = MatchResult(home=home, away=away, round=number, home_points=0, away_points=0, drawn_points=0)
            yield branch("MATCH", self._match_heading(match, session, lines, scored=False), self._boards(lines, match))

    def _match_heading(self, match: MatchResult, session: int, lines: Sequence[Line], *, scored: bool) -> Xml:
        home, away = self.report.ids[match.home], match.away and self.report.ids[match.away]
        points = figure(match.home_points if scored else None), figure(match.away_points if scored and away else None)
        if self.swiss:
            sides = {"NS_PAIR_NUMBER": home, "EW_PAIR_NUMBER": away, "NS_SCORE": points[0], "EW_SCORE": points[1]}
            return leaves(ROUND_NUMBER=match.round, **sides)
        due = self.state.fixtures[match.match].segments if match.match else ()
        boards = [line.result.board for line in lines] + [deal.board for deal in due if deal.session == session]
        return leaves(
            ROUND_NUMBER=match.round,
            TEAM=home,
            OPPOSING_TEAM=away,
            START_BOARD_NUMBER=min(boards, default=None),
            END_BOARD_NUMBER=max(boards, default=None),
            TEAM_SCORE=points[0],
            OPPOSING_TEAM_SCORE=points[1],
        )

    def _boards(self, lines: Sequence[Line], match: MatchResult | None = None) -> Xml:
        boards: dict[int, list[Line]] = {}
        for line in lines:
            boards.setdefault(line.result.board, []).append(line)
        for board, played in sorted(boards.items()):
            won: Xml = ()
            if match and match.away and not self.swiss:
                home, away = (played[0].worth.get(team) for team in (match.home, match.away))
                ours, theirs = short_figure(home.points if home else None), short_figure(away.points if away else None)
                by_imps = self.report.board_unit == "IMP"
                won = leaves(IMPS=ours) if by_imps else leaves(TEAM_POINTS=ours, OPPOSING_TEAM_POINTS=theirs)
            yield from branch("BOARD", leaves(BOARD_NUMBER=board), won, *(self._line(each, match) for each in played))

    def _line(self, line: Line, match: MatchResult | None) -> Xml:
        if not match or self.swiss:
            return pairs_line(self.report, line)
        result = line.result
        pairs = [(team, self.report.line_up(result, team)) for team in result.ns + result.ew]
        ns, ew = ((pair and self.participants.pair_number(team, pair)) or None for team, pair in pairs)
        seats = leaves(DIRECTION="NS" if match.home in result.ns else "EW", NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ew)
        return branch("TRAVELLER_LINE", seats, play(result.outcome))
