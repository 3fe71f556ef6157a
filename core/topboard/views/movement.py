"""Seating as table cards and guide cards show it."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

from topboard.errors import RefusalError
from topboard.model.record import number_order
from topboard.model.rules import Form
from topboard.model.sitting import Sitting
from topboard.movements.adviser import summary
from topboard.movements.build import numbered
from topboard.movements.checker import faults
from topboard.movements.plan import Movement
from topboard.movements.sharing import relays, sharers


def sitting_rows(sittings: Sequence[Sitting], copies: int) -> list[dict[str, Any]]:
    shared = sharers(sittings, copies)
    return [
        {
            "round": s.round,
            "table": s.table,
            "ns": list(s.ns),
            "ew": list(s.ew),
            "boards": list(s.boards),
            "segment": s.segment,
            "shares_with": shared.get((s.round, s.table_id), []),
        }
        for s in sorted(sittings, key=lambda s: (s.round, s.table, s.segment))
    ]


def cards(sittings: Sequence[Sitting], copies: int) -> dict[str, Any]:
    """For one section of one session: a card for each table, a guide for each entrant, and the relays."""
    names = {s.table: s.table_id for s in sittings}
    tables: dict[int, list[dict[str, Any]]] = {table: [] for table in sorted(names)}
    guides: dict[str, list[dict[str, Any]]] = {}
    for row in sitting_rows(sittings, copies):
        tables[row["table"]].append(row)
        for way, other in (("ns", "ew"), ("ew", "ns")):
            for n, who in enumerate(row[way]):
                step = {key: row[key] for key in ("round", "segment", "boards", "shares_with")}
                step["table"] = names[row["table"]]
                step["direction"] = (way if len(row[way]) == 1 else way[n]).upper()
                step["partner"] = row[way][1 - n] if len(row[way]) == 2 and row[other] else None
                step["opponents"] = row[other]  # none at a sit-out
                guides.setdefault(who, []).append(step)
    return {
        "tables": [{"table": names[table], "rounds": rows} for table, rows in tables.items()],
        "guides": [{"entrant": who, "rounds": guides[who]} for who in sorted(guides, key=number_order)],
        "relays": [asdict(relay) for relay in relays(sittings)],
    }


def described(movement: Movement, form: Form, entrants: int) -> dict[str, Any]:
    """A movement with no tournament: its figures and sittings. A faulty one is refused."""
    seated = numbered(movement, form, entrants)
    for fault in faults(seated.sittings, form):
        if (fault.kind, movement.kind) != ("rematch", "double_round_robin"):
            raise RefusalError(fault.kind, fault.message, round=fault.round)
    return {
        **asdict(summary(movement, form, seated)),
        "entrants": entrants,
        "copies": seated.copies,
        "relays": [asdict(relay) for relay in relays(seated.sittings)],
        "sittings": sitting_rows(seated.sittings, seated.copies),
    }
