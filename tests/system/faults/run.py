"""The fault test, at any length: python -m tests.system.faults.run --faults 500 --seed 1"""

import argparse
import asyncio
import itertools
import random
import tempfile
import time
from collections import Counter, defaultdict
from contextlib import suppress
from functools import partial
from pathlib import Path

import httpx

from tests.support.live import bearer
from tests.system.faults.event import Event
from tests.system.faults.site import KEY, Site, schedule
from topboard.store.backup_file import read_backup

EVENTS_AT_ONCE = 3  # and one on each laptop
FAULTS_AT_ONCE = 4


async def run(folder, *, faults, seed, lease_s=0.6, gap_s=0.6, say=lambda line: None):
    """Play events for as long as the faults last. Gives counts of what was done, or raises."""
    counts, numbers = Counter(), itertools.count(1)

    async def read_log(url, tournament):
        async with httpx.AsyncClient(base_url=url, headers=bearer(KEY), trust_env=False, timeout=30) as http:
            while True:
                with suppress(httpx.HTTPError):
                    reply = (await http.get(f"/api/v1/tournaments/{tournament}/backup")).raise_for_status()
                    return [facts for *_, facts in read_backup(reply.content)[0].log]
                await asyncio.sleep(0.2)

    async def play(url):
        while not inflicting.done():
            event = Event(url, KEY, f"{seed}-{next(numbers)}")
            await event.play(partial(read_log, url))
            versions = sum(map(len, event.acknowledged.values()))
            counts.update(events=1, results=len(event.acknowledged), corrections=versions - len(event.acknowledged))

    async def inflict():
        busy, room, rng = defaultdict(asyncio.Lock), asyncio.Semaphore(FAULTS_AT_ONCE), random.Random(seed)

        async def one(number, fault, name, length):
            async with busy[name]:
                say(f"{number}: {fault} {name}")
                await site.suffer(fault, name, length)
            counts[fault] += 1
            room.release()

        async with asyncio.TaskGroup() as group:
            for number, card in enumerate(schedule(seed, faults), 1):
                await asyncio.sleep(gap_s * 2 * rng.random())
                await room.acquire()
                group.create_task(one(number, *card))

    async with Site(folder, lease_s) as site:
        async with asyncio.TaskGroup() as group:
            inflicting = group.create_task(inflict())
            for url in [site.url] * EVENTS_AT_ONCE + site.laptop_urls:
                group.create_task(play(url))
        site.check_logs()
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--faults", type=int, default=500)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--lease", type=float, default=0.6, help="the workers' lease, in seconds")
    parser.add_argument("--gap", type=float, default=0.6, help="the mean time between faults, in seconds")
    parser.add_argument("--keep", type=Path, help="a new folder in which to leave the logs and Redis's data")
    given, began = parser.parse_args(), time.monotonic()
    with tempfile.TemporaryDirectory(prefix="topboard-faults-") as scratch:
        if given.keep:
            given.keep.mkdir(parents=True)
        options = {"faults": given.faults, "seed": given.seed, "lease_s": given.lease, "gap_s": given.gap}
        counts = asyncio.run(run(given.keep or Path(scratch), **options, say=lambda line: print(line, flush=True)))
    print(
        f"Every guarantee held, in {time.monotonic() - began:.0f} s:", *(f"{k} {n}" for k, n in sorted(counts.items()))
    )


if __name__ == "__main__":
    main()
