"""Maximum matching by Edmonds' blossom search, kept up to date one augmenting path at a time.

Graph libraries solve the whole problem afresh; a Monrad draw needs hundreds of small repairs instead.
"""

from collections import deque
from collections.abc import Container, Sequence

FREE = -1


class Matching:
    """Entrants are 0..n-1 in ranking order. Any two may be paired unless `barred` says otherwise."""

    def __init__(self, barred: Sequence[Container[int]], among: Sequence[int]) -> None:
        self.barred = barred
        self.among = list(among)
        self.mate = [FREE] * len(barred)
        for place, u in enumerate(self.among):
            if self.mate[u] == FREE:
                below = (self.among[i] for i in range(place + 1, len(self.among)))
                v = next((v for v in below if self.mate[v] == FREE and v not in barred[u]), FREE)
                if v != FREE:
                    self.mate[u], self.mate[v] = v, u
        for u in self.among:
            if self.mate[u] == FREE:
                _Search(self, u).augment()

    def unpaired(self) -> list[int]:
        return [u for u in self.among if self.mate[u] == FREE]

    def leave_out_the_lowest(self) -> None:
        """Among maximum matchings, move to the one whose unpaired entrants stand lowest."""
        moved = True
        while moved:
            moved = False
            for u in self.unpaired():
                search = _Search(self, u)
                search.augment()  # cannot succeed, but finds everyone who could be left out instead
                lowest = max(search.outer)
                if lowest > u:
                    partner, self.mate[lowest] = self.mate[lowest], FREE
                    search.flip(partner)
                    moved = True

    def take(self, u: int, v: int) -> bool:
        """Remove `u` and `v` as a table, if all the rest of a perfect matching can still be paired."""
        among, left, right = self.among, self.mate[u], self.mate[v]
        if left == v:
            among.remove(u)
            among.remove(v)
            return True
        self.among = [w for w in among if w not in (u, v)]
        self.mate[left] = self.mate[right] = FREE
        if _Search(self, left).augment():
            return True
        self.among, self.mate[left], self.mate[right] = among, u, v
        return False


class _Search:
    """One alternating tree, grown from an unpaired root."""

    def __init__(self, matching: Matching, root: int) -> None:
        self.matching = matching
        self.mate = matching.mate
        self.parent: dict[int, int] = {}
        self.base = list(range(len(self.mate)))
        self.outer = {root}
        self.queue = deque([root])

    def augment(self) -> bool:
        barred, mate, base = self.matching.barred, self.mate, self.base
        free = [v for v in self.matching.unpaired() if v not in self.outer]
        while self.queue:
            u = self.queue.popleft()
            for v in free:  # in a field where most may meet, this nearly always ends the search
                if v not in barred[u]:
                    self.parent[v] = u
                    self.flip(v)
                    return True
            for v in reversed(self.matching.among):  # from the bottom, to disturb the leaders least
                if base[u] == base[v] or mate[u] == v or v in barred[u]:
                    continue
                if v in self.outer:
                    self._shrink(u, v)
                elif v not in self.parent:
                    self.parent[v] = u
                    self._reach(mate[v])
                    if any(w not in barred[mate[v]] for w in free):
                        self.queue.appendleft(mate[v])
                        break
        return False

    def flip(self, v: int) -> None:
        while v != FREE:
            u = self.parent[v]
            self.mate[v], self.mate[u], v = u, v, self.mate[u]

    def _reach(self, v: int) -> None:
        if v not in self.outer:
            self.outer.add(v)
            self.queue.append(v)

    def _shrink(self, u: int, v: int) -> None:
        stem = self._common_base(u, v)
        blossom: set[int] = set()
        for start, across in ((u, v), (v, u)):
            w, child = start, across
            while self.base[w] != stem:
                blossom.update((self.base[w], self.base[self.mate[w]]))
                self.parent[w], child = child, self.mate[w]
                w = self.parent[child]
        for w in self.matching.among:
            if self.base[w] in blossom:
                self.base[w] = stem
                self._reach(w)

    def _common_base(self, u: int, v: int) -> int:
        path = {u := self.base[u]}
        while self.mate[u] != FREE:
            path.add(u := self.base[self.parent[self.mate[u]]])
        while (v := self.base[v]) not in path:
            v = self.parent[self.mate[v]]
        return v
