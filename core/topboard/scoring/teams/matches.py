"""Every match's score, kept up to date by rescoring only those that were touched."""

from collections import Counter
from collections.abc import Collection, Iterator

from topboard.model.match import MatchBook
from topboard.model.result import Result
from topboard.model.rules import Rules
from topboard.model.sitting import Sitting, Slot
from topboard.scoring.teams.fixtures import Fixture, fixtures_of
from topboard.scoring.teams.match import MatchScore, score_bye, score_match


class Matches:
    def __init__(self, rules: Rules, book: MatchBook) -> None:
        self.rules = rules
        self.book = book
        self.fixtures: dict[str, Fixture] = {}
        self.scores: dict[str, MatchScore] = {}  # byes apart
        self.byes: list[Fixture] = []
        self.by_round: dict[int, list[Fixture]] = {}
        self._results: dict[Slot, Result] = {}
        self._filed: dict[str, dict[Slot, Result]] = {}  # by match
        self._due: dict[Slot, Fixture] = {}
        self._between: dict[frozenset[str], list[Fixture]] = {}
        self.version = 0
        self.round_versions: dict[int, int] = {}  # at which each round last had a match scored again
        self._touched: set[str] = set()
        self._changes_seen = len(book.changes)
        self.started: Counter[int] = Counter()  # matches with a score, by their rounds

    def seat(self, sittings: Collection[Sitting]) -> None:
        before, filed = self.fixtures, self._filed
        self.fixtures = {k: before[k] if before.get(k) == new else new for k, new in fixtures_of(sittings).items()}
        self.byes = [fixture for fixture in self.fixtures.values() if fixture.away is None]
        self._due, self._between, self._filed, self.by_round = {}, {}, {}, {}
        for fixture in self.fixtures.values():
            self._due.update(dict.fromkeys(fixture.deals, fixture))
            self._between.setdefault(frozenset(fixture.teams), []).append(fixture)
            for number in {sitting.round for sitting in fixture.sittings}:
                self.by_round.setdefault(number, []).append(fixture)
        for slot, result in self._results.items():
            for label in self._labels(result):
                self._filed.setdefault(label, {})[slot] = result
        for label in before.keys() | self.fixtures.keys():
            if before.get(label) is not self.fixtures.get(label) or filed.get(label) != self._filed.get(label):
                self._touched.add(label)

    def replace(self, old: Result | None, new: Result | None) -> None:
        if old is not None and self._results.pop(old.slot, None) is not None:
            for label in self._labels(old):
                del self._filed[label][old.slot]
                self._touched.add(label)
        if new is not None and new.outcome.status != "deleted":
            self._results[new.slot] = new
            for label in self._labels(new):
                self._filed.setdefault(label, {})[new.slot] = new
                self._touched.add(label)

    def rescored(self) -> Iterator[tuple[MatchScore, int]]:
        """Rescore the touched matches, giving each old score with -1 and each new one with 1."""
        self._touched.update(self.book.changes[self._changes_seen :])
        self._changes_seen = len(self.book.changes)
        while self._touched:
            label = self._touched.pop()
            fixture, old, new = self.fixtures.get(label), self.scores.pop(label, None), None
            if fixture is not None and fixture.away is not None:
                new = self.scores[label] = self.as_of(fixture, None)
            if fixture is not None:
                self.version += 1
                self.round_versions.update((sitting.round, self.version) for sitting in fixture.sittings)
            for score, sign in ((old, -1), (new, 1)):
                if score is not None and score.started:
                    self.started.update(dict.fromkeys((s.round for s in score.fixture.sittings), sign))
                    yield score, sign

    def as_of(self, fixture: Fixture, through_round: int | None) -> MatchScore:
        if fixture.away is None:
            return score_bye(fixture, self._bye_length(fixture), self.book, fixture.under(self.rules))
        if fixture.label in self.scores and (through_round is None or fixture.last_round <= through_round):
            return self.scores[fixture.label]
        results = self._filed.get(fixture.label, {})
        return score_match(fixture, results, self.book, fixture.under(self.rules), through_round)

    def counts(self, score: MatchScore) -> bool:
        """A match counts from its first score, and a bye from the first score of its round or a later one."""
        if score.fixture.away is not None:
            return score.started
        return any(count for number, count in self.started.items() if number >= score.fixture.first_round)

    def _bye_length(self, bye: Fixture) -> int:
        """A bye is worth what a match beside it is."""
        for beside in (self.by_round[bye.first_round], self.fixtures.values()):
            for fixture in beside:
                if fixture.away and fixture.half == bye.half:
                    return fixture.length
        return bye.length or 8

    def _labels(self, result: Result) -> set[str]:
        """The match whose slot a result fills; and the one that it counts for, if it was played out of turn."""
        teams, due = frozenset(result.ns + result.ew), self._due.get(result.slot)
        labels = {due.label} if due else set()
        if not (due and teams == set(due.teams)) and teams in self._between:
            nearest = min(
                self._between[teams], key=lambda f: max(f.first_round - result.round, result.round - f.last_round, 0)
            )
            labels.add(nearest.label)
        return labels
