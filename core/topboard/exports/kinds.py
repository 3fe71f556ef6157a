"""Every kind of file that Topboard writes."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass

from topboard.errors import InputError, RefusalError
from topboard.exports import spreadsheet
from topboard.exports.html import write_html
from topboard.exports.one_session import one_session
from topboard.exports.pbn import write_pbn
from topboard.exports.report import Report
from topboard.exports.usebio.document import write_usebio
from topboard.exports.usebio.flat import write_flat_usebio
from topboard.exports.words import Language, words_in
from topboard.model.shapes import to_plain
from topboard.views.deals import deal_view
from topboard.views.indexes import Indexes
from topboard.views.policy import VIEWER, Audience, sees_private_names
from topboard.views.ranking import standings_rows

MOST_PUBLIC_RESULTS = 25_000  # the public's other questions wait while a file is written


@dataclass(frozen=True, slots=True)
class Export:
    extension: str
    media_type: str
    write: Callable[[Report, Language], bytes]
    public: bool = False  # whether anyone may have it, once the results are final
    by_language: bool = False  # whether the language changes the file


@dataclass(frozen=True, slots=True)
class Download:
    """An answer that is a file and not JSON."""

    name: str
    media_type: str
    content: bytes


def export(audience: Audience, format: str, language: str = "en", session: int | None = None) -> Download:
    kind, words_of = export_named(format), language_named(language)
    if not sees_private_names(audience.who):
        check_public(format, session)
        return _public_file(audience.indexes, format, words_of if kind.by_language else "en")
    results = (result for result in audience.state.entered() if session in (None, result.session))
    if not (audience.sees_live_ranking and all(map(audience.sees_board_of, results))):
        raise RefusalError("hidden", "An export holds scores that are still hidden from the director.")
    if session is None:
        report = Report(audience)
    else:
        title = f"{words_in(words_of)['export.session'].lower()} {session}"
        report = Report.for_director(one_session(audience.state, session, title))
    return _download(report, format, words_of)


def check_public(format: str, session: int | None) -> None:
    if not export_named(format).public:
        open_to_all = ", ".join(name for name, each in EXPORTS.items() if each.public)
        raise RefusalError("forbidden", f"Only the director may have the event as {format}: choose from {open_to_all}.")
    if session is not None:
        raise RefusalError("forbidden", "Only the director may have a file of one session: leave out `session`.")


def _public_file(indexes: Indexes, format: str, language: Language) -> Download:
    """The same for everyone, and written once, however often strangers ask for it."""
    if not indexes.state.final:
        raise RefusalError("hidden", "The results can be downloaded once they are final.")
    if len(indexes.state.results) > MOST_PUBLIC_RESULTS:
        reason = f"Only the director may download an event of more than {MOST_PUBLIC_RESULTS:,} results."
        raise RefusalError("forbidden", reason)
    viewer = Audience(indexes, VIEWER)
    return indexes.per_revision(("export", format, language), lambda: _download(Report(viewer), format, language))


def _download(report: Report, format: str, language: Language) -> Download:
    kind = export_named(format)
    return Download(file_name(report, format), kind.media_type, kind.write(report, language))


def write_json(report: Report) -> bytes:
    state = report.state
    document = {
        "name": state.name,
        "date": state.date,
        "sessions": [{"session": n, "date": state.date_of(n)} for n in report.sessions],
        "club": state.club,
        "form": state.form,
        "status": "final" if state.final else "provisional",
        "rules": state.rules,
        "publication": report.publication,
        "entrants": list(state.entrants.values()),
        "standings": [
            {**row, "master_points": report.master_points.get(row["id"])}
            for row in standings_rows(state, report.standings)
        ],
        "matches": report.matches,
        "sittings": list(state.seating.sittings()),
        "results": [
            {**to_plain(line.result), "points": {who: round(worth.points, 6) for who, worth in line.worth.items()}}
            for lines in report.boards.values()
            for line in lines
        ],
        "adjustments": list(state.adjustments.values()),
        "deals": [deal_view(deal) for deal in report.deals.values()],
    }
    return json.dumps(document, ensure_ascii=False, default=to_plain).encode(errors="replace") + b"\n"


EXPORTS = {
    "usebio": Export(".xml", "application/xml", lambda report, _: write_usebio(report), public=True),
    "pbn": Export(".pbn", "text/plain; charset=utf-8", lambda report, _: write_pbn(report), public=True),
    "html": Export(".html", "text/html; charset=utf-8", write_html, public=True, by_language=True),
    "csv": Export(".csv", "text/csv; charset=utf-8", spreadsheet.write_standings, public=True, by_language=True),
    "results-csv": Export(".csv", "text/csv; charset=utf-8", spreadsheet.write_results, public=True, by_language=True),
    "json": Export(".json", "application/json", lambda report, _: write_json(report)),
}
# Those above hold any event. These refuse what they cannot hold, and are chosen only by name.
_NARROW = {"usebio-flat": Export(".xml", "application/xml", lambda report, _: write_flat_usebio(report))}


def export_named(name: str) -> Export:
    every = EXPORTS | _NARROW
    if name not in every:
        raise InputError(f"There is no format {name[:20]!r}: choose from {', '.join(EXPORTS)}.")
    return every[name]


def format_of(path: str) -> str:
    lowered = re.sub(r"\.htm$", ".html", path.lower())
    for name, export in EXPORTS.items():
        if lowered.endswith(export.extension):
            return name
    extensions = ", ".join(dict.fromkeys(export.extension for export in EXPORTS.values()))
    raise InputError(f"{path}: the extension says what to write, and must be one of {extensions}.")


def language_named(name: str) -> Language:
    if name not in ("en", "nb"):
        raise InputError(f"The language is en or nb, not {name[:20]!r}.")
    return "nb" if name == "nb" else "en"


def file_name(report: Report, format_name: str) -> str:
    """Such as `2026-03-04-club-night-provisional.xml`."""
    state = report.state
    words = re.findall(r"\w+", f"{state.date} {state.name}".lower()[:80]) or ["topboard"]
    words += ["results"] * (format_name == "results-csv") + ["flat"] * (format_name == "usebio-flat")
    words += ["provisional"] * (not state.final)
    return "-".join(words) + export_named(format_name).extension
