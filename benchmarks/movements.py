"""Times every movement from cold, built and checked, and prints the slowest against the two-second limit."""

import argparse
import subprocess
import sys
import time
from contextlib import suppress

from topboard.errors import RefusalError
from topboard.movements.build import directed
from topboard.movements.plan import KINDS, PER_TABLE, Movement
from topboard.views.movement import described

LIMIT = 2.0  # seconds
MOST_TABLES = {"barometer": 100, "round_robin": 100, "double_round_robin": 100}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--every-length", action="store_true", help="every number of rounds up to 31, not only a few")
    lengths = range(1, 32) if parser.parse_args().every_length else (9, 13)
    worst = 0.0
    print(f"{'Slowest of':20}{'Timed':>6}{'Tables':>8}{'Rounds':>8}{'Built, s':>10}{'As a command, s':>17}")
    for form, kinds in KINDS.items():
        for kind in kinds:
            times = []
            for tables in range(2, MOST_TABLES.get(kind, 30) + 1):
                for rounds in (None, *lengths):
                    directed.cache_clear()
                    began = time.perf_counter()
                    with suppress(RefusalError):
                        found = described(Movement(kind=kind, rounds=rounds), form, tables * PER_TABLE[form])
                        times.append((time.perf_counter() - began, tables, found.rounds))
            built, tables, rounds = max(times)
            command = ["movement", kind, "--tables", str(tables), "--rounds", str(rounds), "--json"]
            began = time.perf_counter()
            subprocess.run([sys.executable, "-m", "topboard_server", *command], check=True, stdout=subprocess.DEVNULL)
            whole = time.perf_counter() - began
            worst = max(worst, built, whole)
            print(f"{kind:20}{len(times):6}{tables:8}{rounds:8}{built:10.2f}{whole:17.2f}", flush=True)
    print(
        f"The slowest took {worst:.2f} s, which is {'within' if worst <= LIMIT else 'OVER'} the limit of {LIMIT:g} s."
    )
    return int(worst > LIMIT)


if __name__ == "__main__":
    sys.exit(main())
