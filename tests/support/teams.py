"""Teams events for tests."""

from tests.support.room import Room
from topboard.model.match import MatchRuling
from topboard.model.result import Artificial, Assigned, Outcome, Weighted
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.matches.commands import RuleOnMatch, SubmitMatchTotal
from topboard.tournament.seating.publishing import PublishSeating

PLUS, MINUS = Artificial(grade="average_plus"), Artificial(grade="average_minus")


def assigned(*shares):
    return Assigned(scores=tuple(Weighted(score=score, percent=percent) for score, percent in shares))


def match(home, away, boards, *, round=1, table=1, label=None, **fields):
    """The two tables of a match."""
    fields |= {"round": round, "boards": tuple(boards), "match": label or f"{home}v{away}"}
    return [
        Sitting(table=table, ns=(home,), ew=(away,), **fields),
        Sitting(table=table + 1, ns=(away,), ew=(home,), **fields),
    ]


def bye(team, *, round=1, table=9, **fields):
    return [Sitting(round=round, table=table, ns=(team,), ew=(), boards=(), **fields)]


class Teams(Room):
    def __init__(self, sittings, entrants=2, form="teams", **rules):
        super().__init__(entrants, form, **rules)
        self.do(PublishSeating(sittings=tuple(sittings)))

    def enter(self, table, board, outcome, round=1, **fields):
        """As the director, over whatever is there. A number is North-South's score."""
        old = self.state.results.get(Slot(round, str(table), board))
        outcome = Outcome(score=outcome) if isinstance(outcome, int) else outcome
        self.do(self.result(round, str(table), board, outcome, replaces=old and old.version, **fields))

    def total(self, label, home_imps, away_imps, segment=None, **fields):
        home, away = self.state.fixtures[label].teams
        old = self.state.match_book.totals.get(label, {}).get(segment)
        fields = {"home": home, "away": away, "replaces": old and old.version, **fields}
        return self.send(
            SubmitMatchTotal(match=label, segment=segment, home_imps=home_imps, away_imps=away_imps, **fields)
        )

    def rule(self, label, **ruling):
        self.do(RuleOnMatch(match=label, ruling=MatchRuling(**ruling)))

    def scores(self, through_round=None):
        return {place.id: place.score for place in self.state.standings(through_round).places()}
