"""Starting from nothing: a new server on a long log, and a command."""

import gc
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from benchmarks.asking import Asker
from benchmarks.rig import Comparison, Server, hub_beside, launched, topboard
from topboard import MonradPlan
from topboard.log.protocol import Command, Stamp
from topboard.store.entries import pack_steps
from topboard.store.interface import LogEntry
from topboard.store.redis_store import RedisStore
from topboard.store.replica import Replica
from topboard.store.snapshots import Snapshot, pack_snapshot
from topboard.store.summaries import write_summary
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.registry import ENGINE
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.state.seating import Round
from topboard.views.policy import SNAPSHOT
from topboard_clients.players import invented_entrants, play_board

_PAIRS, _ROUNDS = 4000, 42  # which is 252,000 results
_EVENT = "0123456789"
_STEPS_IN_AN_ENTRY = 500  # as when a round's results come at once, which makes the log quickest to read


def _results(seated: Round, rng: random.Random) -> Iterator[tuple[SubmitResult, Stamp]]:
    """Each board's results are drawn from 200 simulated plays of it."""
    for board in seated.sittings[0].boards:
        plays = [play_board(board, [str(n)], ["0"], 1) for n in range(200)]
        for table in seated.tables:
            command = SubmitResult(
                round=seated.number, table=table, board=board, draw=seated.draw, outcome=rng.choice(plays)
            )
            yield command, Stamp(role="table", table=table, at=time.time())


async def _store_long_event(store: RedisStore) -> tuple[str, bytes]:
    """Played with no server, which is quicker. Gives the last token, and a snapshot from before the last round."""
    replica, rng, snapshot = Replica(store, _EVENT), random.Random(1), b""
    state = replica.state

    async def commit(commands: Iterable[tuple[Command, Stamp]]) -> None:
        steps = [step for command, stamp in commands for step in ENGINE.handle(state, command, stamp)]
        steps += ENGINE.advance(state)
        for start in range(0, len(steps), _STEPS_IN_AN_ENTRY):
            position = replica.position + 1
            entry = LogEntry(position, str(position), 0, *pack_steps(steps[start : start + _STEPS_IN_AN_ENTRY]))
            await store.commit(_EVENT, entry, replica.token, None)
            replica.reached(entry)

    start = (
        CreateTournament(name="Benchmark"),
        SetEntrants(entrants=invented_entrants(_PAIRS, 2, 1)),
        StartMonrad(plan=MonradPlan(rounds=_ROUNDS, seed="1")),
    )
    await commit((command, Stamp(role="director")) for command in start)
    for number in range(1, _ROUNDS + 1):
        if number == _ROUNDS:
            snapshot = pack_snapshot(Snapshot(replica.position, replica.token, replica.inbox, state))
        await commit(_results(state.seating.rounds[number], rng))
    if len(state.results) != _PAIRS // 2 * _ROUNDS * 3:
        raise RuntimeError("some results were refused")
    await write_summary(replica)
    await store.register(_EVENT)
    return replica.token, snapshot


async def _first_standings(beside: Server) -> tuple[float, float, bytes]:
    """Seconds, megabytes at the most, and the answer."""
    async with launched(*hub_beside(beside)) as fresh:
        with Asker(fresh.port) as asker:
            began = time.perf_counter()
            answer = await asker.get(f"/api/v1/tournaments/{_EVENT}/standings")
        return time.perf_counter() - began, fresh.peak_memory_bytes() / 1e6, answer


async def reopen(runs: int) -> dict[str, Comparison]:
    """The snapshot is a round behind the log, which is nearly as far as a worker lets it fall."""
    async with launched(*topboard()) as server:
        store = RedisStore(server.redis_url)
        gc.disable()  # only the making of the event is quicker for it
        token, snapshot = await _store_long_event(store)
        gc.enable()
        ours, theirs = [], []
        for _ in range((runs + 1) // 2):
            await store.write_pages(_EVENT, token, {SNAPSHOT: snapshot})
            ours.append(await _first_standings(server))
            await store.write_pages(_EVENT, token, {SNAPSHOT: None})
            theirs.append(await _first_standings(server))
        await store.close()
    if len({answer for _, _, answer in ours + theirs}) != 1:
        raise RuntimeError("the snapshot gives other standings than the log")
    note = f"at most {ours[0][1]:.0f} MB against {theirs[0][1]:.0f} MB; the snapshot has {len(snapshot) / 1e6:.1f} MB"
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
