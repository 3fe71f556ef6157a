"""Sending one club over one socket: which events go, in what order, and the club's own pages."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from dataclasses import replace
from functools import partial
from itertools import islice

from topboard import __version__
from topboard.club.events import EventSummary
from topboard.club.state import Club
from topboard.errors import InputError, RefusalError, code_of
from topboard.exports.copy.club import front_answers, history_answers, is_of_front
from topboard.store.interface import StoreError
from topboard.store.replica import last_token
from topboard.wire.publishing import BEAT_S, CLUB_FOLDER, MAX_UNSENT, Beat, Digest, Done, Hello, Remove, Welcome
from topboard_server.publishing.event_sender import EventSender
from topboard_server.publishing.link import Link, LinkLostError
from topboard_server.publishing.remote_folder import RemoteFolder
from topboard_server.publishing.status import Notes, SentEvent, Status, UnsentEvent
from topboard_server.services import Services

log = logging.getLogger("topboard.server")

_LOOK_EVERY_S = 0.25
_MOST_FOLLOWED = 50  # any more that are in play take turns
_MOST_FINAL_FOLLOWED = 2  # for a prize ceremony; a restore gives a worker to every event of the club
_TURN_S = 2.0
_RETRY_IN_PLAY_S, _RETRY_S = 5.0, 600.0  # after a refusal


class ClubSender:
    def __init__(self, services: Services, club: str, link: Link, notes: Notes, status: Status) -> None:
        self.status = status
        self._clubs, self._store, self._turns = services.clubs, services.store, services.publishing
        self._club, self._link, self._notes = club, link, notes
        self._held: dict[str, Digest | None] = {}  # the events that are there, with the digest if it is known
        self._followed: dict[str, tuple[EventSender, asyncio.Task[None]]] = {}
        self._sending: tuple[str, asyncio.Task[None]] | None = None  # the one that has no worker, or waits its turn
        # Every worker writes its event's summary anew, so an event has not changed while this object stands.
        self._settled: dict[str, EventSummary] = {}
        self._not_before: dict[str, float] = {}
        self._unsent: dict[str, UnsentEvent] = {}
        self._waiting = 0
        self._history_sent = False

    async def run(self) -> None:
        """Until the link or the store is lost, or the public server refuses the laptop."""
        welcome = await self._link.ask(Hello(source=await self._notes.source(), time=time.time()), Welcome)
        self._held = {tournament: held.digest for tournament, held in welcome.events.items()}
        here = set(await self._clubs.tournaments(self._club))
        for tournament in sorted(each for each, held in welcome.events.items() if held.own and each not in here):
            await self._remove(tournament)
        async with asyncio.TaskGroup() as self._group:
            for loop in (self._link.closed(), self._look(), self._beat(), self._keep_club()):
                self._group.create_task(loop)

    async def _look(self) -> None:
        while True:
            club, working = await self._clubs.club(self._club), set(await self._store.workers_requested())
            for tournament in [each for each in self._held if not club.records.is_listed(each)]:
                await self._remove(tournament)
            listed = [each for each in club.newest_first if club.records.is_listed(each.id)]
            self._follow([each for each in listed if each.id in working])
            due = [e for e in listed if self._settled.get(e.id) is not e and e.id not in self._followed]
            self._waiting = sum(each.id not in self._unsent for each in due)
            if self._sending is None or self._sending[1].done():
                self._sending = None
                if event := next((each for each in due if self._may_try(each.id)), None):
                    self._sending = event.id, self._start(event, partial(self._send_once, event, event.id in working))
            if self._sending:
                await asyncio.wait([self._sending[1]], timeout=_LOOK_EVERY_S)
            else:
                await asyncio.sleep(_LOOK_EVERY_S)

    def _follow(self, working: list[EventSummary]) -> None:
        final, others = ([each for each in working if (each.progress == "final") == way] for way in (True, False))
        wanted = {each.id: each for each in (*others[:_MOST_FOLLOWED], *final[:_MOST_FINAL_FOLLOWED])}
        for tournament, (_, task) in list(self._followed.items()):
            if task.done() or tournament not in wanted:
                task.cancel()
                del self._followed[tournament]
        for event in wanted.values():
            if event.id not in self._followed and self._may_try(event.id, in_play=True):
                self._stop(event.id)
                sender = EventSender(self._store, self._link, event.id, self._turns)
                self._held[event.id] = None
                self._followed[event.id] = sender, self._start(event, sender.follow)

    def _may_try(self, tournament: str, *, in_play: bool = False) -> bool:
        sooner = _RETRY_S - _RETRY_IN_PLAY_S if in_play else 0
        return time.monotonic() >= self._not_before.get(tournament, 0) - sooner

    async def _send_once(self, event: EventSummary, working: bool) -> None:
        tournament, store = event.id, self._store
        token = await last_token(store, tournament)
        known, held = await self._notes.sent(tournament), self._held.get(tournament)
        if held is None or known != SentEvent(token=token, release=__version__, digest=held):
            self._held[tournament] = None
            token, digest = await EventSender(store, self._link, tournament, self._turns).send_once()
            await self._notes.save_sent(tournament, SentEvent(token=token, release=__version__, digest=digest))
            self._held[tournament] = digest
        self._unsent.pop(tournament, None)
        if working:
            self._not_before[tournament] = time.monotonic() + _TURN_S
        else:
            self._settled[tournament] = event

    async def _remove(self, tournament: str) -> None:
        """Only what the public server says it has is named, since an unlisted event's id is its link."""
        self._stop(tournament)
        del self._held[tournament]
        self._unsent.pop(tournament, None)
        await self._link.ask(Remove(folder=tournament), Done)

    def _stop(self, tournament: str) -> None:
        self._settled.pop(tournament, None)
        self._not_before.pop(tournament, None)
        if followed := self._followed.pop(tournament, None):
            followed[1].cancel()
        if self._sending and self._sending[0] == tournament:
            self._sending[1].cancel()

    def _start(self, event: EventSummary, work: Callable[[], Awaitable[None]]) -> asyncio.Task[None]:
        return self._group.create_task(self._attempt(event.id, event.name, work))

    async def _attempt(self, folder: str, name: str, work: Callable[[], Awaitable[None]]) -> None:
        """One event that cannot be sent must not hold up the others."""
        try:
            await work()
        except* (StoreError, LinkLostError):
            raise
        except* Exception as errors:
            error = errors.exceptions[0]
            if not isinstance(error, InputError):
                log.exception("%s could not be published", folder or self._club)
                error = RefusalError("fault", "Topboard failed on it. Its log has the details.")
            code = code_of(error)
            passing = code in ("changed", "busy")  # opening the folder anew mends these
            if not passing:
                self._unsent[folder] = UnsentEvent(id=folder, name=name, code=code, reason=str(error))
            self._not_before[folder] = time.monotonic() + (_TURN_S if passing else _RETRY_S)

    async def _keep_club(self) -> None:
        while True:
            await self._attempt(CLUB_FOLDER, "", self._follow_club)
            await asyncio.sleep(_RETRY_IN_PLAY_S if CLUB_FOLDER not in self._unsent else _RETRY_S / 10)

    async def _follow_club(self) -> None:
        """Its history can take a while, and tonight's round must not wait for that."""
        folder = await RemoteFolder.open(self._link, CLUB_FOLDER)
        async with asyncio.TaskGroup() as group:
            group.create_task(self._follow_front(folder))
            group.create_task(self._follow_history(folder))

    async def _follow_front(self, folder: RemoteFolder) -> None:
        async for club in self._club_changes():
            await folder.replace(front_answers(club), is_of_front, self._turns)

    async def _follow_history(self, folder: RemoteFolder) -> None:
        sent = None
        async for club in self._club_changes():
            if (version := await asyncio.to_thread(_history_version, club)) != sent:
                await folder.replace(history_answers(club), lambda name: not is_of_front(name), self._turns)
                self._unsent.pop(CLUB_FOLDER, None)
                sent, self._history_sent = version, True

    async def _club_changes(self) -> AsyncIterator[Club]:
        seen = None
        while True:
            if (club := await self._clubs.club(self._club)) is not seen:
                yield (seen := club)
            await asyncio.sleep(_LOOK_EVERY_S)

    async def _beat(self) -> None:
        """Every few seconds, and as soon as there is something else to say."""
        due, live = 0.0, False
        while True:
            status, said = self._present_status(), (live, self.status.state, self.status.unsent)
            # Tonight's event does not wait for the years before it to be called live.
            live = live or status.state == "live" or (bool(self._followed) and not self._behind())
            if time.monotonic() >= due or said != (live, status.state, status.unsent):
                now, due = time.time(), time.monotonic() + BEAT_S
                await self._link.ask(Beat(live=live, unsent=tuple(each.id for each in status.unsent), time=now), Done)
                self.status = replace(status, as_of=now) if live else status
                await self._notes.save_status(self.status)
            await asyncio.sleep(_LOOK_EVERY_S)

    def _behind(self) -> int:
        return sum(not sender.caught_up and each not in self._unsent for each, (sender, _) in self._followed.items())

    def _present_status(self) -> Status:
        for tournament in [each for each, (sender, _) in self._followed.items() if sender.caught_up]:
            self._unsent.pop(tournament, None)
        waiting = self._waiting + self._behind()
        done = not waiting and (self._history_sent or CLUB_FOLDER in self._unsent)
        unsent = tuple(islice(self._unsent.values(), MAX_UNSENT))
        return replace(
            self.status, state="live" if done else "sending", code="", reason="", waiting=waiting, unsent=unsent
        )


def _history_version(club: Club) -> object:
    return club.history, club.records.series, club.records.settings, club.records.filings
