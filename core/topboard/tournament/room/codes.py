"""Revoking a table's code."""

from typing import ClassVar, Literal

from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import Count, Id, record
from topboard.tournament.room.links import LINK_SUFFIX
from topboard.tournament.state import Tournament


@record
class RevokeCode(Command):
    """Give a table a new code. Devices that hold the old one are cut off.

    With `7/own` for `table`, it replaces the private link of entrant 7.
    """

    type: Literal["revoke_code"] = "revoke_code"
    table: Id

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [CodeRevoked(table=self.table, generation=state.tables.generations.get(self.table, 0) + 1)]


@record
class CodeRevoked(Fact):
    type: Literal["code_revoked"] = "code_revoked"
    table: Id
    generation: Count

    def apply(self, state: Tournament) -> None:
        state.tables.generations[self.table] = self.generation
        state.tables.traffic.pop(self.table, None)
        state.tables.over_quota.discard(self.table)
        if self.table.endswith(LINK_SUFFIX):
            state.links.pop(self.table.removesuffix(LINK_SUFFIX), None)
