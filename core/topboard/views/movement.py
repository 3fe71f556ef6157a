"""Seating as table cards and guide cards show it."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.model.record import number_order
from topboard.model.rules import Form
from topboard.model.sitting import Sitting
from topboard.movements.balance import quality
from topboard.movements.build import numbered
from topboard.movements.checker import Fault, faults
from topboard.movements.plan import TITLES, Movement
from topboard.movements.sharing import Relay, relays, sharers
from topboard.movements.suggestion import Suggestion, summary
from topboard.tournament.state import Tournament
from topboard.views.policy import Audience
from topboard.views.results import ResultView, result_view


class _CardLine(TypedDict):
    round: int
    boards: list[int]
    segment: int
    shares_with: list[str]


class TableCardLine(_CardLine):
    table: int
    ns: list[str]
    ew: list[str]


class GuideCardLine(_CardLine):
    table: str
    direction: str  # NS or EW; one seat for an individual
    partner: str | None
    opponents: list[str]  # none at a sit-out


class TableCard(TypedDict):
    table: str
    rounds: list[TableCardLine]


class GuideCard(TypedDict):
    entrant: str
    rounds: list[GuideCardLine]


class SectionCards(TypedDict):
    session: int
    section: str
    title: str | None
    movement: Movement | None
    qf: float | None
    tables: list[TableCard]
    guides: list[GuideCard]
    relays: list[Relay]


class MovementCards(TypedDict):
    sections: list[SectionCards]
    faults: list[Fault]
    set_aside: list[ResultView]


@dataclass(frozen=True, slots=True, kw_only=True)
class DescribedMovement(Suggestion):
    entrants: int
    copies: int
    relays: list[Relay]
    sittings: list[TableCardLine]


def movement_cards(audience: Audience) -> MovementCards:
    state = audience.state
    groups: dict[tuple[int, str], list[Sitting]] = {}
    for s in state.seating.sittings():
        groups.setdefault((s.session, s.section), []).append(s)
    return {
        "sections": [_section(state, *where, sittings) for where, sittings in groups.items()],
        "faults": faults(state.seating.sittings(), state.form, state.movements.copies()),
        "set_aside": [result_view(audience, result) for result in state.irregularities.still_set_aside],
    }


def described(movement: Movement, form: Form, entrants: int) -> DescribedMovement:
    """A movement with no tournament: its figures and sittings. A faulty one is refused."""
    seated = numbered(movement, form, entrants)
    for fault in faults(seated.sittings, form):
        if (fault.kind, movement.kind) != ("rematch", "double_round_robin"):
            raise RefusalError(fault.kind, fault.message, round=fault.round)
    return DescribedMovement(
        **asdict(summary(movement, form, seated)),
        entrants=entrants,
        copies=seated.copies,
        relays=relays(seated.sittings),
        sittings=_card_lines(seated.sittings, seated.copies),
    )


def _section(state: Tournament, session: int, section: str, sittings: Sequence[Sitting]) -> SectionCards:
    chosen = state.movements.chosen.get((session, section))
    qf = quality(sittings) if state.form == "pairs" and not (chosen and chosen.two_winners) else None
    names = {s.table: s.table_id for s in sittings}
    tables: dict[int, list[TableCardLine]] = {table: [] for table in sorted(names)}
    guides: dict[str, list[GuideCardLine]] = {}
    for line in _card_lines(sittings, (chosen and chosen.copies) or 1):
        tables[line["table"]].append(line)
        for who, step in _guide_lines(line, names[line["table"]]):
            guides.setdefault(who, []).append(step)
    return {
        "session": session,
        "section": section,
        "title": TITLES[chosen.kind] if chosen else None,
        "movement": chosen,
        "qf": None if qf is None else round(qf, 2),
        "tables": [{"table": names[table], "rounds": lines} for table, lines in tables.items()],
        "guides": [{"entrant": who, "rounds": guides[who]} for who in sorted(guides, key=number_order)],
        "relays": relays(sittings),
    }


def _guide_lines(line: TableCardLine, table: str) -> Iterator[tuple[str, GuideCardLine]]:
    for direction, own, other in (("NS", line["ns"], line["ew"]), ("EW", line["ew"], line["ns"])):
        for n, who in enumerate(own):
            step: GuideCardLine = {
                "round": line["round"],
                "segment": line["segment"],
                "boards": line["boards"],
                "shares_with": line["shares_with"],
                "table": table,
                "direction": direction if len(own) == 1 else direction[n],
                "partner": own[1 - n] if len(own) == 2 and other else None,
                "opponents": other,
            }
            yield who, step


def _card_lines(sittings: Sequence[Sitting], copies: int) -> list[TableCardLine]:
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
