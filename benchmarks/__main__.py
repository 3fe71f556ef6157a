"""Run the benchmarks and print their figures."""

import argparse
import json
import os
import resource
import sys
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path
from statistics import median

import uvloop

from benchmarks import arithmetic, chart, fanout, growth, load, long_work, phone_bytes, relay, room, round_end, starting
from benchmarks.rig import LOAD_CORE, Comparison

Benchmark = Callable[[int], Awaitable[dict[str, Comparison]]]

BASELINES: dict[str, Benchmark] = {
    "nchan": fanout.against_nchan,
    "delay": relay.delay,
    "intake": relay.intake,
    "round_end": round_end.round_end,
    "update": arithmetic.update,
    "rescore": arithmetic.rescore,
    "draw": arithmetic.draw,
    "growth": growth.growth,
    "phone_bytes": phone_bytes.phone_bytes,
    "reopen": starting.reopen,
    "score_start": starting.score_start,
}
GOALS = {
    "fanout_vs_nchan": 1.15,
    "viewer_memory_vs_nchan": 1.5,
    "delay_vs_relay": 1.4,
    "intake_vs_relay": 0.6,
    "round_end_vs_relay": 3,
    "update_vs_recount": 0.02,
    "rescore_whole_vs_peer": 3,
    "draw_vs_rustworkx": 0.05,
    "growth_10x": 11,
    "phone_bytes_vs_whole_pages": 0.1,
    "reopen_vs_replay": 0.2,
    "score_start_vs_numpy": 3,
}
# These set one of Topboard's costs against another of its own, and are left out of a quick run.
ROOM: dict[str, Benchmark] = {
    "phones": room.phones,
    "tiebreaks": room.tiebreaks,
    "names": room.names,
    "long_work": long_work.long_work,
    "many_events": room.many_events,
}
GOALS |= {
    "scorecard_vs_cached": 4,
    "place_vs_cached": 20,
    "tiebreaks_vs_none": 3,
    "names_vs_result": 3,
    "wait_vs_long_work": 0.2,
    "events_500_vs_32": 1.5,
}
BENCHMARKS = BASELINES | ROOM


def share_of_goal(key: str, ratio: float) -> float:
    """At most 1 when the goal is met. Intake is the one ratio that should be high."""
    return GOALS[key] / ratio if key == "intake_vs_relay" else ratio / GOALS[key]


def _spread(values: Sequence[float]) -> str:
    middle, low, high = (f"{float(f'{each(values):.3g}'):g}" for each in (median, min, max))
    return f"{middle} ({low}-{high})"


async def measure(names: Sequence[str], runs: int) -> dict[str, float]:
    ratios = {}
    for name in names:
        if name in load.MEASUREMENTS:
            print(f"{name}: {await load.MEASUREMENTS[name]()}", file=sys.stderr)
            continue
        for key, found in (await BENCHMARKS[name](runs)).items():
            ratios[key] = float(f"{found.ratio:.4g}")
            verdict = "met" if share_of_goal(key, found.ratio) <= 1 else "MISSED"
            figures = f"{_spread(found.ours)} against {_spread(found.theirs)} {found.unit}"
            head = f"{key}: {_spread(found.ratios)}, goal {GOALS[key]} {verdict}"
            print("; ".join(filter(None, (head, figures, found.note))), file=sys.stderr)
    return ratios


def main() -> None:
    known = [*BENCHMARKS, *load.MEASUREMENTS]
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--quick", action="store_true", help="only the baselines, from two runs each and not five")
    parser.add_argument("--json", action="store_true", help="print the ratios as one JSON document")
    parser.add_argument("--only", nargs="+", choices=known)
    parser.add_argument("--runs", type=int)
    parser.add_argument("--chart", type=Path, help="draw the ratios in this SVG file")
    options = parser.parse_args()

    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    os.sched_setaffinity(0, {LOAD_CORE})
    names = options.only or (list(BASELINES) if options.quick else known)
    ratios = uvloop.run(measure(names, options.runs or (2 if options.quick else 5)))
    if options.chart:
        bars = [(key, ratios[key], GOALS[key], share_of_goal(key, ratios[key])) for key in GOALS if key in ratios]
        options.chart.write_text(chart.svg(bars), encoding="utf-8")
    if options.json:
        print(json.dumps({"ratios": ratios}))


main()
