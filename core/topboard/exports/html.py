"""One page of a whole event, for a club's site. It needs no script and no other file, and holds no member numbers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from topboard.bridge.board import SEATS, Direction, dealer, direction_of, vulnerability
from topboard.exports.notation import side_score, signed
from topboard.exports.report import Line, Report, Worth
from topboard.exports.words import Language, Words, words_in
from topboard.formats.plain import figure, one_line, short_figure
from topboard.model.deal import STRAINS, SUITS
from topboard.model.entrant import Entrant
from topboard.model.result import Result
from topboard.model.sitting import Side
from topboard.scoring.standings import Place
from topboard.views.indexes.lists import session_of
from topboard.views.names import substitutes_of
from topboard.views.ranking import entrants_in


@dataclass(frozen=True, slots=True)
class _Ranking:
    title: str
    places: list[Place]
    awards: Mapping[str, float]
    entrants: Mapping[str, Entrant]


@dataclass(frozen=True, slots=True)
class _CardLine:
    result: Result
    direction: Direction
    opponents: Side
    worth: Worth | None


def write_html(report: Report, language: Language = "en") -> bytes:
    words, state = words_in(language), report.state

    def in_language(number: str) -> str:
        return number.replace("-", "−").replace(".", words["export.decimal_mark"])

    page = (
        _templates()
        .get_template("event.html")
        .render(
            report=report,
            state=state,
            language=language,
            words=words,
            rankings=_rankings(report, words),
            card_lines=partial(_card_lines, report),
            anchors={who: f"entrant-{n}" for n, who in enumerate(state.entrants, start=1)},
            side_score=partial(side_score, words=words),
            full=lambda value: in_language(figure(value)),
            short=lambda value: in_language(short_figure(value)),
        )
    )
    return page.encode()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("topboard.exports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_printable,
    )
    templates.globals.update(SEATS=SEATS, SUITS=SUITS, STRAINS=STRAINS, dealer=dealer, vulnerability=vulnerability)
    templates.globals.update(direction_of=direction_of, signed=signed, figure=figure, best_first=_best_first)
    templates.globals.update(substitutes_of=substitutes_of)
    return templates


def _printable(value: object) -> object:
    return one_line(value, strip=False) if isinstance(value, str) and not isinstance(value, Markup) else value


def _rankings(report: Report, words: Words) -> Iterator[_Ranking]:
    lists = [("", "", report.places, report.master_points)]
    for name, places in report.lists.items():
        kind, _, which = name.partition("/")
        title = which if kind == "category" else f"{words[f'export.{kind}']} {which}".strip()
        dated = (session := session_of(name)) and report.state.session_dates
        lists.append((name, f"{title} · {report.state.date_of(session or 1)}" if dated else title, places, {}))
    for name, title, places, awards in lists:
        entrants = entrants_in(report.state, name)
        for field, listed in groupby(places, lambda place: place.field):
            field_name = words[f"export.{field}"] if field in ("NS", "EW") else field
            yield _Ranking(" · ".join(filter(None, [title, field_name])), list(listed), awards, entrants)


def _best_first(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: (line.ns is None, -line.ns.points if line.ns else 0))


def _card_lines(report: Report, who: str) -> Iterator[_CardLine]:
    counted: set[object] = set()  # a team's two tables share one swing
    for line in report.cards.get(who, ()):
        result = line.result
        board = result.session, result.board, frozenset(result.ns + result.ew)
        worth = None if report.state.form == "teams" and board in counted else line.worth.get(who)
        counted ^= {board}
        yield (
            _CardLine(result, "NS", result.ew, worth) if who in result.ns else _CardLine(result, "EW", result.ns, worth)
        )
