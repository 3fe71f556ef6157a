"""Starting from nothing: a new server on a long log, and a command."""

import asyncio
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.asking import Asker
from benchmarks.hall import Hall, burst, hall
from benchmarks.rig import Comparison, hub_beside, launched, topboard
from topboard.store.redis_store import RedisStore
from topboard.store.replica import last_token
from topboard.views.policy import SNAPSHOT

_ROUNDS = 42  # of 6,000 results


async def _first_standings(room: Hall) -> tuple[float, float, bytes]:
    """Seconds, megabytes, and the answer."""
    async with launched(*hub_beside(room.server)) as fresh:
        with Asker(fresh.port) as asker:
            began = time.perf_counter()
            answer = await asker.get(f"{room.api}/standings")
        return time.perf_counter() - began, fresh.memory_bytes() / 1e6, answer


async def reopen(runs: int) -> dict[str, Comparison]:
    """The snapshot is a round behind the log, which is nearly as far as it can be."""
    async with launched(*topboard()) as server, hall(server, 4000, _ROUNDS) as room:
        store, tournament = RedisStore(server.redis_url), room.director.tournament
        await room.play(_ROUNDS - 1)
        for _ in range(2):  # one snapshot may have been under way, and the next waits for a lull
            await asyncio.sleep(3)
            await server.settled()
        (snapshot,) = await store.read_pages(tournament, [SNAPSHOT])
        await burst(room.tables, await room.results(_ROUNDS))
        await server.settled()
        ours, theirs, token = [], [], await last_token(store, tournament)
        for _ in range((runs + 1) // 2):
            await store.write_pages(tournament, token, {SNAPSHOT: snapshot})
            ours.append(await _first_standings(room))
            await store.write_pages(tournament, token, {SNAPSHOT: None})
            theirs.append(await _first_standings(room))
        await store.close()
    if len({answer for _, _, answer in ours + theirs}) != 1:
        raise RuntimeError("the snapshot gives other standings than the log")
    note = f"{ours[0][1]:.0f} MB against {theirs[0][1]:.0f} MB; the snapshot has {len(snapshot or b'') / 1e6:.1f} MB"
    return {"reopen_vs_replay": Comparison("s", [each[0] for each in ours], [each[0] for each in theirs], note)}


def _wall_s(*arguments: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - began


async def score_start(runs: int) -> dict[str, Comparison]:
    rows = "".join(f'{table} {table + 10} "{table * 10}"\n' for table in range(1, 11))
    games = "".join(
        f'[Board "{board}"]\n[Scoring "MatchPoints"]\n[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n{rows}\n'
        for board in range(1, 25)
    )
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "event.pbn").write_text(games)
        score = "-m", "topboard_server", "score", f"{folder}/event.pbn", "--json"
        _wall_s(*score)  # so that its bytecode is cached, as numpy's is
        ours, theirs = zip(*((_wall_s(*score), _wall_s("-c", "import numpy")) for _ in range(4 * runs)), strict=True)
    return {"score_start_vs_numpy": Comparison("s", ours, theirs)}
