"""Team movements. Each team's North-South pair stays at the table that bears its number."""

from collections.abc import Iterator

from topboard.movements.layout import Layout, Place, check_size, rounds_among


def round_robin(teams: int, rounds: int | None, cycles: int, copies: int | None, *, redeal: bool = False) -> Layout:
    """Berger's schedule, with home and away reversed the second time. Matches beyond `copies` get other boards."""
    check_size("A round robin", teams, range(2, 101), "teams")
    size, matches = teams - 1 + teams % 2, teams // 2
    rounds = rounds_among(f"A round robin of {teams} teams", rounds, range(1, cycles * size + 1))
    alike = min(copies or matches, matches)
    sets = 0 if redeal else -(-matches // alike)  # that a round uses up
    places = []
    for r in range(rounds):
        meetings = list(_berger(size, r % size))
        if teams % 2:
            bye = min(meetings.pop(0))
            places.append(Place(r, bye, (bye,), (), r * sets))
        for number, (home, away) in enumerate(meetings):
            first, second = (home, away) if r < size else (away, home)
            places += _match(first, second, r, r, r * sets + number // alike, f"{r + 1}.{number + 1}")
    return Layout(places, teams, copies=teams)


def american_whist(teams: int, rounds: int | None) -> Layout:
    """Each round is half of a match, whose other half is as far from the end as this one is from the start.

    With even teams, those half the room apart can only meet head to head, sharing boards of their own: that is the
    middle round, and it is played when the number of rounds is odd.
    """
    check_size("An American Whist", teams, range(3, 31), "teams")
    possible = range(2, teams, 2) if teams % 2 else range(2, teams)
    rounds = rounds_among(f"An American Whist of {teams} teams", rounds, possible)
    half = teams // 2
    places = []
    for r in range(rounds // 2):
        step = r + 1
        if teams % 2:
            away, ahead = 2 * step, step
        else:  # odd moves take the sets near a table's own, and even moves those across the room, so none repeats
            away, ahead = step, (step + 1) // 2 + (0 if step % 2 else half)
        for t in range(teams):
            places += _match(t, (t + away) % teams, r, rounds - 1 - r, (t + ahead) % teams, f"{step}.{t + 1}")
    if rounds % 2:
        for t in range(half):
            places += _match(t, t + half, rounds // 2, rounds // 2, teams + t, f"{rounds // 2 + 1}.{t + 1}")
    lowest = places[0].board_set  # so that table 1 starts with the first boards
    places = [p._replace(board_set=(p.board_set - lowest) % teams) if p.board_set < teams else p for p in places]
    return Layout(sorted(places, key=lambda place: place.round), teams)


def _berger(size: int, r: int) -> Iterator[tuple[int, int]]:
    pivot = r * (size + 1) // 2 % size
    yield (size, pivot) if r % 2 else (pivot, size)
    for step in range(1, (size + 1) // 2):
        yield (pivot + step) % size, (pivot - step) % size


def _match(home: int, away: int, first: int, second: int, board_set: int, label: str) -> list[Place]:
    return [
        Place(first, home, (home,), (away,), board_set, label),
        Place(second, away, (away,), (home,), board_set, label),
    ]
