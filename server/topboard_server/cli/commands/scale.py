"""`scale`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from topboard.errors import InputError
from topboard_server.cli.output import JsonFlag, print_json, print_table
from topboard_server.cli.results_file import read_file

if TYPE_CHECKING:
    from topboard.model.match_rules import MatchRules, ScaleName

_NAMES: dict[str, "ScaleName"] = {
    "wbf-continuous": "wbf_continuous",
    "wbf-discrete": "wbf_discrete",
    "wbf-25": "wbf_25",
}
_CHOICES = f"{', '.join(_NAMES)}, ebu-swiss-pairs, or a CSV or xlsx file"


def scale(
    name: Annotated[str, typer.Argument(metavar="SCALE", help=f"{_CHOICES}.")],
    boards: Annotated[int, typer.Option(min=1, max=9999, help="The boards in a match.")],
    half: Annotated[bool, typer.Option("--half", help="For a half match, as in a short triangle.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Print a scale of victory points."""
    from topboard.scoring.victory_points.scales import imp_scale, swiss_pairs_scale

    title = f"{name}, {boards} boards"
    if name == "ebu-swiss-pairs":
        limits = swiss_pairs_scale(boards, half=half).limits
        bands = [(limit, len(limits) + step, len(limits) - step) for step, limit in enumerate((*limits, 100.0))]
        if as_json:
            print_json({"rows": [dict(zip(("percent", "winner", "loser"), band, strict=True)) for band in bands]})
        else:
            print_table(["Up to %>", "Winner>", "Loser>"], [(f"{p:.2f}", won, lost) for p, won, lost in bands], title)
        return
    table = imp_scale(_rules(name), boards, half=half)
    if as_json:
        margins = range(table.margins[-1] + 1)
        print_json({"rows": [{"margin": m, "winner": table.points(m), "loser": table.points(-m)} for m in margins]})
        return
    shape = ".0f" if all(points.is_integer() for points in table.winner + table.loser) else ".2f"
    rows = [(_span(*table.band(m)), f"{table.points(m):{shape}}", f"{table.points(-m):{shape}}") for m in table.margins]
    print_table(["IMPs>", "Winner>", "Loser>"], rows, title)


def _rules(name: str) -> "MatchRules":
    from topboard.formats.vp_table import read_vp_table
    from topboard.model.match_rules import MatchRules

    if name in _NAMES:
        return MatchRules(scale=_NAMES[name])
    if not Path(name).is_file():
        raise InputError(f"There is no scale {name!r}: choose {_CHOICES}.")
    return MatchRules(scale="own_table", own_table=read_vp_table(read_file(Path(name)), name))


def _span(least: float, most: float | None) -> str:
    if most is None:
        return f"{least}+"
    return f"{least}" if most == least else f"{least}-{most}"
