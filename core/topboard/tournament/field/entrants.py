"""Who takes part, and what they are called."""

from collections import Counter
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Role, Stamp
from topboard.model.entrant import Entrant, Player
from topboard.model.record import MAX_ENTRANTS, Id, record
from topboard.tournament.state import Tournament


@record
class SetEntrants(Command):
    """Add entrants, or replace the details of those with the same ids. Others stay."""

    type: Literal["set_entrants"] = "set_entrants"
    entrants: Annotated[tuple[Entrant, ...], Len(1, MAX_ENTRANTS)]

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        ids = Counter(entrant.id for entrant in self.entrants)
        commonest, count = ids.most_common(1)[0]
        if count > 1:
            raise RefusalError("duplicate_entrant", f"Number {commonest} is given twice.", entrant=commonest)
        if len(ids.keys() | state.entrants.keys()) > MAX_ENTRANTS:
            raise RefusalError("too_large", f"An event holds at most {MAX_ENTRANTS} entrants.")
        return [EntrantsSet(entrants=self.entrants)]


@record
class GiveNames(Command):
    """Name an entrant's players. A table may do so for those who sit or have sat there."""

    type: Literal["give_names"] = "give_names"
    entrant: Id
    players: Annotated[tuple[Player, ...], Len(1, 12)]

    roles: ClassVar[tuple[Role, ...]] = ("director", "table")

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        state.entrant(self.entrant)
        here = (s for seated in state.seating.rounds.values() for s in seated.tables.get(stamp.table, ()))
        first = next((sitting.round for sitting in here if self.entrant in sitting.entrants), None)
        if stamp.role == "table" and not (first and state.seating.table_has_reached(stamp.table, first)):
            raise RefusalError("not_seated_here", f"{self.entrant} has not sat at table {stamp.table}.")
        return [NamesGiven(entrant=self.entrant, players=self.players)]


@record
class EntrantsSet(Fact):
    type: Literal["entrants_set"] = "entrants_set"
    entrants: tuple[Entrant, ...]

    def apply(self, state: Tournament) -> None:
        state.change_field(put=self.entrants)


@record
class NamesGiven(Fact):
    type: Literal["names_given"] = "names_given"
    entrant: Id
    players: tuple[Player, ...]

    def apply(self, state: Tournament) -> None:
        state.entrants[self.entrant] = replace(state.entrants[self.entrant], players=self.players)


def one_winner(state: Tournament) -> list[Fact]:
    """Joins the ranking lists of the two directions, and leaves any others alone."""
    lined = tuple(replace(each, field=None) for each in state.entrants.values() if each.field in ("NS", "EW"))
    return [EntrantsSet(entrants=lined)] if lined else []
