"""Standings for pairs and individuals: real results, then awards, sit-outs, factoring and adjustments."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import cast

import numpy as np
from numpy.typing import NDArray

from topboard.model.adjustment import Adjustment
from topboard.model.record import number_order
from topboard.model.result import Result
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.accounts import PairsAccount
from topboard.scoring.awards import Tally, tally_of
from topboard.scoring.carry_over import carried_mean
from topboard.scoring.ledger import Ledger, Pool
from topboard.scoring.match_result import MATCH_FIGURES, MatchResult, MatchRows
from topboard.scoring.meetings import Meetings
from topboard.scoring.method import Method
from topboard.scoring.precision import UNIT, tidied
from topboard.scoring.scorecard import Scorecards
from topboard.scoring.scorer import Sheet, TravellerLine
from topboard.scoring.standings import Field, Floats, Standings, rank


@dataclass(frozen=True, slots=True)
class Totals:
    """By entrant's column, on the top of the entrant's ranking list."""

    field: Field
    top: Floats
    earned: Floats
    played_for: Floats
    full: Floats  # the most that anyone in the same list has played for
    means: Floats  # one who has not played stands at average
    boards: NDArray[np.int64]
    tallies: list[Tally]  # one for each session


class PairsScorer:
    def __init__(self, sheet: Sheet, method: Method) -> None:
        self.sheet = sheet
        self.field = Field.of(sheet.entrants)
        self.ledger = Ledger([entrant.id for entrant in self.field.entrants], method, sheet.rules)
        self._carry_over = np.array([entrant.carry_over for entrant in self.field.entrants], np.float64)
        self._carried_boards = np.array([entrant.carry_over_boards for entrant in self.field.entrants], np.float64)
        self._carried_means = np.array(
            [carried_mean(entrant, sheet.rules) for entrant in self.field.entrants], np.float64
        )
        self._results: dict[Slot, Result] = {}
        self._slots: dict[str, set[Slot]] | None = None  # by entrant; only scorecards need it
        self._meetings = Meetings(self.ledger, self._results)
        self._sit_outs: list[Sitting] = []
        self._seated: dict[Pool, set[str]] = {}
        self._sessions: dict[int, int] = {}  # by round
        # Seats by round, pool and ranking list. Only pools of different sizes need it.
        self._played_in: Counter[tuple[int, Pool, str | None]] | None = None
        self._kept: dict[int | None, Totals] = {}  # by the last round counted, until the next change

    def seat(self, sittings: Collection[Sitting]) -> None:
        self._kept.clear()
        plays: Counter[tuple[Pool, int]] = Counter()
        alike = Counter([(s.session, s.section, s.boards) for s in sittings if s.ns and s.ew])
        for (session, section, boards), tables in alike.items():
            for board in boards:
                plays[self.ledger.pool(session, section), board] += tables
        most: dict[Pool, int] = {}
        for (pool, _), count in plays.items():
            most[pool] = max(most.get(pool, 0), count)
        self.ledger.schedule(most)
        self._seated = defaultdict(set)
        for s in sittings if len(most) > 1 else ():
            self._seated[self.ledger.pool(s.session, s.section)].update(() if s.sit_out else s.entrants)
        self._meetings.seat(sittings)
        self._sit_outs = [sitting for sitting in sittings if not (sitting.ns and sitting.ew)]
        self._sessions.update({sitting.round: sitting.session for sitting in sittings})
        self.ledger.reach(max(self._sessions, default=0))

    def enter(self, results: Mapping[Slot, Result]) -> None:
        self._kept.clear()
        self._results.update(results)
        for deleted in [each for each in results.values() if each.outcome.status == "deleted"]:
            del self._results[deleted.slot]
        self._sessions.update({each.round: each.session for each in self._results.values()})
        self.ledger.enter(self._results.values())
        self.ledger.reach(max(self._sessions, default=0))

    def replace(self, old: Result | None, new: Result | None) -> None:
        self._kept.clear()
        self.ledger.replace(old, new)
        for result, step in ((old, -1), (new, 1)):
            if result is not None and result.outcome.status != "deleted":
                self._note(result, step)

    def standings(self, through_round: int | None = None) -> Standings:
        return self._ranked(self._totals_through(through_round), self._adjustments(through_round), carried=True)

    def session_standings(self, session: int, field: Field | None = None) -> Standings:
        rounds = self._rounds_of(session)
        adjustments = [each for each in self.sheet.adjustments.values() if each.round in rounds]
        return self._ranked(self._totals(rounds, field), adjustments, carried=False)

    def matches(self, through_round: int | None = None) -> list[MatchResult]:
        self.ledger.settle()
        return [match for r in self._rounds(through_round) for match in self._meetings.of_round(r, self._tally([r]))]

    def match_rows(self, through_round: int | None = None) -> MatchRows:
        self.ledger.settle()
        rounds = [self._meetings.finished_in(r, self._tally([r])) for r in self._rounds(through_round)]
        return np.concatenate([np.zeros((0, MATCH_FIGURES)), *rounds])

    def board_values(self, entrant_id: str, through_round: int | None) -> dict[Slot, tuple[float | None, float | None]]:
        """What each of the entrant's results is worth, and as a percentage, with none of the arithmetic."""
        cards = self._cards(entrant_id, self._totals_through(through_round))
        slots = (slot for slot in self._slots_of(entrant_id) if through_round is None or slot.round <= through_round)
        return {slot: cards.value(entrant_id, self._results[slot]) for slot in slots}

    def explain(self, entrant_id: str, through_round: int | None = None) -> PairsAccount:
        column, rounds = self.ledger.column[entrant_id], self._rounds(through_round)
        totals, adjustments = self._totals_through(through_round), self._adjustments(through_round)
        standings = self._ranked(totals, adjustments, carried=True)
        results = [self._results[slot] for slot in self._slots_of(entrant_id) if slot.round in rounds]
        cards = self._cards(entrant_id, totals)
        explanation: PairsAccount = {
            "method": self.sheet.rules.method,
            "boards": cards.boards(entrant_id, results, float(totals.top[column])),
            "adjustments": [
                {"id": each.id, "round": each.round, "amount": each.amount, "reason": each.reason}
                for each in adjustments
                if each.entrant == entrant_id
            ],
            "total": {
                "earned": totals.earned[column],
                "played_for": totals.played_for[column],
                "factored_to": totals.full[column],
                "factored": totals.means[column] * totals.full[column],
                "carry_over": self._carried(totals)[column],
                "carry_over_boards": self._carried_boards[column],
                "score": standings.scores[column],
                "percent": None if standings.percents is None else standings.percents[column],
            },
        }
        return tidied(explanation)

    def traveller(self, session: int, board: int) -> list[TravellerLine]:
        self.ledger.settle()
        rounds = self._rounds_of(session)
        slots = [slot for slot in self._results if slot.board == board and slot.round in rounds]
        cards = Scorecards(self.ledger, self._tally(rounds).credits)
        return [cards.line(self._results[s]) for s in sorted(slots, key=lambda s: (s.round, number_order(s.table)))]

    def _note(self, result: Result, step: int) -> None:
        slot, seated = result.slot, result.ns + result.ew
        if step > 0:
            self._results[slot] = result
            self._sessions[result.round] = result.session
            self.ledger.reach(result.round)
        else:
            del self._results[slot]
        if self._slots is not None:
            for who in seated:
                (self._slots[who].add if step > 0 else self._slots[who].discard)(slot)
        self._meetings.touch(slot)
        if self._played_in is not None:
            self._count_seats(self._played_in, result, step)

    def _count_seats(self, seats: Counter[tuple[int, Pool, str | None]], result: Result, step: int) -> None:
        pool = self.ledger.pool(result.session, result.section)
        for who in result.ns + result.ew if result.outcome.status == "played" else ():
            seats[result.round, pool, self.field.entrants[self.ledger.column[who]].field] += step

    def _cards(self, entrant_id: str, totals: Totals) -> Scorecards:
        column = self.ledger.column[entrant_id]
        return Scorecards(self.ledger, [c for tally in totals.tallies for c in tally.credits if c.column == column])

    def _slots_of(self, entrant_id: str) -> set[Slot]:
        if self._slots is None:
            self._slots = defaultdict(set)
            for slot, result in self._results.items():
                for who in result.ns + result.ew:
                    self._slots[who].add(slot)
        return self._slots[entrant_id]

    def _rounds(self, through_round: int | None) -> list[int]:
        return [r for r in sorted(self._sessions) if through_round is None or r <= through_round]

    def _rounds_of(self, session: int) -> list[int]:
        return [r for r in sorted(self._sessions) if self._sessions[r] == session]

    def _adjustments(self, through_round: int | None) -> list[Adjustment]:
        return [a for a in self.sheet.adjustments.values() if through_round is None or a.round <= through_round]

    def _tally(self, rounds: list[int]) -> Tally:
        begun = [r for r in rounds if self.ledger.played[r]]
        return tally_of(self.ledger, begun, (sitting for sitting in self._sit_outs if sitting.round in begun))

    def _totals_through(self, through_round: int | None) -> Totals:
        if through_round not in self._kept:
            self._kept = {through_round: self._totals(self._rounds(through_round))}
        return self._kept[through_round]

    def _totals(self, rounds: list[int], field: Field | None = None) -> Totals:
        self.ledger.settle()
        sessions = sorted({self._sessions[r] for r in rounds})
        tallies = [self._tally([r for r in rounds if self._sessions[r] == session]) for session in sessions]
        top = self._session_tops(sessions, field) if field else self._list_tops(rounds)
        field = field or self.field
        scale = top / (self.ledger.common_top or 1) / UNIT
        earned, played_for = np.zeros((2, len(top)))
        boards = np.zeros(len(top), np.int64)
        for tally in tallies:
            earned += tally.values * scale
            played_for += tally.weights * scale
            boards += tally.boards
        full = played_for.copy()
        for columns in field.lists.values():
            whole = slice(None) if len(columns) == len(full) else columns
            full[whole] = played_for[whole].max()
        means = np.divide(earned, played_for, out=np.full(len(top), self.ledger.method.average), where=played_for > 0)
        return Totals(field, top, earned, played_for, full, means, boards, tallies)

    def _list_tops(self, rounds: list[int]) -> Floats:
        """For each entrant, the highest top that anyone in the same ranking list has played for."""
        tops = np.full(len(self.field.entrants), self.ledger.common_top, np.float64)
        if len(set(self.ledger.expected.values())) > 1:
            if self._played_in is None:
                self._played_in = Counter()
                for result in self._results.values():
                    self._count_seats(self._played_in, result, 1)
            highest: dict[str | None, float] = {}
            for (number, pool, name), seats in self._played_in.items():
                if seats and number in rounds:
                    highest[name] = max(highest.get(name, 0), self.ledger.top(pool))
            for name in highest.keys() & self.field.lists.keys():
                tops[self.field.lists[name]] = highest[name]
        return tops

    def _session_tops(self, sessions: list[int], field: Field) -> Floats:
        """The same for a session's own lists, from its seating."""
        tops = np.full(len(field.entrants), self.ledger.common_top, np.float64)
        pools = [pool for pool in self.ledger.expected if pool[0] in sessions]
        for columns in field.lists.values() if len(set(self.ledger.expected.values())) > 1 else ():
            listed = {field.entrants[column].id for column in columns.tolist()} if len(pools) > 1 else set()
            played = [pool for pool in pools if not listed.isdisjoint(self._seated.get(pool, ()))]
            tops[columns] = max(map(self.ledger.top, played or pools), default=self.ledger.common_top)
        return tops

    def _carried(self, totals: Totals) -> Floats:
        return self._carry_over + self._carried_means * self._carried_boards * totals.top

    def _ranked(self, totals: Totals, adjustments: list[Adjustment], *, carried: bool) -> Standings:
        """Factoring: everyone is ranked on their mean, whatever the number of boards behind it."""
        method, rules = self.ledger.method, self.sheet.rules
        extra = self._carried(totals) * carried
        for adjustment in adjustments:
            extra[self.ledger.column[adjustment.entrant]] += adjustment.amount
        factored = totals.means * totals.full + extra
        available = totals.full + self._carried_boards * totals.top * carried
        means = np.divide(factored, available, out=np.full(len(extra), method.average), where=available > 0)
        percents = cast("Floats | None", method.percent(cast("float", means)))
        if rules.totals_per_board:
            scores = merits = means
        else:
            scores = factored if rules.factor_totals else totals.earned + extra
            merits = factored if percents is None or not available.any() else percents
        places = rank(totals.field, merits, rules.tie_decimals)
        return Standings(totals.field.entrants, *places, scores, percents, totals.boards, {}, merits, available)
