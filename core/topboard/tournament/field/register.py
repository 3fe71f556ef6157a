"""What the club's register has to say of the players. The worker asks it whenever they change."""

from typing import ClassVar, Literal

from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.entrant import Player
from topboard.model.record import record
from topboard.tournament.state import Tournament


@record
class ConsultClub(Command):
    """Have the club's register asked again for the players' numbers and wishes. The server sends this by itself."""

    type: Literal["consult_club"] = "consult_club"

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [ClubConsulted()]


@record
class ClubConsulted(Fact):
    type: Literal["club_consulted"] = "club_consulted"

    def apply(self, state: Tournament) -> None:
        """The worker acts on the count of these."""


@record
class PlayersLinked(Fact):
    type: Literal["players_linked"] = "players_linked"
    changes: tuple[tuple[Player, Player], ...]  # before and after

    def apply(self, state: Tournament) -> None:
        changes = dict(self.changes)
        affected = [each for each in state.entrants.values() if not changes.keys().isdisjoint(each.everyone)]
        for each in affected:
            state.rename(each.with_players(lambda player: changes.get(player, player)))
