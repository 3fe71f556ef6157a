"""`draw`."""

from typing import Annotated, Any, Literal

import typer

from topboard.errors import InputError
from topboard_server.cli.output import JsonFlag, print_json, print_table
from topboard_server.cli.results_file import EncodingOption, MatchBoardsOption, ResultsFile, score_file


def draw(
    file: ResultsFile,
    lag: Annotated[int | None, typer.Option(min=0, max=1, help="Rounds that the standings lag behind.")] = None,
    match_boards: MatchBoardsOption = None,
    encoding: EncodingOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Print the Monrad draw that follows from a file's real history, for each round after the opening ones."""
    from topboard.draws.plan import MonradPlan
    from topboard.tournament.drawing.rounds import draw_round

    scored = score_file(file, match_boards=match_boards, encoding=encoding)
    event, state = scored.event, scored.state
    if not event.has_rounds:
        raise InputError(f"{file}: its results do not say which round they were played in.")
    if event.form == "individual":
        raise InputError(f"{file}: an individual has no Monrad draw.")
    teams = event.form == "teams"
    lagging = lag if lag is not None else 0 if teams else state.rules.monrad_lag
    opening: Literal[1, 2] = 1 if teams and not lagging else 2
    plan = MonradPlan(rounds=state.seating.last_round, lag=1 if lagging else 0, opening_rounds=opening)
    rounds: list[dict[str, Any]] = []
    for number, seated in state.seating.rounds.items():
        if number > opening:
            present = {who for s in seated.sittings for who in s.entrants if state.entrants[who].ranked}
            sittings = draw_round(state, plan, number, present).sittings
            meetings = [s for s in sittings if not s.sit_out][:: 2 if teams else 1]  # a match is one line
            tables = [{"table": n, "ns": s.ns[0], "ew": s.ew[0]} for n, s in enumerate(meetings, start=1)]
            bye = next((s.entrants[0] for s in sittings if s.sit_out), None)
            rounds.append({"round": number, "tables": tables, "bye": bye})
    if as_json:
        print_json({"rounds": rounds})
        return
    for drawn in rounds:
        rows = [list(table.values()) for table in drawn["tables"]] + (
            [["Bye", drawn["bye"], ""]] if drawn["bye"] else []
        )
        print_table(
            ["Match>", "Home>", "Away>"] if teams else ["Table>", "N-S>", "E-W>"], rows, f"Round {drawn['round']}"
        )
