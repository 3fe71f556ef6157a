"""`series`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from topboard.errors import InputError
from topboard_server.cli.output import JsonFlag, note, print_json, print_table, two_decimals
from topboard_server.cli.results_file import (
    EncodingOption,
    MatchBoardsOption,
    PresetOption,
    SettingsOption,
    VpTableOption,
    score_file,
)

_MOST = 10_000


class Ranked(StrEnum):
    player = "player"
    pair = "pair"


class Absence(StrEnum):
    nothing = "nothing"
    fixed = "fixed"
    average = "average"


def series(
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE…", help="Results files: PBN, USEBIO or Bridgemate's .bws.")
    ],
    best: Annotated[int | None, typer.Option(min=1, max=_MOST, metavar="N", help="Count the best N evenings.")] = None,
    minimum: Annotated[int, typer.Option(min=0, max=_MOST, metavar="M", help="Evenings needed for a rank.")] = 1,
    by: Annotated[Ranked, typer.Option(help="Who is ranked.")] = Ranked.player,
    per_partner: Annotated[
        int | None, typer.Option(min=1, max=_MOST, metavar="N", help="Count at most N evenings with one partner.")
    ] = None,
    points: Annotated[
        str | None, typer.Option(metavar="10,8,6", help="Add up these points for places, and not percentages.")
    ] = None,
    absence: Annotated[
        Absence,
        typer.Option(help="What a missed evening scores: --absence-score, or one's own average up to that."),
    ] = Absence.nothing,
    absence_score: Annotated[float | None, typer.Option(metavar="SCORE", help="50 unless given.")] = None,
    absences: Annotated[
        int | None, typer.Option(min=1, max=_MOST, metavar="N", help="Score at most N missed evenings.")
    ] = None,
    rules: PresetOption = None,
    settings: SettingsOption = None,
    match_boards: MatchBoardsOption = None,
    encoding: EncodingOption = None,
    vp_table: VpTableOption = None,
    as_json: JsonFlag = False,
) -> None:
    """A ladder from results files, rescored: the mean of each player's best percentages."""
    from topboard.club.series import SeriesRules
    from topboard.model.shapes import from_plain
    from topboard.tournament.event.settings import MakeFinal
    from topboard.tournament.offline import play
    from topboard.views.club.file_ladder import file_ladder
    from topboard.views.club.summary import event_summary

    if absence == "nothing" and (absence_score is not None or absences):
        raise InputError("Say what a missed evening scores, with --absence fixed or --absence average.")
    if points is not None and absence != "nothing" and absence_score is None:
        raise InputError("Give the points for a missed evening with --absence-score.")
    chosen = {
        "name": "Series",
        "by": by.value,
        "scoring": "percent" if points is None else "places",
        "points": _points(points or ""),
        "best": best,
        "minimum": max(minimum, 1),
        "per_partner": per_partner,
        "absence": absence.value,
        "absence_score": 50 if absence_score is None else absence_score,
        "absences": absences,
    }
    series_rules = from_plain(SeriesRules, chosen)
    series_rules.check()
    events, faults = [], []
    for file in files:
        try:
            state = score_file(
                file,
                rules=rules,
                settings=settings,
                match_boards=match_boards,
                encoding=encoding,
                vp_table=vp_table,
                one_of_many=True,
            ).state
            events.append(event_summary(str(file), state if state.final else play([MakeFinal(force=True)], state)))
        except InputError as error:
            faults.append(str(error))
    if faults:
        raise InputError("\n".join(dict.fromkeys(faults)))
    found = file_ladder(series_rules, events)
    for each in found["notes"]:
        note(each)
    if as_json:
        print_json(found)
        return
    rows = (
        [
            f"{line['rank'] or ''}{'=' if line['shared'] else ' '}",
            " - ".join(name or "?" for name in line["names"]),
            " - ".join(member or "guest" for member in line["members"]),
            two_decimals(line["score"]),
            line["played"],
        ]
        for line in found["standings"]
    )
    count, score = len(found["files"]), "Percent>" if points is None else "Points>"
    print_table(["Place>", "Names", "Member", score, "Played>"], rows, f"{count} evening{'s' * (count > 1)}")


def _points(text: str) -> list[float]:
    try:
        return [float(each) for each in text.replace(",", " ").split()]
    except ValueError:
        raise InputError(f"--points takes numbers from first place down, such as 10,8,6.5, not {text!r}.") from None
