"""What Topboard asks of a store. Positions count from 1; 0 is before the first."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Protocol

RECORD_WRITES_KEPT = 1000  # a reader who is further behind reads the whole collection


class StoreError(Exception):
    """The store is away, or cannot write. The call may or may not have taken effect."""


class DamagedError(StoreError):
    """What is on disk is not what was written."""

    def __init__(self, found: str) -> None:
        super().__init__(
            f"The store is damaged. {found} Run `topboard repair` on its data folder, with Topboard stopped."
        )
        self.found = found


class RestoredError(StoreError):
    """The log that a reader was following has been replaced by a backup's."""

    def __init__(self) -> None:
        super().__init__("the tournament was restored from a backup")


class InboxItem(NamedTuple):
    position: int
    nonce: str  # tells this item from another that took its position after a failover
    data: bytes


@dataclass(frozen=True, slots=True)
class LogEntry:
    position: int
    token: str
    inbox: int  # the last inbox position that has been dealt with
    verdicts: bytes
    facts: bytes


@dataclass(frozen=True, slots=True)
class Cursor:
    log: int
    pages: int
    restores: int = 0


@dataclass(frozen=True, slots=True)
class Ends:
    """How far a tournament had come."""

    token: str  # of the log's last entry
    inbox: int  # the last position given out


@dataclass(frozen=True, slots=True)
class News:
    cursor: Cursor
    verdicts: list[bytes]
    pages: set[str] | None  # the pages that changed; None if the reader fell so far behind that any may have


@dataclass(frozen=True, slots=True)
class Head:
    """The latest write to a collection of records. A failover can repeat its position, but not its token."""

    position: int = 0
    token: str = ""


@dataclass(frozen=True, slots=True)
class RecordChanges:
    head: Head
    records: dict[str, bytes | None]  # None for one that was removed
    whole: bool  # whether these are all that there are, and replace what the reader had


class Store(Protocol):
    """Every method raises StoreError when the store is lost. A write that returns is on disk."""

    async def prepare(self) -> None:
        """Mark the store with today's format. Raises NewerFormatError, changing nothing, if it has a later one."""

    async def verify(self) -> None:
        """Raise DamagedError if the store can tell that its files are. It may read them all."""

    async def check(self) -> None:
        """Raise unless a write would be taken now."""

    async def epoch(self, tournament: str) -> str:
        """A name that changes whenever writes may have been lost: a restart, a failover, a restore.

        Raises unless a write would be taken now.
        """

    async def warnings(self) -> list[str]:
        """Settings under which acknowledged results could be lost."""

    async def close(self) -> None: ...

    async def register(self, tournament: str) -> None: ...

    async def exists(self, tournament: str) -> bool: ...

    async def tournaments(self) -> list[str]:
        """Oldest first."""

    async def remove(self, tournament: str) -> None:
        """Destroy all that is stored of it."""

    async def read_records(self, collection: str, since: Head) -> RecordChanges:
        """What was written after `since`; or everything, if that write is long ago or was lost."""

    async def write_records(self, collection: str, records: Mapping[str, bytes | None], after: Head | None) -> bool:
        """Set records, or remove them with None, all or none. With `after`, only if that is still the latest write."""

    async def append(self, tournament: str, commands: Sequence[bytes]) -> None:
        """Add to the inbox, and request a worker if none holds the lease."""

    async def read_inbox(self, tournament: str, after: int, wait_s: float = 0) -> list[InboxItem]:
        """A batch of what follows `after`, waiting that long for the first."""

    async def commit(self, tournament: str, entry: LogEntry, after_token: str, nonce: str | None) -> bool:
        """Add the entry if the log ends with `after_token` and the inbox holds `nonce` at `entry.inbox`.

        `nonce` is None for an entry that deals with no new command. Items before `entry.inbox` may be dropped.
        """

    async def read_log(self, tournament: str, after: int) -> list[LogEntry]:
        """A batch of what follows `after`."""

    async def replace(
        self, tournament: str, log: Sequence[LogEntry], commands: Sequence[bytes], only_at: Ends | None
    ) -> bool:
        """Put this log and inbox in place of what there is, all or nothing, unless that has moved on from `only_at`.

        Pages are removed, and inbox positions go on from where they were. The first of `commands` is a dummy, which the
        new log counts as already dealt with. It is there for a worker that still has the old state in memory: that
        worker reads it, fails to commit because the log's token has changed, and so rebuilds from the new log.
        """

    async def write_pages(self, tournament: str, token: str, pages: Mapping[str, bytes | None]) -> bool:
        """Set pages, or remove them with None, if the log ends with `token`."""

    async def read_pages(self, tournament: str, names: Sequence[str]) -> list[bytes | None]: ...

    async def page_names(self, tournament: str) -> list[str]: ...

    async def cursor(self, tournament: str) -> Cursor:
        """Where the log and the pages stand now."""

    async def follow(self, tournament: str, cursor: Cursor, wait_s: float) -> News:
        """What has happened since `cursor`, waiting that long for anything. Raises RestoredError after `replace`."""

    async def share_presence(self, tournament: str, server: str, note: bytes, seconds: float) -> list[bytes]:
        """Keep a server's note that long, or drop it if empty, and give every server's. Notes need not reach disk."""

    async def request_worker(self, tournament: str) -> None:
        """Ask for a worker."""

    async def workers_requested(self) -> list[str]:
        """The tournaments that have a worker or want one."""

    async def lease(self, tournament: str, worker: str, seconds: float) -> bool:
        """Take or renew the lease. It only saves wasted work: commits are safe without it."""

    async def release(self, tournament: str, worker: str, *, retire: bool = False) -> None:
        """Give up the lease. With `retire`, no worker is wanted until there is something in the inbox."""
