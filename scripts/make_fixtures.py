"""Write a backup and a data folder of each kind, which the tests then open in every later release.

    python scripts/make_fixtures.py NAME [--overwrite]

They go in tests/compat/fixtures/NAME. Never overwrite those of a release: add a set under a new name.
"""

import argparse
import asyncio
import json
import shutil
import tempfile
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any

from redis import Redis

from fixture_events import CLUB, EVENTS
from topboard.club.addresses import FIRST_CLUB
from topboard.club.changes.office import FileEvent
from topboard.log.protocol import Stamp, Verdict
from topboard.model.shapes import to_plain
from topboard.store.backup import snapshot, take_backup
from topboard.store.clubs import Clubs
from topboard.store.entries import pack_command, unpack_steps
from topboard.store.interface import Store
from topboard.store.replica import Replica
from topboard.store.restore import restore_backup
from topboard.tournament.registry import ENGINE, FACTS
from topboard_server.hosting.data_folder import Kind, open_store
from topboard_server.hosting.private_redis import private_url
from topboard_workers.worker import Worker

FIXTURES = Path(__file__).resolve().parent.parent / "tests" / "compat" / "fixtures"
_START = 1_768_500_000.0


@asynccontextmanager
async def _working(store: Store) -> AsyncIterator[None]:
    worker = asyncio.create_task(Worker(store).run())
    yield
    await asyncio.sleep(0.5)  # for the last pages
    worker.cancel()
    await asyncio.wait([worker])


async def _decided(replica: Replica, command: dict[str, Any], stamp: Stamp) -> Verdict:
    await replica.store.append(replica.tournament, [pack_command(command, stamp)])
    async with asyncio.timeout(30):
        while command["id"] not in (state := await replica.catch_up()).verdicts or ENGINE.due(state):
            await asyncio.sleep(0.005)
    return state.verdicts[command["id"]]


async def _go_back(store: Store, tournament: str) -> None:
    """To a backup from before a renaming, which is then offered again, and left."""

    async def keep(tournament: str, newer: bytes) -> str:
        return "nowhere"

    replica, stamp = Replica(store, tournament), Stamp(role="director", at=_START)
    backup, renaming = await take_backup(store, [tournament]), {"id": "later", "type": "describe", "name": "Undone"}
    await _decided(replica, renaming, stamp)
    await restore_backup(store, backup, keep=keep, go_back=True)
    for command in (renaming, {"id": "settled", "type": "settle_offered", "leave": ["later"]}):
        await _decided(replica, command, stamp)


async def _fill(store: Store) -> dict[str, Any]:
    """Play the events, and say what a later release should find."""
    expected = {}
    clubs, owner = Clubs(store), Stamp(role="director", staff_role="owner", author="Olga Owner")
    for change in CLUB:
        await clubs.change(FIRST_CLUB, change, owner)
    async with _working(store):
        for event in EVENTS:
            tournament = event.__name__
            replica = Replica(store, tournament)
            await store.register(tournament)
            state = replica.state
            for number, sent in enumerate(event(state)):
                command = {"id": f"{tournament}-{number}", **sent.command}
                verdict = await _decided(replica, command, replace(sent.stamp, at=_START + number))
                if verdict.status != sent.status:
                    raise SystemExit(f"{command} should be {sent.status}, and got {verdict}")
            places = [[place.id, place.rank, round(place.score, 6)] for place in state.standings().places()]
            expected[tournament] = {"name": state.name, "final": state.final, "places": places}
        await _go_back(store, EVENTS[1].__name__)
    await clubs.change(FIRST_CLUB, FileEvent(id="archived", event=EVENTS[1].__name__, archived=True), owner)
    last = EVENTS[-1].__name__
    renaming = {"id": "undecided", "type": "describe", "name": "Renamed by a command that was not yet decided"}
    await store.append(last, [pack_command(renaming, Stamp(role="director", at=_START))])
    expected[last]["name"] = renaming["name"]
    return expected


async def _first_of_each_fact(store: Store) -> dict[str, Any]:
    """With every field spelled out, so that a changed default shows."""
    found: dict[str, Any] = {}
    for tournament in await store.tournaments():
        for _, _, verdicts, facts in (await snapshot(store, tournament))[0].log:
            for fact in (asdict(fact) for step in unpack_steps(verdicts, facts) for fact in step.facts):
                found.setdefault(fact["type"], fact)
    return found


def _compact(folder: Path) -> None:
    """Redis's file holds every page ever written until it is rewritten."""
    with Redis.from_url(private_url(folder / "redis")) as redis:
        redis.bgrewriteaof()
        while redis.info("persistence")["aof_rewrite_in_progress"]:
            time.sleep(0.05)


async def make(target: Path) -> None:
    kinds: tuple[Kind, ...] = ("redis", "sqlite")
    for kind in kinds:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            async with open_store(folder, kind=kind) as (store, _):
                tournaments, facts = await _fill(store), await _first_of_each_fact(store)
                records = (await Clubs(store).records(FIRST_CLUB)).by_key
                (target / "backup.topboard").write_bytes(await take_backup(store))
                if kind == "redis":
                    _compact(folder)
            (folder / "redis" / "redis.log").unlink(missing_ok=True)
            shutil.make_archive(str(target / f"{kind}-folder"), "zip", folder)
    _write_lines(target / "tournaments.jsonl", [{"id": name, **value} for name, value in tournaments.items()])
    plain = {key: {name: v for name, v in to_plain(each).items() if name != "changed"} for key, each in records.items()}
    _write_lines(target / "records.jsonl", [{"key": key, "record": each} for key, each in plain.items()])
    _write_lines(target / "facts.jsonl", list(facts.values()))
    print(f"Wrote {target}. Kinds of fact that it lacks: {', '.join(sorted(FACTS.keys() - facts.keys())) or 'none'}.")


def _write_lines(path: Path, values: list[Any]) -> None:
    path.write_text("".join(f"{json.dumps(value)}\n" for value in values))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name")
    parser.add_argument("--overwrite", action="store_true")
    arguments = parser.parse_args()
    target = FIXTURES / arguments.name
    if target.exists() and not arguments.overwrite:
        raise SystemExit(f"{target} is already there. Choose another name, or give --overwrite.")
    target.mkdir(parents=True, exist_ok=True)
    asyncio.run(make(target))


if __name__ == "__main__":
    main()
