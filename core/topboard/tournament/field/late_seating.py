"""Finding a place in seating that is already out, for an entrant who comes late or comes back."""

from collections.abc import Sequence
from dataclasses import replace

from topboard.draws.history import History
from topboard.draws.mending import exchanged, filled
from topboard.draws.tables import next_table
from topboard.model.entrant import DIRECTIONS, Entrant
from topboard.model.sitting import Sitting
from topboard.movements.sharing import with_sharing_declared
from topboard.tournament.state import Tournament
from topboard.tournament.state.attendance import Attendance


def in_line(state: Tournament, entrant: Entrant, sittings: Sequence[Sitting]) -> Entrant:
    """Where there are two winners, a pair is ranked with those who sit its way."""
    first = next((s for s in sittings if entrant.id in s.entrants and not s.sit_out), None)
    movement = first and state.movements.chosen.get((first.session, first.section))
    # After a crossover each session has two winners, but the event has one.
    if first and movement and movement.two_winners and any(e.field in DIRECTIONS for e in state.entrants.values()):
        return replace(entrant, field="NS" if entrant.id in first.ns else "EW")
    return entrant


def _with_sharing(state: Tournament, sittings: list[Sitting], changed: Sitting) -> list[Sitting]:
    """A half table that fills may have to share its boards."""
    copies = state.movements.copies().get((changed.session, changed.section))
    own = [s for s in sittings if (s.round, s.section) == (changed.round, changed.section)]
    return [*(s for s in sittings if s not in own), *with_sharing_declared(own, copies)] if copies else sittings


def restored(attendance: Attendance, sittings: list[Sitting], meeting: Sequence[Sitting], who: str) -> list[Sitting]:
    """With a meeting that was given up, if the others still sit out in its place."""
    first = meeting[0]
    others = set(first.entrants) - {who}
    waiting = [
        s
        for s in sittings
        if s.sit_out and (s.round, s.match) == (first.round, first.match) and others.issuperset(s.entrants)
        if not attendance.holds_place(s)
    ]
    rest = [sitting for sitting in sittings if sitting not in waiting]
    taken = {(s.round, s.segment, s.table_id) for s in rest}
    if {w for s in waiting for w in s.entrants} != others or any(
        (s.round, s.segment, s.table_id) in taken for s in meeting
    ):
        return sittings
    return [*rest, *meeting]


def seated_late(state: Tournament, sittings: Sequence[Sitting], who: str, first: int) -> list[Sitting]:
    """In each round that lacks it, `who` meets someone who sits out, if neither the opponent nor the boards repeat."""
    seated, attendance, teams = list(sittings), state.attendance, state.form == "teams"
    knockout = state.knockout
    if teams and state.plan is None and knockout is None:
        seated = _in_place_of_a_leaver(attendance, seated, who, first)
    for number in (n for n in state.seating.rounds if n >= first and (knockout is None or n == knockout.first_round)):
        in_round = [sitting for sitting in seated if sitting.round == number]
        if not in_round or any(who in sitting.entrants for sitting in in_round):
            continue
        own = [s for s in seated if who in s.entrants and s.session == in_round[0].session and not s.sit_out]
        met, played = History.of(own).met[who], {board for sitting in own for board in sitting.boards}
        free = [s for s in in_round if s.sit_out and s.boards and not attendance.holds_place(s)]
        if state.form == "individual":
            seated = _fourth_player(seated, [s for s in free if played.isdisjoint(s.boards)], who)
            continue
        if teams:  # where a match spans rounds, a team with a bye may be at another table meanwhile
            busy = {team for s in in_round if not s.sit_out for team in s.entrants}
            free = [s for s in free if busy.isdisjoint(s.entrants)]
        fits = [s for s in free if met.isdisjoint(s.entrants) and played.isdisjoint(s.boards)]
        if fits:
            seated.remove(fits[-1])
            seated = _with_sharing(state, seated + filled(fits[-1], who, in_round, teams=teams), fits[-1])
        elif free and state.plan is not None and (split := _lowest_table_split(state, seated, free[-1], who)):
            seated = split
        elif state.plan is not None:
            like = in_round[0]
            table = next_table(in_round)
            seated.append(
                Sitting(round=number, table=table, ns=(who,), ew=(), boards=like.boards, session=like.session)
            )
    return seated


def _in_place_of_a_leaver(attendance: Attendance, sittings: list[Sitting], who: str, first: int) -> list[Sitting]:
    """In an American Whist a match spans rounds, so the only room is in the matches that a team has given up."""
    if any(who in s.entrants and not s.sit_out for s in sittings):
        return sittings
    rounds = {sitting.round for sitting in sittings}
    for absence in (each for own in attendance.absences.values() for each in own if each.through_round is None):
        matches: dict[str, list[Sitting]] = {}
        for sitting in exchanged(absence.vacated, absence.entrant, who):
            matches.setdefault(sitting.match, []).append(sitting)
        if all(len({s.round for s in match}) == 1 for match in matches.values()):
            continue
        joined = sittings
        for match in matches.values():
            if match[0].round >= first and rounds.issuperset(s.round for s in match):
                joined = restored(attendance, joined, match, who)
        if joined is not sittings:
            return joined
    return sittings


def _lowest_table_split(state: Tournament, sittings: list[Sitting], sit_out: Sitting, who: str) -> list[Sitting]:
    """Two who are free but have met each take on one side of the lowest table that they can. Empty if none will do."""
    number, other = sit_out.round, sit_out.entrants[0]
    if state.play_started(number):
        return []
    met, fixed = History.of(sittings).met, state.attendance.fixed
    rest = [sitting for sitting in sittings if sitting.round == number and sitting != sit_out]
    three_way = {
        f.label for f in state.fixtures.values() if f.half or len(f.sittings) != 2 or f.first_round < f.last_round
    }
    for table in reversed([s for s in rest if not s.sit_out and s.match not in three_way]):
        stays, moves = table.ns[0], table.ew[0]
        if stays not in met[who] and moves not in met[other] and moves not in fixed:
            joined = filled(sit_out, moves, [*rest, sit_out], teams=state.form == "teams")
            return [*(s for s in sittings if s.round != number), *exchanged(rest, moves, who), *joined]
    return []


def _fourth_player(sittings: list[Sitting], free: Sequence[Sitting], who: str) -> list[Sitting]:
    """Three players who sit out the same boards make a table with `who`, if no partnership then comes twice."""
    partners = {frozenset(side) for s in sittings if not s.sit_out for side in (s.ns, s.ew)}
    for boards in dict.fromkeys(sitting.boards for sitting in free):
        three = [sitting for sitting in free if sitting.boards == boards]
        players = [player for s in sorted(three, key=lambda s: -len(s.entrants)) for player in s.entrants]
        for third in reversed(players[:3]) if len(players) >= 3 else ():
            ns, ew = tuple(player for player in players[:3] if player != third), (third, who)
            if frozenset(ns) in partners or frozenset(ew) in partners:
                continue
            table = replace(min(three, key=lambda s: s.table), sit_out_score=None)
            left = [replace(s, ns=tuple(p for p in s.entrants if p in players[3:]), ew=()) for s in three]
            spare = next_table([s for s in sittings if s.round == table.round], table.section)
            rest = [replace(s, table=spare) if s.table == table.table else s for s in left if s.ns]
            table = replace(table, ns=ns, ew=ew)
            return [*(sitting for sitting in sittings if sitting not in three), table, *rest]
    return sittings
