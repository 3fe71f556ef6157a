"""`score`."""

from typing import Annotated

import typer

from topboard_server.cli.output import JsonFlag, note, print_standings
from topboard_server.cli.results_file import ResultsFile, load_event


def score(
    file: ResultsFile,
    rules: Annotated[str | None, typer.Option(metavar="PRESET", help="standard, nordic, ebu or acbl.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Rescore a results file from its raw results, by its own program's conventions or a preset's."""
    from topboard.files.script import tournament_of
    from topboard.model.presets import rebased
    from topboard.views.standings import standings_rows
    from topboard.views.tiebreaks import tiebreak_advice

    event = load_event(file)
    if rules is not None:
        event.rules = rebased(event.rules, rules, event.form)
    state = tournament_of(event)
    for warning in tiebreak_advice(state).values():
        note(warning)
    print_standings(standings_rows(state, state.standings()), event.name, as_json=as_json)


COMMANDS = [score]
