"""Any scorer's standings, with the ties broken as the rules say."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from itertools import groupby

import numpy as np

from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.model.sitting import Sitting
from topboard.model.tiebreak import Tiebreak
from topboard.scoring.accounts import Account
from topboard.scoring.match_result import MatchResult
from topboard.scoring.scorer import Scorer, TravellerLine
from topboard.scoring.standings import Field, Standings
from topboard.scoring.tiebreaks.order import TieBreaker


def with_tiebreaks(scorer: Scorer, rules: Rules) -> Scorer:
    return TiebreakScorer(scorer, rules.tiebreaks) if rules.tiebreaks else scorer


def without_tiebreaks(scorer: Scorer) -> Scorer:
    return scorer.inner if isinstance(scorer, TiebreakScorer) else scorer


class TiebreakScorer:
    def __init__(self, inner: Scorer, tiebreaks: Sequence[Tiebreak]) -> None:
        self.inner = inner
        self._tiebreaks = tiebreaks
        self._kept: dict[bool, tuple[list[MatchResult], TieBreaker]] = {}  # for the whole event, and for some rounds

    def seat(self, sittings: Collection[Sitting]) -> None:
        self.inner.seat(sittings)

    def replace(self, old: Result | None, new: Result | None) -> None:
        self.inner.replace(old, new)

    def matches(self, through_round: int | None = None) -> list[MatchResult]:
        return self.inner.matches(through_round)

    def session_standings(self, session: int, field: Field | None = None) -> Standings:
        return self.inner.session_standings(session, field)

    def traveller(self, session: int, board: int) -> list[TravellerLine]:
        return self.inner.traveller(session, board)

    def standings(self, through_round: int | None = None) -> Standings:
        return self._broken(through_round)[0]

    def explain(self, entrant_id: str, through_round: int | None = None) -> Account:
        account = self.inner.explain(entrant_id, through_round)
        account["tiebreaks"] = self._broken(through_round)[1].explain(entrant_id)
        return account

    def _broken(self, through_round: int | None) -> tuple[Standings, TieBreaker]:
        """Only finished matches count, so the figures stand until one of those changes."""
        finished = [match for match in self.inner.matches(through_round) if match.complete]
        kept = self._kept.get(through_round is None)
        if kept is None or kept[0] != finished:
            kept = self._kept[through_round is None] = finished, TieBreaker(finished, self._tiebreaks)
        return break_ties(self.inner.standings(through_round), kept[1]), kept[1]


def break_ties(standings: Standings, breaker: TieBreaker) -> Standings:
    entrants = standings.entrants
    order: list[int] = []
    ranks: list[int] = []
    shared: list[bool] = []
    rows = zip(standings.ranks.tolist(), standings.order.tolist(), strict=True)
    for (rank, _), tied in groupby(rows, lambda row: (row[0], entrants[row[1]].field)):
        columns = {entrants[column].id: column for _, column in tied}
        place = rank
        for group in breaker.split(list(columns)):
            order += [columns[who] for who in group]
            ranks += [place] * len(group)
            shared += [len(group) > 1] * len(group)
            place += len(group)
    values = {label: np.array([found.get(who.id, 0.0) for who in entrants]) for label, found in breaker.values.items()}
    return replace(
        standings,
        order=np.array(order, np.intp),
        ranks=np.array(ranks, np.intp),
        shared=np.array(shared, np.bool_),
        tiebreaks={**standings.tiebreaks, **values},
    )
