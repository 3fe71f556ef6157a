"""What a worker counts, and how far the inboxes are behind. `docs/reference/monitoring.md` explains each figure."""

import asyncio
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from hashlib import sha256

from prometheus_client import Counter, Gauge, Histogram, start_http_server

from topboard.club.addresses import club_of
from topboard.errors import InputError
from topboard.log.protocol import Step
from topboard.store.backlog import undecided
from topboard.store.clubs import Clubs
from topboard.store.interface import Store, StoreError
from topboard.wire.codec import unpack

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 15, 60)
_MEASURE_EVERY_S = 2.0

_DELAY = Histogram("topboard_command_delay_seconds", "From a command's arrival to its commit", buckets=_BUCKETS)
_VERDICTS = Counter("topboard_verdicts", "Verdicts committed, repeats included", ["status", "code"])
_WAITING = Gauge("topboard_inbox_commands", "Commands stored but not yet decided, up to one batch", ["tournament"])
_LAG = Gauge("topboard_inbox_lag_seconds", "The age of the oldest command not yet decided", ["tournament"])
_STORE_UP = Gauge("topboard_store_up", "1 if the store answered when it was last asked")


def count_commit(steps: Iterable[Step]) -> None:
    now = time.time()
    kinds: dict[tuple[str, str], int] = defaultdict(int)
    for step in steps:
        if step.verdict is not None:
            kinds[step.verdict.status, step.verdict.code] += 1
            _DELAY.observe(max(0.0, now - step.stamp.at))
    for labels, count in kinds.items():
        _VERDICTS.labels(*labels).inc(count)


async def measure_inboxes(clubs: Clubs) -> None:
    """Read from the store, so that the lag shows also when no worker is alive."""
    store = clubs.store
    try:
        found = {await _label(clubs, each): await _backlog(store, each) for each in await store.workers_requested()}
    except StoreError:
        _STORE_UP.set(0)
        return
    _STORE_UP.set(1)
    _WAITING.clear()
    _LAG.clear()
    for tournament, (count, age) in found.items():
        _WAITING.labels(tournament).set(count)
        _LAG.labels(tournament).set(age)


async def _label(clubs: Clubs, tournament: str) -> str:
    """Anyone may read the figures, and an unlisted event's id is its link."""
    if (await clubs.records(club_of(tournament))).is_listed(tournament):
        return tournament
    return f"unlisted-{sha256(tournament.encode()).hexdigest()[:6]}"


async def _backlog(store: Store, tournament: str) -> tuple[int, float]:
    items = await undecided(store, tournament)
    return len(items), max(0.0, time.time() - unpack(items[0].data)["stamp"]["at"]) if items else 0.0


@asynccontextmanager
async def serve_metrics(store: Store, host: str, port: int | None) -> AsyncIterator[int | None]:
    """`/metrics` for a worker that runs alone, unless `port` is None. Gives the port that it listens on."""
    if port is None:
        yield None
        return
    try:
        server, _ = start_http_server(port, host)
    except (OSError, OverflowError) as error:
        raise InputError(f"Cannot serve metrics on {host} port {port}: {error}.") from None

    async def measure() -> None:
        clubs = Clubs(store)
        while True:
            await measure_inboxes(clubs)
            await asyncio.sleep(_MEASURE_EVERY_S)

    measuring = asyncio.create_task(measure())
    try:
        yield server.server_port
    finally:
        measuring.cancel()
        await asyncio.to_thread(server.shutdown)
        server.server_close()
