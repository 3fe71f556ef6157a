"""The club's member list, kept with the tournament so that a number gives a name."""

from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.member import MAX_MEMBERS, Member, member_key
from topboard.model.record import record
from topboard.tournament.state import Tournament


@record
class SetMembers(Command):
    """Replace the member list. Only the director can read it; a table can look up one number at a time."""

    type: Literal["set_members"] = "set_members"
    members: Annotated[tuple[Member, ...], Len(0, MAX_MEMBERS)]

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        seen: set[str] = set()
        for each in self.members:
            if (key := member_key(each.member)) in seen:
                raise RefusalError("duplicate_member", f"Member {each.member} is listed twice.", member=each.member)
            seen.add(key)
        return [MembersSet(members=self.members)]


@record
class MembersSet(Fact):
    type: Literal["members_set"] = "members_set"
    members: tuple[Member, ...]

    def apply(self, state: Tournament) -> None:
        state.members = {member_key(each.member): each for each in self.members}
