"""PBN 2.1: a game for each board, with its deal and its score table. The totals stand in the first game.

This is the standard's import format. Its export format has no room for UTF-8, for long lines, or for the totals
before the score table, where Ruter puts them.
"""

import re
from collections.abc import Iterator, Sequence

from topboard import __version__
from topboard.bridge.board import SEATS
from topboard.exports.notes import notes
from topboard.exports.report import Line, Report
from topboard.formats.own.shared import PROVISIONAL, side_scores
from topboard.formats.pbn.conventions import scoring_tag
from topboard.formats.pbn.deals import board_tags
from topboard.formats.pbn.own import BYE, NOTE, SEAT_COLUMNS, id_column, players_of
from topboard.formats.plain import day_of, figure, one_line
from topboard.model.deal import STRAINS, Deal
from topboard.model.entrant import Entrant
from topboard.model.result import Artificial, Award
from topboard.model.sitting import Side, Sitting

Cells = dict[str, str | int | None]  # one row by column; text is written as it stands

_COMPETITIONS = {"pairs": "Pairs", "teams": "Teams", "individual": "Individuals"}
_LISTED = ("played", "not_played")  # a lost board still counts towards the top, and the length of a match
_AVERAGES = {"average_plus": "A+", "average": "A=", "average_minus": "A-"}


def write_pbn(report: Report) -> bytes:
    lines = ["% PBN 2.1", "%Content-type: text/x-pbn; charset=UTF-8"]
    lines += [NOTE + note for note in notes(report, _as_read)]
    byes = _byes(report)
    for place, (session, board) in enumerate(report.boards or [(1, 1)]):
        lines += _tags(report, session, board)
        if not place:
            lines += _table("TotalScoreTable", list(_totals(report)))
            lines += _table("MatchTable", list(_matches(report)))
        results = report.boards.get((session, board), ())
        rows = [_result(report, line) for line in results if line.result.outcome.status in _LISTED]
        rows += [dict.fromkeys(rows[0]) | bye for bye in byes.get((session, board), ()) if rows]
        lines += _table("ScoreTable", rows)
        lines += _analysis(report.deals.get((session, board)))
        lines.append("")
    return "\r\n".join(lines).encode()


def _tags(report: Report, session: int, board: int) -> Iterator[str]:
    state, deal, day = report.state, report.deals.get((session, board)), day_of(report.state.date_of(session))
    tags = board_tags(board, deal) | {
        "Event": state.name + PROVISIONAL * (not state.final),
        "Site": state.club,
        "Date": day.isoformat().replace("-", ".") if day else "",
        "Scoring": scoring_tag(state.rules),
        "Application": f"Topboard {__version__}",
        "Competition": _COMPETITIONS[state.form],
        **({"Session": str(session)} if any(each > 1 for each in report.sessions) else {}),
    }
    for name, value in tags.items():
        # Spaces keep # and ## from being inherited, and endplay from taking "] { for the start of a comment.
        text = re.sub(r'"(?=\] ?\{)', '" ', one_line(value))
        text = "# " if text == "#" else " " * text.startswith("##") + text
        yield f'[{name} "{_escaped(text)}"]'


def _totals(report: Report) -> Iterator[Cells]:
    state, places = report.state, {place.id: place for place in report.places}
    size = max((len(entrant.players) for entrant in state.entrants.values()), default=0)
    for who in [*places, *(who for who in state.entrants if who not in places)]:
        entrant, place = state.entrants[who], places.get(who)
        members = [player.member for player in entrant.players] + [""] * size
        yield {
            "Rank": place.rank if place else None,
            id_column(state.form): _id(report, who),
            "Field": _quoted(entrant.field or ""),
            f"TotalScore{report.total_column}": figure(place.score if place else None),
            "TotalPercentage": figure(place.percent if place else None),
            "TeamName": _quoted(entrant.team),
            {"pairs": "Names", "teams": "Roster", "individual": "Name"}[state.form]: _quoted(_names(entrant)),
            "NrBoards": place.boards if place else None,
            "Club": _quoted(entrant.club),
            **{f"MemberID{n + 1 if state.form != 'individual' or n else ''}": _quoted(members[n]) for n in range(size)},
            "MasterPoints": figure(report.master_points.get(who)),
            "MeanIMP": figure(place.score if place and state.rules.totals_per_board else None),
            "ScoreCarryOver": _amount(report.carry_over(who)),
            "ScorePenalty": _amount(sum(each.amount for each in report.adjustments.get(who, ()))),
        }


def _matches(report: Report) -> Iterator[Cells]:
    kind = id_column(report.state.form)
    for match in report.matches:
        yield {
            "Round": match.round,
            f"{kind}_Home": _id(report, match.home),
            f"{kind}_Away": match.away and _id(report, match.away),
            "IMP_Home": figure(match.home_imps) if report.board_unit == "IMP" else None,
            "IMP_Away": figure(match.away_imps) if report.board_unit == "IMP" else None,
            "Points_Home": figure(match.home_points),
            "Points_Away": figure(match.away_points),
        }


def _seats(report: Report, sitting: Sitting, ns: Side, ew: Side) -> Cells:
    columns = SEAT_COLUMNS[report.state.form]
    half = len(columns) // 2
    place: Cells = {"Section": _quoted(sitting.section), "Table": sitting.table, "Round": sitting.round}
    seated = [*zip(columns[:half], ns, strict=False), *zip(columns[half:], ew, strict=False)]
    return (place if report.real_rounds else {}) | {column: _id(report, who) for column, who in seated}


