"""What passes between one session and the Data Connector. All that is remembered here may be lost at any moment."""

import logging
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import TypeVar

from bridgemate_dataconnector import dto
from bridgemate_dataconnector.dto import ScoringProgramDataConnectorCommands as Ask

from topboard.errors import InputError
from topboard.model.member import Member
from topboard.model.shapes import from_plain, to_plain
from topboard.model.units import UnitCall
from topboard.views.bridgemates.batch import UnitBatch, last_of_each
from topboard.views.bridgemates.plan import UnitSession
from topboard_clients.bridgemate.connector import CALLS, PLAYERS, RESULTS, SEATS, Connector, Dto, RejectedError
from topboard_clients.bridgemate.results import call_from, full_name, resolved_dto, result_dto, result_from, seat_from
from topboard_clients.bridgemate.server import Server
from topboard_clients.bridgemate.session import Session

log = logging.getLogger("topboard.bridgemate")

T = TypeVar("T")

_MEMBERS_EVERY_S = 60.0
_RETRY_S = 5.0


class UnknownEventError(Exception):
    """The units were started with this session, and Bridgemate's software no longer has it."""


class Exchange:
    def __init__(self, server: Server, connector: Connector, session: UnitSession, language: str) -> None:
        self.guid, self.load = session.guid, session.load.number
        self.delivered = 0  # the last revision that has been sent whole
        self.rejection = ""  # why the Data Connector has refused something, until it takes it
        self._server, self._connector, self._language = server, connector, language
        self._heard: int | None = None
        self._sent: dict[str, object] = {}  # the last of each kind
        self._sent_for: tuple[UnitSession, list[Member]] | None = None
        self._calls: dict[tuple[str, int], UnitCall] = {}  # that wait, as far as the units know
        self._members: list[Member] = []
        self._members_due = self._retry_at = 0.0

    async def open(self, session: UnitSession) -> None:
        """Starts the units, unless that may have been done before. Otherwise it only wakes Bridgemate's software."""
        self._heard = None
        if session.loaded or await self._connector.knows(self.guid):
            commands = dto.InitDTO.StartBCS | dto.InitDTO.Command_StartReading
            carry_on = dto.ContinueDTO(event_guid=self.guid, club_id=self._connector.club_id, commands=commands)
            try:
                await self._connector.send(Ask.ContinueEvent, "", carry_on)
            except RejectedError as error:
                if not await self._connector.knows(self.guid):
                    raise UnknownEventError(str(error)) from None
            return
        made = await self._made(session)
        await self._connector.send(Ask.InitializeEvent, "", made.start())
        self._sent = {kind: data for kind, _, data in self._parts(session, made)}

    def resync(self) -> None:
        """The server has been away, and may have lost what it was last given."""
        self._heard, self.delivered, self._sent_for = None, 0, None

    async def receive(self, session: UnitSession) -> None:
        """Nothing is accepted before the event has it. At first, and if the event has lost some, all is read again."""
        if session.heard < (self._heard or 0) or session.revision < self.delivered:
            self.resync()
        for everything in (True, False) if self._heard is None else (False,):
            await self._receive_results(everything=everything)
            for receive in (self._receive_seats, self._receive_calls):
                with suppress(RejectedError):  # results must come in even from one that has no such queue
                    await receive(everything=everything)

    async def send(self, session: UnitSession) -> None:
        """A part that is refused does not hold up the others, but results wait for their movement."""
        members = await self._fresh_members()
        if self._sent_for == (session, members) and not (self.rejection and time.monotonic() > self._retry_at):
            return
        refused: dict[Ask, str] = {}
        for kind, asked, data in self._parts(session, await self._made(session)):
            if data and data != self._sent.get(kind):
                self._sent.pop(kind, None)  # if the answer is lost, the units may hold either
                if await self._try(asked, data, refused):
                    self._sent[kind] = data
        if self.delivered != session.revision and Ask.UpdateMovement not in refused:
            results = [result_dto(self.guid, each) for each in session.results]
            if not results or await self._try(Ask.PutResults, results, refused):
                self.delivered = session.revision
        self._sent_for, self.rejection = (session, members), next(iter(refused.values()), "")
        self._retry_at = time.monotonic() + _RETRY_S

    async def resolve_calls(self, session: UnitSession) -> None:
        """`session` must have been asked for after the calls were received."""
        for table in self._calls.keys() - set(session.calling):
            with suppress(RejectedError):
                await self._connector.send(Ask.PutTdCalls, self.guid, [resolved_dto(self.guid, self._calls[table])])
            del self._calls[table]

    async def _try(self, asked: Ask, data: Dto | Sequence[Dto], refused: dict[Ask, str]) -> bool:
        try:
            await self._connector.send(asked, self.guid, data)
        except RejectedError as error:
            if not getattr(data, "is_deleted", False):  # that section may have gone already
                refused[asked] = str(error)
                return False
        return True

    def _parts(self, session: UnitSession, made: Session) -> Iterator[tuple[str, Ask, Dto | Sequence[Dto]]]:
        yield "players", Ask.PutPlayerData, made.players
        for letters in sorted(session.sections, key=lambda each: each not in made.letters):
            yield letters, Ask.UpdateMovement, made.update(letters)
        yield "settings2", Ask.PutBridgemate2Settings, made.settings2
        yield "settings3", Ask.PutBridgemate3Settings, made.settings3
        yield "seats", Ask.PutParticipations, made.participations
        yield "deals", Ask.PutHandrecords, made.hand_records

    async def _made(self, session: UnitSession) -> Session:
        return Session(session, await self._fresh_members(), self._connector.club_id, self._language)

    async def _fresh_members(self) -> list[Member]:
        if time.monotonic() >= self._members_due:
            self._members, self._members_due = await self._server.members(), time.monotonic() + _MEMBERS_EVERY_S
        return self._members

    async def _receive_results(self, *, everything: bool) -> None:
        polled = await self._connector.poll(RESULTS, self.guid, everything=everything)
        if polled.items or everything:
            sound = _sound(result_from(dto.ResultDTO.from_dict(each)) for each in polled.items)
            results = tuple(last_of_each(sound, lambda each: each.slot))
            self._heard = await self._server.take(UnitBatch(load=self.load, everything=everything, results=results))
        if polled.items and not everything:
            await self._connector.accept(RESULTS, self.guid, polled)

    async def _receive_seats(self, *, everything: bool) -> None:
        polled = await self._connector.poll(SEATS, self.guid, everything=everything)
        if not polled.items:
            return
        names = {}
        with suppress(RejectedError):
            typed = await self._connector.poll(PLAYERS, self.guid, everything=True)
            players = map(dto.PlayerDataDTO.from_dict, typed.items)
            names = {(each.player_number or "").strip(): full_name(each) for each in players}
        seats = _sound(filter(None, (seat_from(dto.ParticipationDTO.from_dict(each), names) for each in polled.items)))
        await self._server.take(UnitBatch(load=self.load, position=polled.position, everything=everything, seats=seats))
        if not everything:
            await self._connector.accept(SEATS, self.guid, polled)

    async def _receive_calls(self, *, everything: bool) -> None:
        polled = await self._connector.poll(CALLS, self.guid, everything=everything)
        calls = _sound(call_from(dto.TdCallDTO.from_dict(each)) for each in polled.items)
        if polled.items and not everything:
            await self._server.take(UnitBatch(load=self.load, position=polled.position, calls=calls))
            await self._connector.accept(CALLS, self.guid, polled)
        latest = {**self._calls, **{(each.letters, each.table): each for each in calls}}
        self._calls = {table: each for table, each in latest.items() if each.waiting}


def _sound(items: Iterable[T]) -> tuple[T, ...]:
    """One that names no table or board must not block the queue."""
    kept = []
    for each in items:
        try:
            kept.append(from_plain(type(each), to_plain(each)))
        except InputError as error:
            log.warning("left out of what the Bridgemates sent: %s (%s)", each, error)
    return tuple(kept)
