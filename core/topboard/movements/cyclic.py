"""Developing a first round: each round adds one to every moving number."""

from topboard.movements.layout import Place

HowellStarter = tuple[tuple[int, int, int], ...]  # by table: North-South, East-West, set
WhistStarter = tuple[tuple[int, int, int, int], ...]  # by table: North, South, East, West
GRIDS = {9: 3, 49: 7}


def howell_places(starter: HowellStarter, rounds: int) -> list[Place]:
    """Seats from `rounds` up are stationary."""
    return [
        Place(r, table, (ns if ns >= rounds else (ns + r) % rounds,), ((ew + r) % rounds,), (board_set + r) % rounds)
        for r in range(rounds)
        for table, (ns, ew, board_set) in enumerate(starter)
    ]


def listed_places(whole: HowellStarter, tables: int) -> list[Place]:
    """For a Howell that follows no cycle, and so is given round after round."""
    return [Place(*divmod(n, tables), (ns,), (ew,), board_set) for n, (ns, ew, board_set) in enumerate(whole)]


def shifted(player: int, by: int, size: int) -> int:
    """Player `size` is stationary. Nine or 49 players move in a square grid, and others in a circle."""
    if player == size:
        return player
    if side := GRIDS.get(size):
        return (player // side + by // side) % side * side + (player + by) % side
    return (player + by) % size
