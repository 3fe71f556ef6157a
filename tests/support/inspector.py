"""A second opinion on seating, written from the definitions and sharing no code with the checker."""

from collections import Counter, defaultdict
from itertools import combinations


def played(sittings):
    return [s for s in sittings if s.ns and s.ew]


def chairs(s, teams):
    if not teams:
        return [*s.ns, *s.ew]
    return [(s.ns[0], "NS"), (s.ew[0], "EW")] if s.ns and s.ew else [((s.ns + s.ew)[0], way) for way in ("NS", "EW")]


def meetings(sittings):
    return Counter(frozenset((a, b)) for s in played(sittings) for a in s.ns for b in s.ew)


def partnerships(sittings):
    return Counter(frozenset(side) for s in played(sittings) for side in (s.ns, s.ew))


def inspect(sittings, form, entrants, copies, meet=1):
    teams = form == "teams"
    everyone = {str(n) for n in range(1, entrants + 1)}
    turns, rounds = defaultdict(list), defaultdict(set)
    for s in sittings:
        turns[s.round, s.segment].append(s)
        rounds[s.round].update(s.ns + s.ew)
    assert sorted(rounds) == list(range(1, len(rounds) + 1))
    assert all(present == everyone for present in rounds.values()), "someone is neither seated nor sitting out"
    for turn in turns.values():
        taken = [chair for s in turn for chair in chairs(s, teams)]
        assert len(taken) == len(set(taken)), "someone is in two places"
        assert len({s.table_id for s in turn}) == len(turn), "a table is used twice"
        in_use = Counter((s.section, board) for s in played(turn) for board in s.boards)
        for s in played(turn):
            assert s.shares_boards == any(in_use[s.section, board] > copies for board in s.boards), "sharing"
    seen = [(chair, board) for s in played(sittings) for chair in chairs(s, teams) for board in s.boards]
    assert len(seen) == len(set(seen)), "someone replays a board"
    if form == "individual":
        assert max(partnerships(sittings).values()) == 1, "partners twice"
    else:
        assert max(meetings(sittings).values()) <= meet * (2 if teams else 1), "a rematch"
    if teams:
        matches = defaultdict(list)
        for s in played(sittings):
            matches[s.match].append(s)
        for home, away in matches.values():
            assert (home.ns, home.ew, home.boards) == (away.ew, away.ns, away.boards), "halves of a match differ"


def qf(sittings):
    sets = defaultdict(list)
    for s in played(sittings):
        sets[s.boards].append((s.ns[0], s.ew[0]))
    pairs = sorted({who for s in sittings for who in s.ns + s.ew})
    sums = dict.fromkeys(combinations(pairs, 2), 0)
    for tables in sets.values():
        seats = sorted((who, table, way) for table, sides in enumerate(tables) for way, who in enumerate(sides))
        for (a, a_table, a_way), (b, b_table, b_way) in combinations(seats, 2):
            sums[a, b] += len(tables) - 1 if a_table == b_table else 1 if a_way == b_way else -1
    q, e = divmod(sum(sums.values()), len(sums))
    return round(100 * ((len(sums) - e) * q**2 + e * (q + 1) ** 2) / sum(n * n for n in sums.values()), 2)
