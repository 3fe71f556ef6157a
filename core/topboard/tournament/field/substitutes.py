"""Naming those who play a session, or some rounds, in another's place."""

from typing import Literal

from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.entrant import Substitutes
from topboard.model.record import Id, record
from topboard.tournament.field.entrants import NamesGiven
from topboard.tournament.field.naming import check_substitutes
from topboard.tournament.state import Tournament


@record
class SetSubstitutes(Command):
    """Replace the list of a pair's or an individual's substitutes. No score changes."""

    type: Literal["set_substitutes"] = "set_substitutes"
    entrant: Id
    substitutes: Substitutes

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        players = state.entrant(self.entrant).players
        check_substitutes(state, self.entrant, self.substitutes)
        return [NamesGiven(entrant=self.entrant, players=players, substitutes=self.substitutes)]
