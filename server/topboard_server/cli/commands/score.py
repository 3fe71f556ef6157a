"""`score`."""

from dataclasses import asdict
from typing import Annotated

import typer

from topboard_server.cli.output import JsonFlag, note, print_json, print_standings, print_table
from topboard_server.cli.results_file import (
    EncodingOption,
    MatchBoardsOption,
    PresetOption,
    ResultsFile,
    SettingsOption,
    VpTableOption,
    score_file,
)


def score(
    file: ResultsFile,
    rules: PresetOption = None,
    settings: SettingsOption = None,
    match_boards: MatchBoardsOption = None,
    encoding: EncodingOption = None,
    vp_table: VpTableOption = None,
    compare: Annotated[bool, typer.Option("--check", help="List where the published numbers differ.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Rescore a results file from its raw results, by its own program's conventions or a preset's."""
    from topboard.exports.check import check
    from topboard.exports.report import Report
    from topboard.views.ranking import standings_rows, whole_ranking
    from topboard.views.tiebreaks import tiebreak_advice

    scored = score_file(
        file, rules=rules, settings=settings, match_boards=match_boards, encoding=encoding, vp_table=vp_table
    )
    event, state = scored.event, scored.state
    for warning in tiebreak_advice(state).values():
        note(warning)
    rows = standings_rows(state, state.standings())
    found = check(scored.figures(), Report.for_director(state)) if compare else None
    if found and as_json:
        print_json({"standings": rows, **asdict(found)})
        return
    print_standings(rows, event.name, as_json=as_json)
    if not as_json and any(each.handicap for each in state.entrants.values()) and not state.rules.matches.knockout:
        ranking = whole_ranking(Report.for_director(state).audience, list="handicap")
        print_standings(ranking["standings"], f"{event.name}, with handicaps".lstrip(", "), as_json=False)
    if found:
        if found.differences:
            lines = (
                [d.line, d.id, f"board {d.board}" if d.board else d.figure, f"{d.published:g}", f"{d.topboard:g}"]
                for d in found.differences
            )
            print_table(["Line>", "No.>", "What", "Published>", "Topboard>"], lines, "Differences")
        print(f"{len(found.differences)} of {found.compared} published numbers differ from Topboard's.")
