"""CSV: the standings, or every result. A name is never taken for a formula."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from topboard.exports.notation import side_score
from topboard.exports.report import Report
from topboard.exports.words import Language, words_in
from topboard.formats.plain import figure, one_line
from topboard.views.names import substitutes_of

Cell = str | int | float | None


def write_standings(report: Report, language: Language = "en") -> bytes:
    return _csv(_standings(report), report, language)


def write_results(report: Report, language: Language = "en") -> bytes:
    return _csv(_results(report), report, language)


def _standings(report: Report) -> Iterator[list[Cell]]:
    entrants = report.state.entrants
    size = max((len(entrant.players) for entrant in entrants.values()), default=0)
    players = [f"{column}_{n}" for n in range(1, size + 1) for column in ("name", "member")]
    tiebreaks = list(dict.fromkeys(name for place in report.places for name in place.tiebreaks))
    figures = ["score", "percent", "boards", *tiebreaks, "master_points"]
    substituted = any(entrant.substitutes for entrant in entrants.values())
    yield ["rank", "id", "field", "team", *players, "club", *figures, *["substitutes"] * substituted]
    for place in report.places:
        entrant = entrants[place.id]
        named = [text for player in entrant.players for text in (player.name, player.member)]
        yield [
            *(place.rank, place.id, place.field, entrant.team),
            *(named + [""] * (len(players) - len(named))),
            *(entrant.club, place.score, place.percent, place.boards),
            *(place.tiebreaks.get(name) for name in tiebreaks),
            report.master_points.get(place.id),
            *[" & ".join(substitutes_of(entrant))] * substituted,
        ]


def _results(report: Report) -> Iterator[list[Cell]]:
    yield [*"session board round table ns ew contract declarer tricks lead score ruling ns_points ew_points".split()]
    words = words_in("en")
    for line in (line for lines in report.boards.values() for line in lines):
        result, outcome = line.result, line.result.outcome
        ruling = "" if outcome.status == "played" else words[f"export.{outcome.status}"]
        if not ruling and (outcome.ns_award or outcome.ew_award):
            ruling = f"N-S {side_score(outcome, 1, words)}, E-W {side_score(outcome, -1, words)}"
        yield [
            *(result.session, result.board, result.round, result.table, " & ".join(result.ns), " & ".join(result.ew)),
            *(outcome.contract, outcome.declarer, outcome.tricks, outcome.lead, outcome.score, ruling),
            *(worth.points if worth else None for worth in (line.ns, line.ew)),
        ]


def _csv(rows: Iterable[list[Cell]], report: Report, language: Language) -> bytes:
    """Norwegian spreadsheets expect semicolons and decimal commas. The mark at the start tells Excel of UTF-8."""
    mark = words_in(language)["export.decimal_mark"]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if mark == "," else ",")
    for number, row in enumerate(rows):
        status = "status" if not number else "final" if report.state.final else "provisional"
        writer.writerow([*(_cell(cell, mark) for cell in row), status])
    return text.getvalue().encode("utf-8-sig")


def _cell(cell: Cell, decimal_mark: str) -> str:
    if isinstance(cell, float):
        return figure(cell).replace(".", decimal_mark)
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    # A spreadsheet set to the other separator starts a new cell in the middle of this one.
    parts = re.split(r"(?<=[,;])", one_line(cell))
    return "".join(f"'{part}" if part.lstrip(' "').startswith(tuple("=+-@")) else part for part in parts)
