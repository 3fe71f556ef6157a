"""One tournament's loop: read the inbox, decide, commit, draw, write pages."""

import asyncio
import logging
import secrets
import time
from collections.abc import Sequence

from topboard.errors import InputError, RefusalError
from topboard.log.engine import refuse, step_of
from topboard.log.protocol import Command, Stamp, Step, Verdict
from topboard.store.clubs import Clubs
from topboard.store.entries import RecentCommands, as_stored, pack_steps
from topboard.store.format import NewerFormatError
from topboard.store.interface import InboxItem, LogEntry, Store
from topboard.store.replica import Replica
from topboard.tournament.registry import ENGINE
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.room.calls import AnswerCall, CallDirector, CancelCall, DismissSuspect
from topboard.tournament.room.tables import ClaimTable, FinishRound
from topboard.tournament.state import Tournament
from topboard.wire.codec import unpack
from topboard_workers.club_link import ClubLink
from topboard_workers.metrics import count_commit
from topboard_workers.offload.pool import ProcessPool
from topboard_workers.publisher import Publisher
from topboard_workers.snapshots import SnapshotWriter

log = logging.getLogger("topboard.worker")

_WAIT_S = 2.0
_SLOW_S = 0.02
_IDLE_WHEN_FINAL_S = 5.0
_FAULT = RefusalError("fault", "Topboard failed on this command, and changed nothing. Its log has the details.")
# These are decided in microseconds, whatever the event's size, so a thread would cost more than they do.
_QUICK = (SubmitResult, FinishRound, ClaimTable, CallDirector, CancelCall, AnswerCall, DismissSuspect)


class OutOfDateError(Exception):
    """The state in memory cannot be trusted, and must be rebuilt from the log."""


class Owner:
    def __init__(
        self, store: Store, tournament: str, idle_s: float, clubs: Clubs, pool: ProcessPool, recent: RecentCommands
    ) -> None:
        self._recent = recent
        self._store = store
        self._pool = pool
        self._tournament = tournament
        self._idle_s = idle_s
        self._replica = Replica(store, tournament)
        self._club = ClubLink(clubs, self._replica)
        self._poison: set[str] = set()  # commands whose facts could not be applied
        self._draw_failed_at = -1
        self.ready = False  # whether it has read the log and written the pages

    @property
    def size(self) -> int:
        """How much there is to rebuild."""
        return len(self._replica.state.verdicts)

    async def run(self) -> None:
        """Until the tournament has been idle for long enough."""
        while True:
            state = await self._replica.catch_up()
            snapshots = SnapshotWriter(self._replica, self._pool)
            try:
                return await self._serve(await Publisher.start(self._store, self._tournament, state), snapshots)
            except OutOfDateError as reason:
                log.warning("rebuilding %s: %s", self._tournament, reason)
                self._replica.reset()
                self._club.reset()
            finally:
                snapshots.stop()

    async def _serve(self, publisher: Publisher, snapshots: SnapshotWriter) -> None:
        replica, active, looked_again = self._replica, time.monotonic(), False
        if steps := await self._club.consult():
            await self._commit(steps, None, publisher)
        await self._advance(publisher)
        while True:
            items = await self._store.read_inbox(self._tournament, replica.inbox, 0 if publisher.dirty else _WAIT_S)
            if items:
                began = time.monotonic()
                await self._commit(await self._handle(items), items[-1], publisher)
                await self._advance(publisher)
                active = time.monotonic()
                if active - began > _SLOW_S and not looked_again:
                    looked_again = True  # a busy server's first result may be the start of a rush
                    continue
            looked_again = False
            if publisher.dirty:  # never idle then, or the last pages would not be written
                if not items or publisher.may_publish:
                    if not await publisher.publish(replica.token):
                        raise OutOfDateError("another worker has committed")
                    await self._club.sum_up()
                    self.ready = True
            elif not items:
                snapshots.start_if_due()
                idle_s = _IDLE_WHEN_FINAL_S if replica.state.final else self._idle_s
                if time.monotonic() - active > idle_s and not snapshots.busy:
                    return

    async def _handle(self, items: Sequence[InboxItem]) -> list[Step]:
        steps = []
        for item in items:
            try:
                command, stamp = self._recent.unpack(item.data)
            except NewerFormatError:
                raise
            except InputError as error:  # taken by a server of another version
                steps += ENGINE.take(self._replica.state, _unreadable(item, error), self._decide)
                continue
            if isinstance(command, _QUICK):
                steps += self._one(command, stamp)
            else:  # the loop waits for the thread, so the state never has two users
                steps += await asyncio.to_thread(self._one, command, stamp)
        return steps

    def _one(self, command: Command, stamp: Stamp) -> list[Step]:
        try:
            return ENGINE.handle(self._replica.state, command, stamp, self._decide)
        except Exception:
            log.exception("command %s could not be applied", command.id)
            self._poison.add(command.id)
            raise OutOfDateError("a command was half applied") from None

    def _decide(self, state: Tournament, command: Command, stamp: Stamp) -> Step:
        """A command that makes the code raise is refused, so that it never blocks the inbox."""
        if command.id not in self._poison:
            try:
                step = ENGINE.decide(state, command, stamp)
                return step if isinstance(command, _QUICK) else as_stored(step)
            except Exception:
                log.exception("command %s could not be decided", command.id)
        return refuse(command, stamp, _FAULT)

    async def _advance(self, publisher: Publisher) -> None:
        """Make the draws that are due. The inbox waits meanwhile, and the commit proves that their inputs stand."""
        replica = self._replica
        while self._draw_failed_at != replica.position:
            try:
                if (work := ENGINE.due(replica.state)) is None:
                    return
                step = as_stored(await asyncio.to_thread(step_of, work, time.time()))
                steps = ENGINE.take(replica.state, step, self._decide)
            except Exception:
                log.exception("the draw for %s failed", self._tournament)
                self._draw_failed_at = replica.position
                raise OutOfDateError("a draw failed") from None
            await self._commit(steps, None, publisher)

    async def _commit(self, steps: list[Step], last: InboxItem | None, publisher: Publisher) -> None:
        replica, steps = self._replica, [*steps, *await self._club.consult()]
        read = last.position if last else replica.inbox
        entry = LogEntry(replica.position + 1, secrets.token_hex(8), read, *pack_steps(steps))
        if not await self._store.commit(self._tournament, entry, replica.token, last.nonce if last else None):
            raise OutOfDateError("the log or the inbox is not as it was read")
        replica.reached(entry)
        count_commit(steps)
        publisher.note(steps)


def _unreadable(item: InboxItem, error: InputError) -> Step:
    sent = unpack(item.data)
    table = sent["stamp"].get("table", "")
    verdict = Verdict(id=sent["command"]["id"], status="refused", reason=str(error), table=table)
    return Step(Stamp(role="system", at=time.time()), (), verdict)
