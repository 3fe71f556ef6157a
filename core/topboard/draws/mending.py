"""The smallest change to seating that is already out, when the field changes."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from topboard.draws.tables import match_label, meeting, next_table
from topboard.model.sitting import SitOutScore, Sitting, with_seats_taken


def without(
    sittings: Sequence[Sitting], leaving: Collection[Sitting], who: str, score: SitOutScore | None
) -> list[Sitting]:
    """`leaving` are given up, and whoever `who` was to meet in them sits out: once for each match."""
    kept = [sitting for sitting in sittings if sitting not in leaving]
    seen: set[str] = set()
    for sitting in leaving:
        if sitting.match in seen:
            continue
        if sitting.match:
            seen.add(sitting.match)
        match = [each for each in leaving if each.match == sitting.match] if sitting.match else [sitting]
        boards = tuple(dict.fromkeys(board for each in match for board in each.boards))[:200]
        ns, ew = (tuple(other for other in side if other != who) for side in (sitting.ns, sitting.ew))
        out = replace(sitting, boards=boards, shares_boards=False, sit_out_score=sitting.sit_out_score or score)
        if ns and ew:  # three players of an individual
            spare = next_table([s for s in (*sittings, *kept) if s.round == sitting.round], sitting.section)
            kept += [replace(out, ns=ns, ew=()), replace(out, ns=(), ew=ew, table=spare)]
        elif ns or ew:
            kept.append(replace(out, ns=ns, ew=ew))
    return sorted(kept, key=lambda s: s.round)


def filled(sit_out: Sitting, who: str, in_round: Sequence[Sitting], *, teams: bool) -> list[Sitting]:
    """A sit-out made into a meeting with `who`."""
    first = replace(sit_out, ns=sit_out.ns or (who,), ew=sit_out.ew or (who,), sit_out_score=None)
    if not teams:
        return [first]
    taken = {sitting.table for sitting in in_round if sitting.section == sit_out.section}
    return meeting(first, next(table for table in range(1, len(taken) + 2) if table not in taken))


def rematched(sittings: Sequence[Sitting]) -> list[Sitting]:
    """Teams who played the wrong opponents at both tables have played a match, under a label of its own.

    Nothing changes until every table of the mixed matches has its mirror.
    """
    teams: dict[str, set[frozenset[str]]] = {}
    for s in sittings:
        teams.setdefault(s.match, set()).add(frozenset(s.entrants))
    mixed = [label for label, sides in teams.items() if label and len(sides) > 1]
    astray = [s for s in sittings if s.match in mixed]
    seats = {(s.ns, s.ew, s.boards) for s in astray}
    if any((s.ew, s.ns, s.boards) not in seats for s in astray):
        return list(sittings)
    labels: dict[frozenset[str], str] = {}
    for s in astray:
        labels.setdefault(frozenset(s.entrants), f"{match_label(s.round, s.ns[0], s.ew[0])}*")
    return [replace(s, match=labels[frozenset(s.entrants)]) if s.match in mixed else s for s in sittings]


def exchanged(sittings: Sequence[Sitting], one: str, other: str) -> list[Sitting]:
    """Two entrants take each other's places."""
    return with_seats_taken(sittings, {one: other, other: one})
