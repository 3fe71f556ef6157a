"""Who takes part, and what they are called."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Role, Stamp
from topboard.model.entrant import DIRECTIONS, Entrant, Player, Substitute
from topboard.model.names import name_words
from topboard.model.record import MAX_ENTRANTS, Id, is_blank, record
from topboard.tournament.field.naming import check_substitutes, named_at, sitting_now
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
        for entrant in self.entrants:
            check_substitutes(state, entrant.id, entrant.substitutes)
        named = (
            replace(e, players=_named(e.players, state.entrants.get(e.id)), team="" if is_blank(e.team) else e.team)
            for e in self.entrants
        )
        return [EntrantsSet(entrants=tuple(named))]


@record
class GiveNames(Command):
    """Name an entrant's players. A table may do so for those who sit or have sat there.

    Someone new whom a table names in a later session is a substitute for that session.
    """

    type: Literal["give_names"] = "give_names"
    entrant: Id
    players: Annotated[tuple[Player, ...], Len(1, 12)]

    roles: ClassVar[tuple[Role, ...]] = ("director", "table")

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        entrant, seating = state.entrant(self.entrant), state.seating
        if stamp.role != "table":
            return [NamesGiven(entrant=self.entrant, players=_named(self.players, entrant))]
        here = (s for seated in seating.rounds.values() for s in seated.tables.get(stamp.table, ()))
        reached = [s for s in here if self.entrant in s.entrants and seating.table_has_reached(stamp.table, s.round)]
        if not reached:
            raise RefusalError("not_seated_here", f"{self.entrant} has not sat at table {stamp.table}.")
        named = named_at(state, entrant, _named(self.players, entrant), sitting_now(state, reached))
        substitutes = None if named.substitutes == entrant.substitutes else named.substitutes
        return [NamesGiven(entrant=self.entrant, players=named.players, substitutes=substitutes)]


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
    substitutes: tuple[Substitute, ...] | None = None  # None leaves them as they are

    def apply(self, state: Tournament) -> None:
        entrant = state.entrants[self.entrant]
        substitutes = entrant.substitutes if self.substitutes is None else self.substitutes
        state.rename(replace(entrant, players=self.players, substitutes=substitutes))


def _named(players: Iterable[Player], before: Entrant | None) -> tuple[Player, ...]:
    """A name of only spaces is no name. A name or number that was typed over no longer stands for the same person."""
    linked = {each.person: each for each in before.everyone if each.person} if before else {}
    named = (replace(each, name="") if is_blank(each.name) else each for each in players)
    return tuple(_unless_typed_over(each, linked.get(each.person, each)) for each in named)


def _unless_typed_over(player: Player, was: Player) -> Player:
    if (player.name, player.member) == (was.name, was.member):
        return player
    may_be_the_same = not set(name_words(player.name)).isdisjoint(name_words(was.name))
    return replace(player, person="", private=player.private and may_be_the_same)


def one_winner(state: Tournament) -> list[Fact]:
    """Joins the ranking lists of the two directions, and leaves any others alone."""
    lined = tuple(replace(each, field=None) for each in state.entrants.values() if each.field in DIRECTIONS)
    return [EntrantsSet(entrants=lined)] if lined else []
