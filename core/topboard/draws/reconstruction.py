"""Rebuilding a round's seating around what some of its tables say that they played."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from topboard.draws.history import History
from topboard.draws.pairing import pair_off
from topboard.draws.tables import match_label, meeting
from topboard.model.rules import Form
from topboard.model.sitting import Side, Sitting


@dataclass(frozen=True, slots=True)
class ReportedSeat:
    """What one result says of the seating."""

    table: int
    section: str
    board: int
    ns: Side
    ew: Side


def reported_sittings(
    guess: Sequence[Sitting], reports: Sequence[ReportedSeat], blank: Sitting, form: Form
) -> list[Sitting]:
    """A sitting for each meeting that a result reports, on the guess's boards where they hold the result's."""
    found: dict[tuple[str, int, Side, Side], Sitting] = {}
    labels = {frozenset(s.entrants): s.match for s in guess if not s.sit_out}
    for each in reports:
        key = each.section, each.table, each.ns, each.ew
        if key in found:
            found[key] = replace(found[key], boards=tuple(sorted({*found[key].boards, each.board})))
            continue
        fits = [s for s in guess if each.board in s.boards and not s.sit_out]
        like = min(fits, key=lambda s: (s.section, s.table) != key[:2], default=replace(blank, boards=(each.board,)))
        label = match_label(blank.round, each.ns[0], each.ew[0]) if form == "teams" else ""
        match = labels.setdefault(frozenset(each.ns + each.ew), label)
        found[key] = replace(like, section=each.section, table=each.table, ns=each.ns, ew=each.ew, match=match)
    return list(found.values())


def around(known: Sequence[Sitting], guess: Sequence[Sitting], history: History, form: Form) -> list[Sitting]:
    """`known`, and everyone else of `guess`: as there if that still fits, and otherwise drawn among themselves."""
    sittings = list(known)
    if form == "teams":
        sittings += _other_tables(known, guess)
    tables = {(s.section, s.table) for s in sittings}
    seated = {who for s in sittings for who in s.entrants}
    broken = {s.match or s for s in guess if (s.section, s.table) in tables or not seated.isdisjoint(s.entrants)}
    sittings += [s for s in guess if (s.match or s) not in broken and (not s.sit_out or s.sit_out_score)]
    seated = {who for s in sittings for who in s.entrants}
    rest = list(dict.fromkeys(who for s in guess for who in s.entrants if who not in seated))
    if rest and form != "individual":
        like = replace(guess[0], segment=1, match="", half_match=False, sit_out_score=None)
        pairing = pair_off(rest, history.met, history.byes)
        for higher, lower in pairing.tables:
            north, east = history.directions(higher, lower)
            table, other = _free_tables(sittings, like.section)
            sittings += meeting(replace(like, table=table, ns=(north,), ew=(east,)), other if form == "teams" else None)
        if pairing.bye is not None:
            sittings.append(replace(like, table=_free_tables(sittings, like.section)[0], ns=(pairing.bye,), ew=()))
    return sorted(sittings, key=lambda s: (s.segment, s.section, s.table))


def _other_tables(known: Sequence[Sitting], guess: Collection[Sitting]) -> list[Sitting]:
    """The rest of each match that is known at one table only."""
    found: list[Sitting] = []
    for sitting in known:
        if sitting in guess:
            others = [s for s in guess if s.match == sitting.match]
        else:
            beside = sitting.table + (1 if sitting.table % 2 else -1)
            others = meeting(sitting, beside)[1:]
        for other in others:
            have = [*known, *found]
            if not any((s.ns, s.ew) == (other.ns, other.ew) and set(s.boards) & set(other.boards) for s in have):
                taken = any((s.table_id, s.segment) == (other.table_id, other.segment) for s in have)
                found.append(replace(other, table=_free_tables(have, other.section)[0]) if taken else other)
    return found


def _free_tables(sittings: Collection[Sitting], section: str) -> list[int]:
    taken = {sitting.table for sitting in sittings if sitting.section == section}
    return [table for table in range(1, len(taken) + 3) if table not in taken][:2]
