"""An entrant's private link, which shows its own boards before they are open to all."""

from typing import ClassVar, Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Role, Stamp
from topboard.model.record import Id, RoundNumber, record
from topboard.tournament.state import Tournament

# A link is a code, named `7/own` for entrant 7. No table is called that, since a table's name ends in a digit.
LINK_SUFFIX = "/own"


@record
class LinkHolder(Stamp):
    """A viewer who has shown an entrant's link. Viewers send no commands, so this is never stored."""

    entrant: str


@record
class ShowLink(Command):
    """Let the sending table fetch the private link of an entrant who sits there in `round`.

    Opponents could scan it too, so the director is told if another sitting has already shown it.
    """

    type: Literal["show_link"] = "show_link"
    entrant: Id
    round: RoundNumber

    roles: ClassVar[tuple[Role, ...]] = ("table",)

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        if not sits_at(state, self.entrant, self.round, stamp.table):
            raise RefusalError("not_seated_here", f"{self.entrant} does not sit at table {stamp.table} now.")
        if (self.round, stamp.table) in state.links.get(self.entrant, ()):
            return []
        return [LinkShown(entrant=self.entrant, round=self.round, table=stamp.table)]


@record
class LinkShown(Fact):
    type: Literal["link_shown"] = "link_shown"
    entrant: Id
    round: RoundNumber
    table: Id

    def apply(self, state: Tournament) -> None:
        state.links.setdefault(self.entrant, []).append((self.round, self.table))


def sits_at(state: Tournament, entrant: str, round_number: int, table: str) -> bool:
    """Whether the entrant is seated there in that round, and the table has come to it and not gone beyond."""
    seated = state.seating.rounds.get(round_number)
    here = seated is not None and any(entrant in sitting.entrants for sitting in seated.tables.get(table, ()))
    beyond = state.tables.latest_round.get(table, 0) > round_number
    return here and not beyond and state.seating.table_has_reached(table, round_number)
