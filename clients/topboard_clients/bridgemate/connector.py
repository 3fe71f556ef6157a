"""The maker's client, run in a thread, with its silent failures made into errors."""

import asyncio
import json
from collections.abc import Sequence
from contextlib import suppress
from http.client import HTTPException
from typing import Any, NamedTuple, Protocol

from bridgemate_dataconnector import DataConnectorClient, UrllibTransport
from bridgemate_dataconnector.dto import DataConnectorResponseData as Data
from bridgemate_dataconnector.dto import ErrorType, ScoringProgramRequest, ScoringProgramResponse
from bridgemate_dataconnector.dto import ScoringProgramDataConnectorCommands as Ask

_TIMEOUT_S = 5.0
# The client asks again when it times out, which for these would start Bridgemate's software twice.
_SLOW = (Ask.InitializeEvent, Ask.ContinueEvent)
_PASSING = (ErrorType.Busy, ErrorType.NoConnection, ErrorType.TimeOut, ErrorType.EmptyResponse)


class ConnectorDownError(Exception):
    """It may or may not have done what was asked."""


class RejectedError(Exception):
    def __init__(self, asked: Ask, response: ScoringProgramResponse) -> None:
        super().__init__(f"{asked.name}, {response.error_type.name}: {str(response.serialized_data)[:300]}")


class Dto(Protocol):
    def to_dict(self) -> dict[str, Any]: ...


class Queue(NamedTuple):
    new: Ask
    everything: Ask
    accept: Ask


class Polled(NamedTuple):
    items: list[dict[str, Any]]
    position: int  # of the last


RESULTS = Queue(Ask.PollQueueForNewResults, Ask.PollQueueForAllResults, Ask.AcceptResultQueueItems)
PLAYERS = Queue(Ask.PollQueueForNewPlayerData, Ask.PollQueueForAllPlayerData, Ask.AcceptPlayerDataQueueItems)
SEATS = Queue(Ask.PollQueueForNewParticipations, Ask.PollQueueForAllParticipations, Ask.AcceptParticipantQueueItems)
CALLS = Queue(Ask.PollQueueForNewTdCalls, Ask.PollQueueForAllTdCalls, Ask.AcceptTdCallQueueItems)


class Connector:
    def __init__(self, address: str | None, club_id: str, licence: str) -> None:
        """With no address, the maker's client finds the Data Connector on this computer."""
        self.club_id, self._address, self._licence = club_id, address, licence
        self._quick, self._slow = UrllibTransport(_TIMEOUT_S), UrllibTransport()

    async def send(self, asked: Ask, guid: str, data: Dto | Sequence[Dto]) -> None:
        plain = [each.to_dict() for each in data] if isinstance(data, Sequence) else data.to_dict()
        await self._ask(asked, guid, json.dumps(plain), harmless=ErrorType.NoUpdates)

    async def poll(self, queue: Queue, guid: str, *, everything: bool = False) -> Polled:
        response = await self._ask(queue.everything if everything else queue.new, guid, "", harmless=ErrorType.NoData)
        return Polled(_items(response), response.last_queue_item_id)

    async def accept(self, queue: Queue, guid: str, polled: Polled) -> None:
        await self._ask(queue.accept, guid, json.dumps(polled.position), harmless=ErrorType.NoUpdates)

    async def knows(self, guid: str) -> bool:
        """Whether the units have been started with this session."""
        for asked in (Ask.GetAllMovements, RESULTS.everything):
            with suppress(RejectedError):
                if _items(await self._ask(asked, guid, "", harmless=ErrorType.NoData)):
                    return True
        return False

    async def _ask(self, asked: Ask, guid: str, data: str, *, harmless: ErrorType) -> ScoringProgramResponse:
        # A new client each time: it looks for the local port only when it is made, and that port may change.
        transport = self._slow if asked in _SLOW else self._quick
        client = DataConnectorClient(self.club_id, self._licence, self._address, transport)
        request = ScoringProgramRequest(command=asked, session_guid=guid, serialized_data=data)
        try:
            response = await asyncio.to_thread(client.send_request, request)
        except (OSError, HTTPException, ValueError, TypeError) as error:  # it lets a broken answer through
            raise ConnectorDownError(client.base_address) from error
        if response.error_type in _PASSING:
            raise ConnectorDownError(client.base_address)
        if response.data_type == Data.Error and response.error_type != harmless:
            raise RejectedError(asked, response)
        return response


def _items(response: ScoringProgramResponse) -> list[dict[str, Any]]:
    if response.data_type in (Data.Error, Data.OK) or not (response.serialized_data or "").strip():
        return []
    try:
        items = json.loads(response.serialized_data or "") or []
    except ValueError:
        items = None
    if not isinstance(items, list) or not all(isinstance(each, dict) for each in items):
        raise RejectedError(response.request_command, response)
    return items
