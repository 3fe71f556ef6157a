"""The seating for cards, with what the checker says of it."""

from collections.abc import Mapping
from dataclasses import asdict

from topboard.log.protocol import Stamp
from topboard.model.shapes import to_plain
from topboard.model.sitting import Sitting
from topboard.movements.balance import quality
from topboard.movements.checker import faults
from topboard.movements.plan import TITLES
from topboard.tournament.state import Tournament
from topboard.views.movement import cards
from topboard.views.query import Query
from topboard.views.withheld import for_director


def movement(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    part = state.movements
    groups: dict[tuple[int, str], list[Sitting]] = {}
    for s in state.seating.sittings():
        groups.setdefault((s.session, s.section), []).append(s)
    sections = []
    for (session, section), sittings in groups.items():
        chosen = part.chosen.get((session, section))
        qf = quality(sittings) if state.form == "pairs" and not (chosen and chosen.two_winners) else None
        sections.append(
            {
                "session": session,
                "section": section,
                "title": TITLES[chosen.kind] if chosen else None,
                "movement": to_plain(chosen) if chosen else None,
                "qf": None if qf is None else round(qf, 2),
                **cards(sittings, (chosen and chosen.copies) or 1),
            }
        )
    return {
        "sections": sections,
        "faults": [asdict(fault) for fault in faults(state.seating.sittings(), state.form, part.copies())],
        "set_aside": list(map(for_director(state), state.irregularities.set_aside)),
    }


QUERIES = [Query("movement", "Table cards, guide cards, relays, balance, faults and results set aside", movement)]
