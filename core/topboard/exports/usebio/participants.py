"""Writing PARTICIPANTS: pairs, players or teams, with their places and master points."""

from collections import Counter
from collections.abc import Iterable

from topboard.exports.report import Report
from topboard.exports.usebio.elements import Xml, branch, leaves
from topboard.exports.usebio.swiss import wins_or_draws
from topboard.formats.plain import figure, one_line, short_figure
from topboard.formats.usebio.conventions import zero_based
from topboard.model.entrant import Entrant, Player
from topboard.model.member import has_number
from topboard.scoring.master_points.scales import SCALES


class Participants:
    def __init__(self, report: Report) -> None:
        self._report, self._state = report, report.state
        self._places = {place.id: place for place in report.places}
        self.two_winners = {place.field for place in report.places} == {"NS", "EW"}
        scale = report.publication.award_scale
        self.in_hundredths = scale is not None and SCALES[scale].in_hundredths
        self._wins = wins_or_draws(report)
        self._pairs: dict[str, Counter[tuple[int, ...]]] = {}  # the boards of each team's pairs
        for line in (line for lines in report.boards.values() for line in lines):
            for team in line.result.ns + line.result.ew:
                if pair := report.line_up(line.result, team):
                    self._pairs.setdefault(team, Counter())[pair] += line.result.outcome.status == "played"

    @property
    def has_line_ups(self) -> bool:
        return bool(self._pairs)

    def written(self, entrants: Iterable[Entrant]) -> Xml:
        write = {"pairs": self._pair, "teams": self._team, "individual": self._individual}[self._state.form]
        return branch("PARTICIPANTS", *map(write, entrants))

    def pair_number(self, team: str, pair: tuple[int, ...]) -> str:
        """The team, then its two players' places in its list."""
        return "-".join([self._report.ids[team], *map(str, pair)])

    def as_read(self, entrant: Entrant) -> Entrant:
        players = [Player(name=one_line(each.name), member=member_number(each)) for each in entrant.players]
        if self._state.form == "teams":
            order = [n - 1 for pair in sorted(self._pairs.get(entrant.id, ())) for n in pair]
            listed = dict.fromkeys(players[n] for n in [*order, *range(len(players))])
            players = [player for player in listed if player != Player()]
        elif self._state.form == "individual":
            players = players[:1] or [Player()]
        team = one_line(entrant.team) if self._state.form == "teams" else ""
        return Entrant(id=entrant.id, players=tuple(players), team=team, field=self._direction(entrant))

    def _pair(self, entrant: Entrant) -> Xml:
        return branch(
            "PAIR",
            leaves(PAIR_NUMBER=self._report.ids[entrant.id], DIRECTION=self._direction(entrant)),
            self._standing(entrant),
            *map(_player, entrant.players),
            self._master_points(entrant),
        )

    def _individual(self, entrant: Entrant) -> Xml:
        player = (*entrant.players, Player())[0]
        return branch(
            "PLAYER",
            leaves(PLAYER_NUMBER=self._report.ids[entrant.id], DIRECTION=self._direction(entrant)),
            leaves(PLAYER_NAME=player.name, NATIONAL_ID_NUMBER=member_number(player)),
            self._standing(entrant),
            self._master_points(entrant),
        )

    def _team(self, entrant: Entrant) -> Xml:
        pairs = self._pairs.get(entrant.id, Counter())
        paired = {n for pair in pairs for n in pair}
        return branch(
            "TEAM",
            self._standing(entrant),
            self._master_points(entrant),
            *(
                branch(
                    "PAIR",
                    leaves(PAIR_NUMBER=self.pair_number(entrant.id, pair), BOARDS_PLAYED=boards),
                    *(_player(entrant.players[n - 1]) for n in pair),
                )
                for pair, boards in sorted(pairs.items())
            ),
            *(_player(player) for n, player in enumerate(entrant.players, start=1) if n not in paired),
            TEAM_ID=self._report.ids[entrant.id],
            TEAM_NAME=entrant.team,
        )

    def _direction(self, entrant: Entrant) -> str | None:
        return entrant.field if entrant.field in ("NS", "EW") and self._state.form != "teams" else None

    def _standing(self, entrant: Entrant) -> Xml:
        place = self._places.get(entrant.id)
        if place is None:
            return ()
        return leaves(
            TOTAL_SCORE=None if zero_based(self._state.rules) and not self._report.by_match else figure(place.score),
            PERCENTAGE=figure(place.percent),
            WINS_OR_DRAWS=self._wins[entrant.id] if self._report.by_match else None,
            PLACE=f"{place.rank}{'=' * place.shared}",
            ADJUSTMENT=adjustment(self._report, entrant),
        )

    def _master_points(self, entrant: Entrant) -> Xml:
        points = self._report.master_points.get(entrant.id)
        kind = self._report.publication.master_point_type
        if self.in_hundredths and points is not None:  # Australian files give these bare, and a 0 as well
            return leaves(MASTER_POINTS_AWARDED=str(round(points * 100)), MASTER_POINT_TYPE=kind)
        awarded = leaves(MASTER_POINTS_AWARDED=short_figure(points), MASTER_POINT_TYPE=kind)
        return branch("MASTER_POINTS", awarded) if points else ()


def adjustment(report: Report, entrant: Entrant) -> str | None:
    """Fines and bonuses, and a carry-over that is simply added as they are."""
    amount = sum(each.amount for each in report.adjustments.get(entrant.id, ()))
    amount += 0 if entrant.carry_over_boards else entrant.carry_over
    return short_figure(amount) if amount else None


def _player(player: Player) -> Xml:
    return branch("PLAYER", leaves(PLAYER_NAME=player.name, NATIONAL_ID_NUMBER=member_number(player)))


def member_number(player: Player) -> str:
    return one_line(player.member) if has_number(one_line(player.member)) else ""
