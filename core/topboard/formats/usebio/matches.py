"""What a MATCH of teams and one of Swiss pairs have in common: their points, byes, lengths and triples."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from statistics import multimode

from topboard.errors import InputError
from topboard.formats.event_file import CONTINUOUS_ASSUMED, SCALE_ASSUMED, EventFile, Row
from topboard.formats.limits import MAX_RESULTS
from topboard.formats.published import Figure
from topboard.formats.usebio.roster import Roster
from topboard.formats.usebio.tree import Element
from topboard.model.match import MatchRuling
from topboard.model.record import MAX_ROUNDS

_NOBODY = ("", "0", "-", "BYE", "PHANTOM")
_MOST_FOR_HALF = 15  # victory points that a half match shares out, on the 25-point scale
_MOST_FOR_WHOLE = 30


@dataclass(slots=True, eq=False)
class Match:
    element: Element
    session: int
    label: str
    home: str
    away: str | None  # None for a bye
    prefixes: tuple[str, str]  # of the home and away sides' elements, such as TEAM and OPPOSING_TEAM
    boards: list[int] = field(default_factory=list)
    round: int | None = field(init=False)
    half: bool = False
    triple: tuple[str, ...] = ()  # its three entrants, if it is one of a triple's matches

    def __post_init__(self) -> None:
        self.round = self.element.whole("ROUND_NUMBER", 1, MAX_ROUNDS)

    @property
    def sides(self) -> tuple[str, ...]:
        return (self.home, self.away) if self.away else (self.home,)

    @property
    def tags(self) -> dict[str, str]:
        """Where each side's points are. Beside VICTORY_POINTS, the SCORE is what they were converted from."""
        name = "VICTORY_POINTS" if self.element.get(f"{self.prefixes[0]}_VICTORY_POINTS") else "SCORE"
        return {who: f"{prefix}_{name}" for who, prefix in zip(self.sides, self.prefixes, strict=False)}

    @property
    def shared_out(self) -> float:
        return sum(self.element.number(tag) or 0 for tag in self.tags.values())

    def points(self) -> dict[str, float]:
        return {who: self.element.amount(tag) for who, tag in self.tags.items() if self.element.get(tag)}

    def row(self, board: int, *, home_north: bool = True) -> Row:
        sides = (self.home,), (self.away,) if self.away else ()
        ns, ew = sides if home_north else sides[::-1]
        return Row(board, ns, ew, None, self.round, session=self.session, match=self.label, line=self.element.line)

    def award(self, event: EventFile) -> None:
        """With no boards behind them, its points are the director's."""
        if points := self.points():
            event.match_rulings[self.label] = MatchRuling(points=points, reason="Awarded in the results file")

    def figures(self) -> Iterator[Figure]:
        for who, tag in self.tags.items():
            opponent = next((other for other in self.sides if other != who), "")
            yield Figure(self.element.line, "match", who, self.element.get(tag), opponent, round=self.round)


def is_nobody(match: Element, tag: str, roster: Roster) -> bool:
    """A bye's opponent is blank, 0 or a word, or else the number that would have made the field even."""
    number = match.get(tag)
    if roster.lists(number):
        return False
    lines = (*match.below("TRAVELLER_LINE"), *match.all("BOARD"))
    return number.upper() in _NOBODY or not any(each.number("SCORE") or each.number("IMPS") for each in lines)


def check_due(results: int) -> None:
    """Before rows are made for boards that the file only implies."""
    if results > MAX_RESULTS:
        raise InputError(f"it has more than {MAX_RESULTS:,} results")


def mark_triples(matches: Sequence[Match], usual_length: int | None) -> None:
    """Three who meet each other in one round play half matches, if their points or else their lengths say so."""
    met: dict[tuple[int, int | None, str], list[Match]] = {}
    for match in (match for match in matches if match.round and match.away):
        for who in match.sides:
            met.setdefault((match.session, match.round, who), []).append(match)
    triples = []
    for (session, number, _), own in met.items():
        three = tuple(sorted({who for match in own for who in match.sides}))
        theirs = [met[session, number, who] for who in three] if len(own) == 2 and len(three) == 3 else []
        if all(len(each) == 2 for each in theirs) and len(triple := {m for each in theirs for m in each}) == 3:
            triples.append(triple)
            for match in triple:
                match.triple = three
    lengths = [len(match.boards) for match in matches if match.boards and match.away and not match.triple]
    usual = usual_length or max(multimode(lengths), default=0)
    for triple in triples:
        most, longest = max(match.shared_out for match in triple), max(len(match.boards) for match in triple)
        for match in triple:
            match.half = most <= _MOST_FOR_HALF if 0 < most <= _MOST_FOR_WHOLE else 0 < 2 * longest <= usual + 1


def meet_twice_a_round(matches: Sequence[Match]) -> bool:
    """Triples apart. In a multiple-teams movement, ROUND_NUMBER is no team's real round."""
    busy = Counter((m.session, m.round, who) for m in matches if not m.triple for who in m.sides)
    busy.update({(m.session, m.round, who) for m in matches for who in m.triple})
    return max(busy.values(), default=0) > 1


def assume_scale(event: EventFile, matches: Sequence[Match]) -> None:
    """Only the continuous scale gives hundredths of a victory point."""
    rules = event.rules
    if rules.method in ("matchpoints", "board_a_match") or rules.matches.scale == "imps":
        return
    points = [m.element.number(m.tags[m.home]) or 0 for m in matches if m.away and m.shared_out <= _MOST_FOR_WHOLE]
    continuous = 3 * sum(2 * each % 1 > 0 for each in points) > len(points)
    scale = replace(rules.matches, scale="wbf_continuous" if continuous else "wbf_discrete")
    event.rules = replace(rules, matches=scale)
    event.notes.append(CONTINUOUS_ASSUMED if continuous else SCALE_ASSUMED)


def in_victory_points(match: Match) -> bool:
    """Some programs give a match's percentages, matchpoints or IMPs as its SCORE."""
    return 0 <= match.shared_out <= _MOST_FOR_WHOLE