def _byes(report: Report) -> dict[tuple[int, int], list[Cells]]:
    """By session and board: the sit-outs that give the own average, in the rounds that have begun."""
    state, byes = report.state, dict[tuple[int, int], list[Cells]]()
    results = (line.result for lines in report.boards.values() for line in lines)
    begun = {result.round for result in results if result.outcome.status == "played"}
    for s in state.seating.sittings() if state.form != "teams" else ():
        if s.sit_out and s.round in begun and (s.sit_out_score or state.rules.sit_out) == "own_average":
            cells = _seats(report, s, s.ns, s.ew) | dict.fromkeys(("Score_NS", "Score_EW"), _quoted(BYE))
            for board in s.boards:
                byes.setdefault((s.session, board), []).append(cells)
    return byes


def _result(report: Report, line: Line) -> Cells:
    result, outcome = line.result, line.result.outcome
    sitting = report.state.seating.rounds[result.round].tables[result.table][0]
    cells = _seats(report, sitting, result.ns, result.ew)
    ns, ew = side_scores(outcome) if outcome.status == "played" else (None, None)
    marks: tuple[str | None, str | None]
    if outcome.status != "played":
        marks = None, None
    elif ns is not None and ns == ew:  # one score, in the column of the side that won it
        marks = (_quoted(str(ns)), None) if ns >= 0 else (None, _quoted(str(-ns)))
    else:
        marks = _mark(outcome.ns_award, ns), _mark(outcome.ew_award, ew and -ew)
    contract = outcome.contract if ns is not None and ns == ew == outcome.score else None
    unit = "IMP" if report.board_unit == "IMP" else "MP"
    return cells | {
        "Contract": contract and contract.replace("PASS", "Pass"),
        "Declarer": contract and outcome.declarer,
        "Result": outcome.tricks if contract and 0 <= (outcome.tricks or 0) <= 13 else None,
        "Lead": contract and outcome.lead,
        "Score_NS": marks[0],
        "Score_EW": marks[1],
        f"{unit}_NS": figure(line.ns.points if line.ns else None),
        f"{unit}_EW": figure(line.ew.points if line.ew else None),
        "Percentage_NS": figure(line.ns.percent if line.ns else None),
        "Percentage_EW": figure(line.ew.percent if line.ew else None),
    }


def _mark(award: Award | None, score: int | None) -> str:
    if not isinstance(award, Artificial):
        return _quoted(f"{score or 0:+}")
    return _quoted(_AVERAGES[award.grade] if award.percent is None else f"{_amount(award.percent) or 0}%")


def _amount(value: float) -> str:
    """Empty for nothing."""
    return figure(value, 6).rstrip("0").rstrip(".") if round(value, 6) else ""


def _analysis(deal: Deal | None) -> Iterator[str]:
    if deal and deal.analysis:
        tricks = deal.analysis.tricks
        yield f'[OptimumScore "NS {deal.analysis.par}"]'
        yield '[OptimumResultTable "Declarer;Denomination\\2R;Result\\2R"]'
        yield from (f"{seat} {strain:>2} {tricks[seat][strain]:>2}" for seat in SEATS for strain in STRAINS)


def _table(name: str, rows: Sequence[Cells]) -> Iterator[str]:
    """A column with nothing in it is left out, unless a reader would look for it."""
    if not rows:
        return
    texts = {column: ["-" if row[column] in (None, "") else str(row[column]) for row in rows] for column in rows[0]}
    kept = {c: cells for c, cells in texts.items() if set(cells) != {"-"} or c in ("Rank", "Score_NS", "Score_EW")}
    widths = [max(map(len, cells)) for cells in kept.values()]
    sides = [
        "L" if any(cell[0] == '"' and not cell[1:-1].isdigit() for cell in cells) else "R" for cells in kept.values()
    ]
    header = ";".join(f"{column}\\{width}{side}" for column, width, side in zip(kept, widths, sides, strict=True))
    yield f'[{name} "{header}"]'
    for row in zip(*kept.values(), strict=True):
        cells = zip(row, widths, sides, strict=True)
        yield " ".join(cell.ljust(width) if side == "L" else cell.rjust(width) for cell, width, side in cells).rstrip()


def _names(entrant: Entrant) -> str:
    return " - ".join(one_line(player.name) for player in entrant.players)


def _as_read(entrant: Entrant) -> Entrant:
    team, club, names = (_read_back(text) for text in (entrant.team, entrant.club, _names(entrant)))
    players = players_of(names, [_read_back(player.member) for player in entrant.players])
    return Entrant(id=entrant.id, players=players, team=team, club=club, field=_read_back(entrant.field or "") or None)


def _read_back(text: str) -> str:
    return "" if one_line(text) in ("-", "?") else one_line(text)


def _id(report: Report, who: str) -> str:
    shown = report.ids[who]
    return shown if shown.isascii() and shown.isalnum() else _quoted(shown)


def _quoted(text: str) -> str:
    return one_line(text) and f'"{_escaped(one_line(text))}"'


def _escaped(text: str) -> str:
    return text.replace("\\", "\\\\").replace('"', '\\"')
