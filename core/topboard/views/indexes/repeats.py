"""After a table has played the wrong boards or opponents: what can no longer be played as seated (Law 15)."""

from collections.abc import Iterator

from topboard.model.sitting import Side, Sitting, Slot
from topboard.tournament.state import Tournament


class Repeats:
    """Worked out again only when the seating or the irregular results change."""

    def __init__(self, state: Tournament) -> None:
        self.boards: dict[Slot, tuple[str, Slot]] = {}  # who has played it already, and where
        self.meetings: list[tuple[Sitting, int]] = []  # with the round in which they have met
        self._state = state
        self._source: object = None

    def follow(self) -> None:
        state, rounds = self._state, self._state.seating.rounds
        played = [(r.slot, r.session, r.ns, r.ew) for r in state.misfits() if r.outcome.status == "played"]
        for number, table in sorted(state.irregularities.departures):
            here = rounds[number].tables.get(table, ()) if number in rounds else ()
            played += [(slot, s.session, s.ns, s.ew) for s in here for slot in s.slots]
        if (played, state.epoch) == self._source:
            return
        self._source, self.boards, self.meetings = (played, state.epoch), {}, []
        seen = {(session, slot.board, seat): slot for slot, session, ns, ew in played for seat in _seats(state, ns, ew)}
        met = {(session, frozenset(ns + ew)): slot.round for slot, session, ns, ew in played}
        for sitting in state.seating.sittings() if played else ():
            first = met.get((sitting.session, frozenset(sitting.entrants)), sitting.round)
            if state.form == "pairs" and first < sitting.round:
                self.meetings.append((sitting, first))
            for slot in sitting.slots:
                for seat in _seats(state, sitting.ns, sitting.ew):
                    earlier = seen.get((sitting.session, slot.board, seat))
                    if earlier and earlier.round < slot.round:
                        self.boards[slot] = seat[0], earlier


def _seats(state: Tournament, ns: Side, ew: Side) -> Iterator[tuple[str, bool]]:
    """Those who hold the cards. A team's two pairs are told apart by direction."""
    yield from ((who, False) for who in ns)
    yield from ((who, state.form == "teams") for who in ew)
