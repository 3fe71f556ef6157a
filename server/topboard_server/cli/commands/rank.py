"""`rank`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import typer

from topboard.errors import InputError
from topboard_server.cli.output import JsonFlag, note, print_standings, print_table
from topboard_server.cli.results_file import read_file

_NAMES = (
    "In the order to try them: koya, koya_extended, koya_reduced, direct_encounter, buchholz, buchholz_cut1, "
    "buchholz_median1, sonneborn_berger, wins, wins_and_draws, imp_quotient."
)


def rank(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="CSV or xlsx: home, away, home_points, away_points.")],
    tiebreak: Annotated[list[str] | None, typer.Option(metavar="NAME,…", help=_NAMES)] = None,
    koya_limit: Annotated[str, typer.Option(metavar="PERCENT", help="Of the possible maximum.")] = "50",
    match_total: Annotated[
        float | None, typer.Option(metavar="POINTS", help="The most that a match gives, if results don't show it.")
    ] = None,
    explain: Annotated[bool, typer.Option("--explain", help="Show how each tie was broken.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Rank the match results of any game, with tie-breaks."""
    from topboard.formats.match_results import read_matches
    from topboard.model.tiebreak import check_tiebreaks, tiebreak_named
    from topboard.scoring.tiebreaks.crosstable import KOYA_WARNING, is_round_robin
    from topboard.scoring.tiebreaks.league import rank_matches

    limit = _percentage(koya_limit)
    if match_total is not None and not 0 < match_total < 1e12:
        raise InputError(f"--match-total must be a number above 0, not {match_total:g}.")
    tiebreaks = [tiebreak_named(name, limit) for name in ",".join(tiebreak or ()).split(",") if name.strip()]
    names = {each.name for each in tiebreaks}
    read = read_matches(read_file(file), str(file), match_total)
    check_tiebreaks(tiebreaks, form="teams", method="imps", scale="own_table" if read.match_total > 0 else "imps")
    if "imp_quotient" in names and not read.has_imps:
        raise InputError(f"{file}: the IMP quotient needs the columns home_imps and away_imps.")
    for assumed in read.notes:
        note(assumed)
    if "koya" in names and not is_round_robin((match.home, match.away) for match in read.matches if match.away):
        note(f"Warning: {KOYA_WARNING}")
    if "koya" not in names and limit != 50:
        note("--koya-limit has no effect without --tiebreak koya.")
    if names & {"koya", "direct_encounter"} and match_total is None and not read.even:
        note(
            f"The matches' points add up differently. The maximum is taken as {read.match_total:g}: see --match-total."
        )
    rows = rank_matches(read.matches, tiebreaks, explained=explain)
    print_standings(rows, file.name, as_json=as_json)
    if explain and not as_json:
        _print_explanations(rows)


def _percentage(text: str) -> float:
    from topboard.formats.spreadsheets.numbers import parse_number

    try:
        value = parse_number(text, lambda: "," if "," in text else ".")
    except InputError as error:
        raise InputError(f"--koya-limit: {error}.") from None
    if not 0 <= value <= 100:
        raise InputError(f"--koya-limit is a percentage from 0 to 100, not {text}.")
    return value


def _print_explanations(rows: Sequence[Mapping[str, Any]]) -> None:
    def outcome(trial: dict[str, Any]) -> str:
        sides = (side for side in ("behind", "level_with", "ahead_of") if trial[side])
        return "; ".join(f"{side.replace('_', ' ')} {', '.join(who['id'] for who in trial[side])}" for side in sides)

    print_table(
        ["Name", "Tie-break", "Value>", "Outcome", "Counted"],
        (
            [
                row["id"],
                trial["tiebreak"] + ("" if trial["limit"] is None else f" (limit {trial['limit']:.4g})"),
                f"{trial['value']:g}",
                outcome(trial),
                ", ".join(f"{term['opponent'] or 'bye'} {term['adds']:g}" for term in trial["counted"]),
            ]
            for row in rows
            for trial in row["explanation"]
        ),
        "Ties",
    )
