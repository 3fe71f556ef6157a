"""Scoring and drawing, with no server. Totals are checked against the baseline's, and draws for rematches."""

import json
import random
import subprocess
import time
from collections import Counter
from collections.abc import Callable, Sequence
from statistics import median

import rustworkx

from benchmarks.rig import ROOT, Comparison
from topboard.bridge.imps import imps
from topboard.draws.pairing import pair_off
from topboard.model.result import Outcome, Result, completed
from topboard.model.rules import Rules
from topboard.model.sitting import Sitting
from topboard.scoring.ledger import Ledger
from topboard.scoring.methods import method_for
from topboard.scoring.precision import UNIT
from topboard.tournament.state import Tournament
from topboard.tournament.state.seating import Round
from topboard.views.ranking import ranking_page
from topboard.wire.codec import pack
from topboard_clients.players import invented_entrants, play_board

Board = list[tuple[int, int, int]]  # N-S, E-W, and N-S's score; pairs count from 0
Values = Callable[[list[tuple[int, int]]], dict[int, float]]


def _ms(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return (time.perf_counter() - began) * 1000


def _session(pairs: int) -> tuple[Tournament, list[Board]]:
    """Nine rounds of three boards. Each board's results are drawn from 500 simulated plays of it."""
    rng = random.Random(1)
    state = Tournament(entrants={who.id: who for who in invented_entrants(pairs, 0, 1)})
    boards: list[Board] = []
    for number in range(1, 10):
        order = rng.sample(range(pairs), pairs)
        meetings = list(zip(order[::2], order[1::2], strict=True))
        played = tuple(range(3 * number - 2, 3 * number + 1))
        sittings = tuple(
            Sitting(round=number, table=table, ns=(str(ns + 1),), ew=(str(ew + 1),), boards=played)
            for table, (ns, ew) in enumerate(meetings, start=1)
        )
        state.seating.put(Round(number, str(number), sittings), ())
        for board in played:
            plays = [completed(play_board(board, [str(n)], ["0"], 1), board) for n in range(1, 501)]
            boards.append([])
            for sitting, meeting in zip(sittings, meetings, strict=True):
                outcome = rng.choice(plays)
                state.record(_result(sitting, board, outcome))
                boards[-1].append((*meeting, outcome.score or 0))
    return state, boards


def _result(at: Sitting, board: int, outcome: Outcome) -> Result:
    return Result(
        round=at.round,
        table=at.table_id,
        board=board,
        ns=at.ns,
        ew=at.ew,
        outcome=outcome,
        version="",
        by="table",
        at=0,
    )


def _matchpoints(frequencies: list[tuple[int, int]]) -> dict[int, float]:
    """Zero-based, so that East-West's value is North-South's with its sign turned, as at IMPs."""
    values: dict[int, float] = {}
    below, results = 0, sum(count for _, count in frequencies)
    for score, count in frequencies:
        values[score] = 2 * below + count - results
        below += count
    return values


def _butler(frequencies: list[tuple[int, int]]) -> dict[int, float]:
    total = sum(score * count for score, count in frequencies) - frequencies[0][0] - frequencies[-1][0]
    mean = total / (sum(count for _, count in frequencies) - 2)
    datum = int(abs(mean) / 10 + 0.5) * (10 if mean > 0 else -10)
    return {score: imps(score - datum) for score, _ in frequencies}


def _cross_imps(frequencies: list[tuple[int, int]]) -> dict[int, float]:
    others = sum(count for _, count in frequencies) - 1
    return {score: sum(imps(score - other) * n for other, n in frequencies) / others for score, _ in frequencies}


def _recount(boards: Sequence[Board], pairs: int, values_of: Values) -> list[tuple[float, int]]:
    totals = [0.0] * pairs
    for board in boards:
        values = values_of(sorted(Counter(score for _, _, score in board).items()))
        for ns, ew, score in board:
            totals[ns] += values[score]
            totals[ew] -= values[score]
    return sorted(zip(totals, range(pairs), strict=True), reverse=True)


def _check(state: Tournament, totals: Sequence[tuple[float, int]]) -> None:
    scores = state.standings().scores
    if any(abs(scores[pair] - total) > 1e-5 for total, pair in totals):
        raise RuntimeError(f"the baseline's totals differ at {state.rules.method}")


def _update(state: Tournament, boards: Sequence[Board], values: Values, runs: int) -> Comparison:
    state.cache.scorer = None
    _check(state, _recount(boards, len(state.entrants), values))
    rng, results = random.Random(2), list(state.results.values())

    def one_result() -> float:
        """It is taken out, untimed, and arrives again."""
        result = rng.choice(results)
        state.scorer.replace(result, None)
        state.standings()
        began = time.perf_counter()
        state.scorer.replace(None, result)
        pack(ranking_page(state.standings(), 1, final=False))
        return (time.perf_counter() - began) * 1000

    ours, theirs = [], []
    for _ in range(10 * runs):  # many short pairs, so that both sides meet the machine at the same speed
        ours.append(median(one_result() for _ in range(25)))
        theirs.append(_ms(lambda: _recount(boards, len(state.entrants), values)))
    return Comparison("ms", ours, theirs)


async def update(runs: int) -> dict[str, Comparison]:
    state, boards = _session(10_000)
    found = {}
    for rules, values in (
        (Rules(matchpoint_scale="zero_based"), _matchpoints),
        (Rules(method="butler"), _butler),
        (Rules(method="cross_imps"), _cross_imps),
    ):
        state.rules = rules
        found[rules.method] = _update(state, boards, values, runs)
    worst = max(found.values(), key=lambda each: each.ratio)
    note = ", ".join(f"{method} {each.ratio:.4f}" for method, each in found.items())
    return {"update_vs_recount": Comparison("ms", worst.ours, worst.theirs, note)}


def _totals_ms(state: Tournament) -> tuple[float, list[float]]:
    began = time.perf_counter()
    ledger = Ledger(list(state.entrants), method_for(state.rules), state.rules)
    ledger.enter(state.results.values())
    ledger.settle()
    totals, _, _ = ledger.sums(state.seating.rounds)
    return (time.perf_counter() - began) * 1000, (totals / UNIT).tolist()


def _standings_ms(state: Tournament) -> float:
    """With what the peer does not do: reading the entry list and the seating, factoring, and ranking."""
    state.cache.scorer = None
    return _ms(state.standings)


async def rescore(runs: int) -> dict[str, Comparison]:
    """Each side starts from one object for each result, and is timed until it has the totals."""
    state, boards = _session(1000)
    session = json.dumps({"pairs": 1000, "boards": boards}).encode()
    ours, theirs, ranked = [], [], []
    for _ in range(3 * runs + 3):  # they are short, and the machine's speed drifts
        taken, totals = zip(*(_totals_ms(state) for _ in range(15)), strict=True)
        peer = json.loads(subprocess.check_output(["node", ROOT / "benchmarks/baselines/peer.js"], input=session))
        if any(abs(mine - other) > 1e-5 for mine, other in zip(totals[0], peer["totals"], strict=True)):
            raise RuntimeError("bridge-scorer's totals differ")
        ours.append(median(taken))
        theirs.append(peer["ms"])
        ranked.append(median(_standings_ms(state) for _ in range(15)))
    note = f"{Comparison('ms', ranked, theirs).ratio:.3g} through to the ranking, from the entry list and the seating"
    return {"rescore_whole_vs_peer": Comparison("ms", ours, theirs, note)}


def _weighted_matching(ranking: Sequence[str], met: dict[str, set[str]]) -> set[tuple[int, int]]:
    graph: rustworkx.PyGraph[str, int] = rustworkx.PyGraph()
    graph.add_nodes_from(ranking)
    graph.add_edges_from(
        [
            (u, v, 1000 - (v - u) ** 2)
            for u in range(len(ranking))
            for v in range(u + 1, min(u + 21, len(ranking)))
            if ranking[v] not in met[ranking[u]]
        ]
    )
    return set(rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int))


