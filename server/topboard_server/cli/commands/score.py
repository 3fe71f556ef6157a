"""`score`."""

from dataclasses import asdict
from typing import Annotated

import typer

from topboard_server.cli.output import JsonFlag, note, print_json, print_standings, print_table
from topboard_server.cli.results_file import (
    MatchBoardsOption,
    PresetOption,
    ResultsFile,
    SettingsOption,
    VpTableOption,
    load_event,
    read_file,
)


def score(
    file: ResultsFile,
    rules: PresetOption = None,
    settings: SettingsOption = None,
    match_boards: MatchBoardsOption = None,
    vp_table: VpTableOption = None,
    compare: Annotated[bool, typer.Option("--check", help="List where the published numbers differ.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Rescore a results file from its raw results, by its own program's conventions or a preset's."""
    from topboard.exports.check import check
    from topboard.exports.report import Report
    from topboard.formats.results import published_in
    from topboard.formats.script import tournament_of
    from topboard.views.ranking import standings_rows
    from topboard.views.tiebreaks import tiebreak_advice

    data = read_file(file)
    event = load_event(file, rules=rules, settings=settings, match_boards=match_boards, vp_table=vp_table, data=data)
    state = tournament_of(event)
    for warning in tiebreak_advice(state).values():
        note(warning)
    rows = standings_rows(state, state.standings())
    found = check(published_in(data), Report.for_director(state)) if compare else None
    if found and as_json:
        print_json({"standings": rows, **asdict(found)})
        return
    print_standings(rows, event.name, as_json=as_json)
    if found:
        if found.differences:
            lines = (
                [d.line, d.id, f"board {d.board}" if d.board else d.figure, f"{d.published:g}", f"{d.topboard:g}"]
                for d in found.differences
            )
            print_table(["Line>", "No.>", "What", "Published>", "Topboard>"], lines, "Differences")
        print(f"{len(found.differences)} of {found.compared} published numbers differ from Topboard's.")
