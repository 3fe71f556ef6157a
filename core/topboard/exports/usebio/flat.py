"""USEBIO 1.2 as Compscore lays it out, with no SESSION or SECTION. The Australian federation's site reads no other."""

from topboard import __version__
from topboard.errors import RefusalError
from topboard.exports.notes import notes
from topboard.exports.report import Report
from topboard.exports.usebio.elements import Xml, branch, leaves
from topboard.exports.usebio.participants import adjustment, member_number
from topboard.exports.usebio.shared import SAID, contact, document, handset, on_usual_scale, pairs_line
from topboard.formats.own.shared import PROVISIONAL
from topboard.formats.plain import day_of, figure, one_line
from topboard.model.entrant import DIRECTIONS, UNNAMED, Entrant, Player
from topboard.scoring.master_points.scales import SCALES
from topboard.scoring.standings import Place
from topboard.tournament.state import Tournament

_EVENT_TYPES = {"matchpoints": "MP_PAIRS", "butler": "BUTLER_PAIRS", "cross_imps": "CROSS_IMP"}


def write_flat_usebio(report: Report) -> bytes:
    if reason := _why_not(report.state):
        raise RefusalError("not_flat", reason)
    writer = _Writer(report)
    return document(report, [*writer.event(), *handset(report.deals.values())], notes(report, writer.as_read, SAID))


def _why_not(state: Tournament) -> str | None:
    ranked, scale = [each for each in state.entrants.values() if each.ranked], state.publication.award_scale
    lists = {each.field for each in ranked}
    if state.form != "pairs":
        return "Flat USEBIO holds only pairs, and not teams or individuals."
    if state.rules.matches.pairs_by_vp:
        return "Flat USEBIO has no matches, so it cannot hold pairs who are ranked on victory points."
    if len(state.seating.sessions()) > 1:
        return "Flat USEBIO holds one session, so make a file of each session."
    if len(lists) > 1 and lists != set(DIRECTIONS):
        return "Flat USEBIO holds one ranking, or one for each direction, and this event has other rankings."
    if scale and not SCALES[scale].in_hundredths:
        return "Flat USEBIO holds Australian master points, and this event has another federation's scale."
    numbers = (number for each in ranked for player in each.players if (number := member_number(player)))
    if odd := next((number for number in numbers if not (number.isascii() and number.isdigit())), None):
        return f"Flat USEBIO needs member numbers that are all digits, and {odd} is not."
    return None


class _Writer:
    def __init__(self, report: Report) -> None:
        self.report, self.state, self.usual = report, report.state, on_usual_scale(report)
        self.kind = _EVENT_TYPES[self.state.rules.method]
        self.places = {place.id: place for place in self.usual.places}
        self.two_winners = {place.field for place in report.places} == set(DIRECTIONS)
        self.first_seats: dict[str, str] = {}
        for sitting in (sitting for sitting in self.state.seating.sittings() if not sitting.sit_out):
            self.first_seats.setdefault(sitting.ns[0], "NS")
            self.first_seats.setdefault(sitting.ew[0], "EW")

    def event(self) -> Xml:
        """The site wants a place for every pair that is listed, so one that only filled a table is not."""
        pairs = (self._pair(each, self.places[who]) for who, each in self.state.entrants.items() if who in self.places)
        listed = branch("PARTICIPANTS", *pairs, EVENT_TYPE=self.kind)
        return branch("EVENT", self._heading(), listed, self._boards(), EVENT_TYPE=self.kind)

    def as_read(self, entrant: Entrant) -> Entrant:
        if entrant.id not in self.places:
            return Entrant(id=entrant.id, ranked=False)
        return Entrant(id=entrant.id, players=_two_players(entrant), field=self._direction(entrant))

    def _heading(self) -> Xml:
        state, settings, day = self.state, self.report.publication, day_of(self.state.date)
        yield from leaves(
            EVENT_IDENTIFIER=settings.event_code,
            EVENT_DESCRIPTION=(one_line(state.name) or "Pairs") + PROVISIONAL * (not state.final),
            PROGRAM_NAME="Topboard",
            PROGRAM_VERSION=__version__,
            WINNER_TYPE=2 if self.two_winners else 1,
            DATE=f"{day.day:02}/{day.month:02}/{day.year:04}" if day else "Unknown",  # the site fails with none at all
            MASTER_POINT_SCALE=settings.master_point_scale,
            MASTER_POINT_TYPE=settings.master_point_type,
            MPS_AWARDED_FLAG="NY"[any(self.report.master_points.values())],
            SESSION_COUNT=1,
            SECTION_COUNT=len({s.section for s in state.seating.sittings() if not s.sit_out}) or 1,
            P2P_CHARGE_RATE=settings.charge_code,
            SCORING_METHOD=None if state.rules.method == "matchpoints" else "IMPS",
        )
        yield from contact(self.report)

    def _pair(self, entrant: Entrant, place: Place) -> Xml:
        standing = leaves(
            PAIR_NUMBER=self.report.ids[entrant.id],
            DIRECTION=self._direction(entrant),
            TOTAL_SCORE=figure(place.score),
            PERCENTAGE=figure(place.percent),
            PLACE=place.rank,
            ADJUSTMENT=adjustment(self.report, entrant),
            MASTER_POINTS_AWARDED=round(100 * self.report.master_points.get(entrant.id, 0)),
            MASTER_POINT_TYPE=self.report.publication.master_point_type,
        )
        players = (leaves(PLAYER_NAME=each.name, NATIONAL_ID_NUMBER=each.member or 0) for each in _two_players(entrant))
        return branch("PAIR", standing, *(branch("PLAYER", each) for each in players))

    def _direction(self, entrant: Entrant) -> str:
        """With one winner, it is where the pair first sat."""
        return (entrant.field if self.two_winners else None) or self.first_seats.get(entrant.id, "NS")

    def _boards(self) -> Xml:
        for (_, board), lines in self.usual.boards.items():
            played = (line for line in lines if line.result.outcome.status == "played")
            if written := [pairs_line(self.report, line, flat=True) for line in played]:
                yield from branch("BOARD", leaves(BOARD_NUMBER=board), *written, EVENT_TYPE=self.kind)


def _two_players(entrant: Entrant) -> tuple[Player, ...]:
    """The site needs both, each with a name."""
    both = (*entrant.players, Player(), Player())[:2]
    return tuple(Player(name=one_line(each.name) or UNNAMED, member=member_number(each)) for each in both)
