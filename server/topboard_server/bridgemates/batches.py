"""Taking in what a link has polled. When this returns, the link may tell the Data Connector to forget it."""

import asyncio
from functools import partial

from topboard.club.addresses import club_of
from topboard.errors import RefusalError
from topboard.log.protocol import Command, Stamp
from topboard.model.member import member_key
from topboard.model.shapes import to_plain
from topboard.model.units import UnitCall, UnitSeat
from topboard.tournament.state import Tournament
from topboard.tournament.state.units import Units
from topboard.views.bridgemates.batch import FromTable, UnitBatch, calling, last_of_each, naming, new_results
from topboard.views.club.suggestions import member_with
from topboard_server.services import RECORDS_MAX_AGE_S, Services

_AT_ONCE = 200


async def take(services: Services, tournament: str, who: Stamp, batch: UnitBatch) -> int:
    """Gives how many results have been heard in all."""
    records = await services.clubs.records(club_of(tournament), RECORDS_MAX_AGE_S)

    def units_of(state: Tournament) -> Units:
        if (units := state.bridgemates.units) is None or units.load.number != batch.load:
            raise RefusalError("changed", "The Bridgemates have been cleared since this was entered.")
        return units

    def named(seat: UnitSeat, state: Tournament) -> FromTable | None:
        member = state.members.get(member_key(seat.member)) or member_with(records, seat.member)
        return naming(state, units_of(state), batch, seat, member if seat.member else None)

    def called(call: UnitCall, state: Tournament) -> FromTable | None:
        return calling(state, units_of(state), batch, call)

    async def send(command: Command, sender: Stamp) -> None:
        # The next batch is compared with what this one has left, so being stored is not enough.
        if (await services.submit(tournament, to_plain(command), sender))["status"] == "stored":
            raise RefusalError("not_scoring", "Results are stored, but no worker is scoring them. The log may say why.")

    results = await services.ask(tournament, lambda state: new_results(units_of(state), batch))
    for start in range(0, len(results), _AT_ONCE):  # each is for another board, so their order does not matter
        await asyncio.gather(*(send(each, who) for each in results[start : start + _AT_ONCE]))
    seats = last_of_each(batch.seats, lambda each: (each.letters, each.table, each.round, each.seat))
    calls = last_of_each(batch.calls, lambda each: (each.letters, each.table))
    for question in (*(partial(named, each) for each in seats), *(partial(called, each) for each in calls)):
        if sent := await services.ask(tournament, question):
            await send(sent.command, Stamp(role="table", table=sent.table, generation=sent.generation))
    return await services.ask(tournament, lambda state: units_of(state).times.total())
