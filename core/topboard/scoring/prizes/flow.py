"""A maximum flow from sources to holders of limited room, by shortest augmenting paths."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from itertools import pairwise


class Flow:
    def __init__(self, room: Callable[[str], int]) -> None:
        self._room = room
        self._reach: list[Collection[str]] = []  # each source's holders
        self._held: dict[str, Counter[int]] = defaultdict(Counter)  # by holder, then by source

    def add(self, amount: int, holders: Collection[str]) -> set[str]:
        """Place a new source's amount, moving earlier ones to make room. If it does not all fit, gives who is full."""
        self._reach.append(holders)
        while amount:
            gets: dict[str, int] = {}  # the source that each holder would get more of
            leaves: dict[int, str] = {}  # and the holder that each earlier source would move from
            free = self._search(gets, leaves)
            if free is None:
                return set(gets)
            path = [free]
            while gets[path[-1]] in leaves:
                path.append(leaves[gets[path[-1]]])
            moves = [(gets[to], origin) for to, origin in pairwise(path)]
            moved = min(amount, self._spare(free), *(self._held[origin][source] for source, origin in moves))
            for holder in path:
                self._held[holder][gets[holder]] += moved
            for source, origin in moves:
                self._held[origin][source] -= moved
            amount -= moved
        return set()

    def _spare(self, holder: str) -> int:
        return self._room(holder) - self._held[holder].total()

    def _search(self, gets: dict[str, int], leaves: dict[int, str]) -> str | None:
        newest = len(self._reach) - 1
        queue = [newest]
        for source in queue:
            for holder in self._reach[source]:
                if holder in gets:
                    continue
                gets[holder] = source
                if self._spare(holder):
                    return holder
                movable = [each for each in +self._held[holder] if each != newest and each not in leaves]
                leaves.update(dict.fromkeys(movable, holder))
                queue += movable
        return None
