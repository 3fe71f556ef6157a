"""Member numbers, which are never public."""

from collections.abc import Mapping

from topboard.errors import RefusalError
from topboard.log.protocol import Stamp
from topboard.model.member import member_key
from topboard.model.record import number_order
from topboard.model.shapes import to_plain
from topboard.tournament.state import Tournament
from topboard.views.query import Query


def member(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    found = state.members.get(member_key(params["number"]))
    if found is None:
        raise RefusalError("not_found", "No member has this number. A guest needs only a name.")
    return to_plain(found)


def entry_list(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    return {
        "form": state.form,
        "entrants": [to_plain(state.entrants[number]) for number in sorted(state.entrants, key=number_order)],
        "members": [to_plain(each) for each in state.members.values()],
    }


QUERIES = [
    Query("members/{number}", "The name behind one member number", member, ("table", "director")),
    Query("entry-list", "The entrants and the member list, as `set_entrants` and `set_members` take them", entry_list),
]
