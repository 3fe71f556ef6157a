"""`movement` and `advise`."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from topboard.errors import InputError
from topboard_server.cli.output import JsonFlag, print_json, print_table
from topboard_server.cli.results_file import read_file

Winners = Annotated[int | None, typer.Option(min=1, max=2, help="One ranking list, or one for each direction.")]
_KINDS = (
    "mitchell, mitchell-switched, web, hesitation, howell, barometer, round-robin, double-round-robin, "
    "american-whist, individual, rainbow, or custom with --file"
)


def movement(
    kind: Annotated[str, typer.Argument(help=f"{_KINDS}.")],
    tables: Annotated[int | None, typer.Option(min=1, max=10_000, help="How many tables.")] = None,
    rounds: Annotated[int | None, typer.Option(min=1, help="Fewer than the whole movement.")] = None,
    entrants: Annotated[
        int | None, typer.Option(min=1, max=20_000, help="For a half table, in place of --tables.")
    ] = None,
    boards_per_round: Annotated[
        int | None, typer.Option(min=1, max=64, help="Three, unless --boards is given.")
    ] = None,
    boards: Annotated[int | None, typer.Option(min=1, max=400, help="The most that anyone is to play.")] = None,
    copies: Annotated[int | None, typer.Option(min=1, help="Copies of the boards.")] = None,
    winners: Winners = None,
    file: Annotated[Path | None, typer.Option(help="A club's own movement, as CSV or xlsx.")] = None,
    form: Annotated[str | None, typer.Option(help="What --file is for: pairs, teams or individual.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """Print a movement."""
    from topboard.model.shapes import from_plain
    from topboard.movements.adviser import on_boards, with_nearest_choices
    from topboard.movements.custom import numbers_in
    from topboard.movements.plan import KINDS, PER_TABLE, TITLES, Movement, form_of
    from topboard.views.movement import described

    name = kind.lower().replace("-", "_")
    if name not in TITLES:
        raise InputError(f"There is no movement called {kind!r}. Choose from: {_KINDS}.")
    if (name == "custom") != (file is not None):
        raise InputError("A club's own movement is read with `movement custom --file FILE`.")
    if boards and (boards_per_round or file):
        raise InputError("--boards goes with neither --boards-per-round nor --file.")
    settings = {"rounds": rounds, "boards_per_round": boards_per_round or 3, "copies": copies, "winners": winners}
    chosen = from_plain(Movement, {"kind": name, **settings})
    played_by = next((each for each in KINDS if each == (form or form_of(chosen.kind))), None)
    if played_by is None:
        raise InputError(f"--form is one of: {', '.join(KINDS)}.")
    size = PER_TABLE[played_by]
    if tables and entrants and abs(entrants - tables * size) >= size:
        raise InputError(f"{entrants} entrants do not make {tables} tables.")
    field = entrants or (tables or 0) * size
    if file:
        from topboard.formats.movement import read_movement

        own = read_movement(read_file(file), played_by, chosen.boards_per_round, str(file))
        chosen = replace(chosen, sittings=own.sittings, boards_per_round=own.boards_per_round)
        field = field or len(numbers_in(own))
    if not field:
        raise InputError("Give --tables or --entrants.")
    if boards:
        chosen = on_boards(chosen, played_by, field, boards)
    with with_nearest_choices(chosen, played_by, field):
        found = described(chosen, played_by, field)
    if as_json:
        print_json(found)
    else:
        _print_movement(asdict(found))


def advise(
    context: typer.Context,
    entrants: Annotated[int, typer.Option(help="Pairs, teams or players.")],
    boards: Annotated[int, typer.Option(help="How many each is to play.")] = 24,
    form: Annotated[str, typer.Option(help="pairs, teams or individual.")] = "pairs",
    copies: Annotated[int, typer.Option(help="Sets of boards in the whole room. Left out, each section has one.")] = 1,
    winners: Winners = None,
    sections: Annotated[int | None, typer.Option(help="Left out, one, unless the field is too large.")] = None,
    scale: Annotated[str | None, typer.Option(help="Teams: only matches that this VP scale has, as wbf-25.")] = None,
    as_json: JsonFlag = False,
) -> None:
    """List the movements that fit a field, best first."""
    from topboard.model.rules import Rules
    from topboard.model.shapes import from_plain
    from topboard.movements import adviser
    from topboard.movements.wishes import AdviserInput
    from topboard.scoring.match_checks import match_lengths

    if sections and getattr(context.get_parameter_source("copies"), "name", "") == "DEFAULT":
        copies = sections
    given = {"entrants": entrants, "boards": boards, "form": form, "copies": copies, "winners": winners}
    wanted = from_plain(AdviserInput, {**given, "sections": sections})
    if scale:
        rules = from_plain(Rules, {"method": "imps", "matches": {"scale": scale.replace("-", "_")}})
        wanted = replace(wanted, match_boards=match_lengths(rules, wanted.form))
    found = adviser.advise(wanted)
    if as_json:
        print_json({"suggestions": [asdict(each) for each in found]})
        return
    print_table(
        ["Movement", "Rounds>", "Boards>", "In play>", "Sit-out>", "Sharing", "Winners>", "Qf>"],
        (
            [
                s.title + (f", {s.sections} sections" if s.sections > 1 else "") + ", redealt" * s.redeal,
                f"{s.rounds} × {s.boards_per_round}",
                s.boards,
                s.boards_in_play,
                s.sit_out_boards or "",
                "yes" if s.sharing else "",
                s.winners,
                "" if s.qf is None else f"{s.qf:.2f}",
            ]
            for s in found
        ),
    )


def _print_movement(found: dict[str, Any]) -> None:
    rows: dict[int, list[list[object]]] = {}
    for s in found["sittings"]:
        shared = f"shares with table {', '.join(s['shares_with'])}" if s["shares_with"] else ""
        note = shared if s["ns"] and s["ew"] else "sits out"
        rows.setdefault(s["round"], []).append(
            [s["table"], "+".join(s["ns"]), "+".join(s["ew"]), _span(s["boards"]), note]
        )
    for relay in found["relays"]:
        note = f"next to table {relay['to_table']}" if relay["to_table"] else ""
        rows[relay["round"]].append(["Relay", "", "", _span(relay["boards"]), note])
    for number, listed in rows.items():
        print_table(["Table>", "N-S>", "E-W>", "Boards>", ""], listed, f"Round {number}")
    copies = "one copy" if found["copies"] == 1 else f"{found['copies']} copies"
    balance = "" if found["qf"] is None else f" Qf {found['qf']:.2f}."
    print(f"{found['title']}: {found['rounds']} rounds, {copies} of {found['boards_in_play']} boards.{balance}")


def _span(boards: Sequence[int]) -> str:
    unbroken = len(boards) > 1 and list(boards) == list(range(boards[0], boards[-1] + 1))
    return f"{boards[0]}-{boards[-1]}" if unbroken else " ".join(map(str, boards))
