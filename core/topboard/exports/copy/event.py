"""All that a viewer can ask about an event, answered in advance. Each is worked out only when its turn comes."""

from collections.abc import Callable, Iterator
from typing import Any

from topboard.errors import InputError, code_of
from topboard.exports.copy.shapes import ANSWER, CopiedFile
from topboard.exports.kinds import EXPORTS, export
from topboard.views.comparisons import comparisons
from topboard.views.cross_table import cross_table
from topboard.views.entrant import entrant_summary
from topboard.views.explanations import explanation
from topboard.views.handicaps import event_handicaps
from topboard.views.indexes import Indexes
from topboard.views.indexes.lists import session_of
from topboard.views.knockout import knockout_stages
from topboard.views.matches import match_card, round_matches
from topboard.views.names import entrant_directory
from topboard.views.policy import VIEWER, Audience
from topboard.views.ranking import whole_ranking
from topboard.views.review import review
from topboard.views.scorecards import scorecard
from topboard.views.travellers import whole_board

Document = tuple[str, object]
_OF_AN_ENTRANT: dict[str, Callable[[Audience, str], object]] = {
    "entrant": entrant_summary,
    "scorecard": scorecard,
    "comparisons": comparisons,
    "explanation": explanation,
    "review": review,
}


def event_answers(indexes: Indexes) -> Iterator[Document]:
    """The audience is made here, so that no caller can pass one who knows more."""
    viewer, state = Audience(indexes, VIEWER), indexes.state

    def ask(name: str, view: Callable[..., object], *values: Any) -> Document:
        try:
            return ANSWER + name, {"answer": view(viewer, *values)}
        except InputError as error:
            return ANSWER + name, {"code": code_of(error), "reason": str(error)}

    yield ask(standings_name(None, ""), whole_ranking)
    yield ask("directory", entrant_directory)
    yield ask("handicaps", event_handicaps)
    yield ask("cross-table", cross_table)
    yield ask("bracket", knockout_stages)
    yield ask("matches/now", round_matches)
    for number in state.seating.rounds if state.form == "teams" else ():
        yield ask(f"matches/{number}", round_matches, number)
    for match in state.fixtures:
        yield ask(f"match/{match}", match_card, match)
    for session, board in sorted(indexes.progress.last_round.keys() | indexes.progress.entered.keys()):
        name, document = ask(f"board/{session}/{board}", whole_board, board, session)
        if "answer" in document:  # type: ignore[operator]
            yield name, document
    for entrant in state.entrants:
        for name, view in _OF_AN_ENTRANT.items():
            yield ask(f"{name}/{entrant}", view, entrant)
    for number_or_now, name in _other_standings(indexes) if not viewer.feed.hidden else ():
        yield ask(standings_name(number_or_now, name), whole_ranking, number_or_now, name)
    for kind, each in EXPORTS.items():
        for language in ("en", "nb")[: 1 + each.by_language] if each.public else ():
            yield ask(f"file/{kind}/{language}", _file, kind, language)


def standings_name(round_number: int | None, list_name: str) -> str:
    return f"standings/{'now' if round_number is None else round_number}/{list_name or 'all'}"


def _other_standings(indexes: Indexes) -> Iterator[tuple[int | None, str]]:
    lists = indexes.lists.names
    yield from ((None, name) for name in lists)
    for number in range(indexes.state.seating.last_round + 1):
        yield from ((number, name) for name in ("", *lists) if not session_of(name))


def _file(viewer: Audience, kind: str, language: str) -> CopiedFile:
    file = export(viewer, kind, language)
    return {"name": file.name, "text": file.content.decode()}
