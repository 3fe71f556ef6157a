"""Reading lists for the director to look over. Nothing is changed. The body is the file, or the pasted text."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from typing_extensions import TypedDict

from topboard.formats.entries.columns import ENTRY_COLUMNS, MEMBER_COLUMNS
from topboard.formats.entries.layout import Layout, ListSample, sample_of
from topboard.formats.entries.lists import EntryList, numbers_in_use, read_entries
from topboard.formats.entries.members import MemberList, read_members
from topboard.formats.vp_table import read_vp_table
from topboard.model.match_rules import Band
from topboard.model.rules import Form
from topboard.tournament.field.handicaps import is_worked_out
from topboard.tournament.state import Tournament
from topboard.views.club.audience import ClubAudience
from topboard.views.club.suggestions import NameMatch, by_number, has_register, name_matches, numbered_members
from topboard.views.qualifying import qualifiers
from topboard_server.api.call import Call
from topboard_server.api.endpoint import FILE, ONE, Endpoint, YesOrNo

_PASTED = "the pasted text"


@dataclass(frozen=True, slots=True)
class MatchedEntryList(EntryList):
    matches: list[NameMatch]  # who in the register may be meant by a name without a number; none is taken unasked


class VictoryPointTable(TypedDict):
    bands: Sequence[Band]


async def entries(
    call: Call,
    form: Form = "pairs",
    file: str = "",
    encoding: str = "",
    columns: str = "",
    first_line: int | None = None,
) -> EntryList:
    layout = Layout(encoding, columns, first_line)
    return await asyncio.to_thread(read_entries, await call.body(), form, file[:200] or _PASTED, layout=layout)


async def entries_for_tournament(
    call: Call,
    file: str = "",
    renumber: YesOrNo = "no",
    encoding: str = "",
    columns: str = "",
    first_line: int | None = None,
) -> MatchedEntryList:
    """Entries without numbers get free ones; with `renumber`, 1, 2, 3 and on, whoever has those now."""
    body, records = await call.body(), await call.services.clubs.records(call.club)

    def reader(state: Tournament) -> Callable[[], EntryList]:
        present = list(state.entrants.values())
        return partial(
            read_entries,
            body,
            state.form,
            file[:200] or _PASTED,
            present=present,
            members=[*numbered_members(records), *state.members.values()],
            reserved=numbers_in_use(present, begun=state.play_has_begun) if renumber == "no" else set(),
            worked_out={who for who in state.entrants if is_worked_out(state, who)},
            layout=Layout(encoding, columns, first_line),
        )

    read = await asyncio.to_thread(await call.services.ask(call.tournament, reader))
    if not has_register(records):
        return MatchedEntryList(read.entrants, read.notes, read.replaces, [])

    def matched(audience: ClubAudience) -> MatchedEntryList:
        entrants = [each.with_players(partial(by_number, records)) for each in read.entrants]
        return MatchedEntryList(entrants, read.notes, read.replaces, name_matches(audience, entrants))

    return await call.show_club(matched)


async def qualified(call: Call, event: str, places: int | None = None, percent: int = 0) -> EntryList:
    await call.services.require(event, call.club)
    rules, present = await call.services.ask(call.tournament, lambda state: (state.rules, set(state.entrants)))
    entrants = await call.services.show(event, call.who, lambda audience: qualifiers(audience, rules, places, percent))
    return EntryList(entrants, [], [each.id for each in entrants if each.id in present])


async def members(
    call: Call, file: str = "", encoding: str = "", columns: str = "", first_line: int | None = None
) -> MemberList:
    layout = Layout(encoding, columns, first_line)
    return await asyncio.to_thread(read_members, await call.body(), file[:200] or _PASTED, layout=layout)


async def list_columns(
    call: Call, of: Literal["entries", "members"] = "entries", file: str = "", encoding: str = ""
) -> ListSample:
    known = ENTRY_COLUMNS if of == "entries" else MEMBER_COLUMNS
    return await asyncio.to_thread(sample_of, await call.body(), known, file[:200] or _PASTED, encoding)


async def vp_table(call: Call, file: str = "") -> VictoryPointTable:
    return {"bands": await asyncio.to_thread(read_vp_table, await call.body(), file[:200] or _PASTED)}


ENDPOINTS = [
    Endpoint("POST", "/api/v1/previews/entries", "Read an entry list for a `form`", entries, body=FILE),
    Endpoint("POST", "/api/v1/previews/members", "Read a member list", members, body=FILE),
    Endpoint(
        "POST", "/api/v1/previews/columns", "The top of a list, for choosing its `columns`", list_columns, body=FILE
    ),
    Endpoint("POST", "/api/v1/previews/vp-table", "Read a VP table, for `matches.own_table`", vp_table, body=FILE),
    Endpoint(
        "POST",
        f"{ONE}/previews/entries",
        "Read an entry list with this tournament's form and entrants, and the club's register",
        entries_for_tournament,
        body=FILE,
    ),
    Endpoint(
        "GET",
        f"{ONE}/qualifiers",
        "An entry list of the first `places` in another `event`, with `percent` of their scores carried over",
        qualified,
    ),
]
