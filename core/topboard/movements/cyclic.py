"""Developing a first round: each round adds one to every moving number."""

from topboard.movements.layout import Place

HowellStarter = tuple[tuple[int, int, int], ...]  # by table: North-South, East-West, set
WhistStarter = tuple[tuple[int, int, int, int], ...]  # by table: North, South, East, West


def howell_places(starter: HowellStarter, rounds: int) -> list[Place]:
    """Seats from `rounds` up are stationary."""
    return [
        Place(r, table, (ns if ns >= rounds else (ns + r) % rounds,), ((ew + r) % rounds,), (board_set + r) % rounds)
        for r in range(rounds)
        for table, (ns, ew, board_set) in enumerate(starter)
    ]


def shifted(player: int, by: int, size: int) -> int:
    """Player `size` is stationary. Nine players have no cyclic whist schedule, so they move in a 3 by 3 grid."""
    if player == size:
        return player
    if size == 9:
        return (player // 3 + by // 3) % 3 * 3 + (player + by) % 3
    return (player + by) % size
