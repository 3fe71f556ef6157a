"""One page of a whole event, for a club's site. It needs no script and no other file, and holds no member numbers."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, partial
from hashlib import sha256
from itertools import groupby

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from topboard import __version__
from topboard.bridge.board import SEATS, Direction, dealer, direction_of, vulnerability
from topboard.exports.notation import side_score, signed
from topboard.exports.report import Line, Report, Worth
from topboard.exports.stages import Stages
from topboard.exports.wording import Wording
from topboard.exports.words import Language, words_in
from topboard.formats.plain import figure, one_line
from topboard.model.deal import STRAINS, SUITS
from topboard.model.entrant import Entrant
from topboard.model.result import Result
from topboard.model.sitting import Side
from topboard.scoring.standings import Place
from topboard.views.indexes.lists import session_of
from topboard.views.matches import shows_victory_points
from topboard.views.names import substitutes_of
from topboard.views.ranking import entrants_in


@dataclass(frozen=True, slots=True)
class _Ranking:
    title: str
    places: list[Place]
    awards: Mapping[str, float]
    entrants: Mapping[str, Entrant]
    by_stage: bool  # of a knockout


@dataclass(frozen=True, slots=True)
class _CardLine:
    result: Result
    direction: Direction
    opponents: Side
    worth: Worth | None


def write_html(report: Report, language: Language = "en") -> bytes:
    anchors = {who: f"entrant-{n}" for n, who in enumerate(report.state.entrants, start=1)}
    return render("event.html", language, frame="page.html", anchors=anchors, **event_values(report, language))


def event_values(report: Report, language: Language) -> dict[str, object]:
    """What `event.html` needs, apart from the `frame` that it extends and the `anchors` of its scorecards."""
    wording, rules = Wording(language), report.state.rules
    stages = Stages(report, wording)
    before_knockout = "VP" if shows_victory_points(report.state) else report.board_unit
    return {
        "report": report,
        "state": report.state,
        "rankings": _rankings(report, wording, stages),
        "stages": stages,
        "total_unit": before_knockout if rules.matches.knockout else report.total_unit,
        "card_lines": partial(_card_lines, report),
        "side_score": partial(side_score, words=words_in(language)),
    }


def render(template: str, language: Language, **values: object) -> bytes:
    say = Wording(language)
    common = {"language": language, "words": words_in(language), "say": say, "t": say.t}
    return _templates().get_template(template).render(common | values, full=say.full, short=say.short).encode()


@cache
def templates_version(language: Language) -> str:
    """Changes whenever the same values may give another page."""
    templates = _templates()
    assert templates.loader is not None
    sources = [templates.loader.get_source(templates, name)[0] for name in templates.list_templates()]
    return sha256(repr((__version__, sources, words_in(language))).encode()).hexdigest()


@cache
def _templates() -> Environment:
    templates = Environment(
        loader=PackageLoader("topboard.exports"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_printable,
        auto_reload=False,
    )
    templates.globals.update(SEATS=SEATS, SUITS=SUITS, STRAINS=STRAINS, dealer=dealer, vulnerability=vulnerability)
    templates.globals.update(direction_of=direction_of, signed=signed, figure=figure, best_first=_best_first)
    templates.globals.update(substitutes_of=substitutes_of)
    return templates


def _printable(value: object) -> object:
    return one_line(value, strip=False) if isinstance(value, str) and not isinstance(value, Markup) else value


def _rankings(report: Report, wording: Wording, stages: Stages) -> Iterator[_Ranking]:
    lists = [("", "", report.places, report.master_points)]
    for name, places in report.lists.items():
        kind, _, which = name.partition("/")
        title = which if kind == "category" else f"{wording.t(f'export.{kind}')} {which}".strip()
        dated = (session := session_of(name)) and report.state.session_dates
        lists.append((name, f"{title} · {report.state.date_of(session or 1)}" if dated else title, places, {}))
    for name, title, places, awards in lists:
        entrants, by_stage = entrants_in(report.state, name), stages.have_begun and not session_of(name)
        for field, listed in groupby(places, lambda place: place.field):
            heading = " · ".join(filter(None, [title, wording.field(field)]))
            yield _Ranking(heading, list(listed), awards, entrants, by_stage)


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
