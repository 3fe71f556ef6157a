"""The files that a director downloads, and the settings that go into them."""

from collections.abc import Mapping

from topboard.errors import RefusalError
from topboard.files.exports import export_named, file_name, language_named
from topboard.files.report import Report
from topboard.log.protocol import Stamp
from topboard.model.shapes import to_plain
from topboard.tournament.state import Tournament
from topboard.views.query import Download, Query
from topboard.views.reveal import LIVE, director_may_see, ranking_rule


def export(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    kind, language = export_named(params["format"]), language_named(params.get("language", "en"))
    boards = {(result.session, result.board) for result in state.entered()}
    if ranking_rule(state, who.role) != LIVE or not all(director_may_see(state, *board) for board in boards):
        raise RefusalError("hidden", "An export holds scores that are still hidden from the director.")
    report = Report(state)
    return Download(file_name(report, params["format"]), kind.media_type, kind.write(report, language))


def publication(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    return to_plain(state.publication)


QUERIES = [
    Query("exports/{format}", "A file: usebio, pbn, html, csv, results-csv or json; `language` is en or nb", export),
    Query("publication", "The club number, codes and master point table that exports carry", publication),
]