def _after_eight_rounds(seed: int) -> tuple[list[str], dict[str, set[str]]]:
    rng = random.Random(seed)
    totals = {str(number): 0.0 for number in range(400)}
    strength = {who: rng.gauss(0, 5) for who in totals}
    met: dict[str, set[str]] = {who: set() for who in totals}
    for _ in range(8):
        for a, b in pair_off(sorted(totals, key=lambda who: -totals[who]), met, {}).tables:
            margin = rng.gauss(strength[a] - strength[b], 15)
            totals[a], totals[b] = totals[a] + margin, totals[b] - margin
            met[a].add(b)
            met[b].add(a)
    return sorted(totals, key=lambda who: -totals[who]), met


def _draw_times(seed: int) -> tuple[float, float]:
    ranking, met = _after_eight_rounds(seed)
    weighted = [(ranking[u], ranking[v]) for u, v in _weighted_matching(ranking, met)]
    for tables in (pair_off(ranking, met, {}).tables, weighted):  # they solve different problems, so they may differ
        if sorted(who for table in tables for who in table) != sorted(ranking) or any(b in met[a] for a, b in tables):
            raise RuntimeError("a draw leaves someone out, or has a rematch")
    ours = median(_ms(lambda: pair_off(ranking, met, {})) for _ in range(15))
    return ours, median(_ms(lambda: _weighted_matching(ranking, met)) for _ in range(3))


async def draw(runs: int) -> dict[str, Comparison]:
    ours, theirs = zip(*map(_draw_times, range(runs)), strict=True)
    return {"draw_vs_rustworkx": Comparison("ms", ours, theirs)}
