"""Loading the results file that a command was given, with the options that say how to score it."""

import json
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from topboard.errors import InputError
from topboard_server.cli.output import note

if TYPE_CHECKING:
    from topboard.formats.event_file import EventFile
    from topboard.formats.published import Figure
    from topboard.tournament.state import Tournament

ResultsFile = Annotated[Path, typer.Argument(metavar="FILE", help="A results file: PBN, USEBIO or Bridgemate's .bws.")]
PresetOption = Annotated[str | None, typer.Option("--rules", metavar="PRESET", help="standard, nordic, ebu or acbl.")]
SettingsOption = Annotated[
    list[str] | None, typer.Option("--set", metavar="NAME=VALUE", help="Override a rule, as in sections=apart.")
]
MatchBoardsOption = Annotated[
    int | None, typer.Option(min=1, max=200, metavar="N", help="The boards in a match, if the file does not say.")
]
VpTableOption = Annotated[Path | None, typer.Option(metavar="FILE", help="A table of victory points of your own.")]
EncodingOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="The file's character set, such as windows-1250, if names look wrong."),
]


@dataclass(frozen=True, slots=True)
class Scored:
    event: "EventFile"
    state: "Tournament"
    figures: Callable[[], Iterable["Figure"]]  # that the file publishes


def read_file(path: Path) -> bytes:
    """Just enough of a file that is too large for its reader to say so."""
    from topboard.formats.text import MAX_BYTES

    with path.open("rb") as file:
        return file.read(MAX_BYTES + 1)


def score_file(
    path: Path,
    *,
    rules: str | None = None,
    settings: list[str] | None = None,
    match_boards: int | None = None,
    vp_table: Path | None = None,
    encoding: str | None = None,
    data: bytes | None = None,
    one_of_many: bool = False,
) -> Scored:
    """`data` is the file's content, if it has been read already. Notes on `one_of_many` name the file."""
    from topboard.exports.totals import totals_note
    from topboard.formats.event_file import SCALE_ASSUMED, SECTIONS_ASSUMED, MatchLengthError
    from topboard.formats.results import read_with_figures
    from topboard.formats.script import tournament_of
    from topboard.model.shapes import to_plain

    try:
        read = read_with_figures(read_file(path) if data is None else data, str(path), match_boards, encoding)
    except MatchLengthError as error:
        raise InputError(f"{error} with --match-boards") from None
    event, own_rules, overrides = read.event, read.event.rules, _overrides(settings or [])
    if vp_table is not None:
        from topboard.formats.vp_table import read_vp_table

        bands = [to_plain(band) for band in read_vp_table(read_file(vp_table), str(vp_table))]
        _merge(overrides, "matches", {"scale": "own_table", "own_table": bands})
    event.change_rules(rules, overrides)
    flags = {SECTIONS_ASSUMED: " Use --set sections=apart.", SCALE_ASSUMED: " Use --vp-table."}
    for assumed in event.notes:
        note(f"{path}: " * one_of_many + assumed + flags.get(assumed, ""))
    state = tournament_of(event)
    if differing := totals_note(read.totals, state, rules_chosen=event.rules != own_rules):
        note(f"{path}: " * one_of_many + differing + " `score --check` lists the differences.")
    return Scored(event, state, read.figures)


def _overrides(settings: list[str]) -> dict[str, Any]:
    overrides: dict[str, Any] = {}
    for setting in settings:
        name, equals, text = setting.partition("=")
        if not equals:
            raise InputError(f"--set takes NAME=VALUE, such as butler.trim_results=2, not {setting!r}.")
        try:
            value = json.loads(text)
        except (ValueError, RecursionError):
            value = text
        outer, _, inner = name.strip().partition(".")
        if inner:
            _merge(overrides, outer, {inner: value})
        else:
            overrides[outer] = value
    return overrides


def _merge(overrides: dict[str, Any], group: str, settings: dict[str, Any]) -> None:
    earlier = overrides.get(group, {})
    if not isinstance(earlier, dict):
        raise InputError(f"{group} is a group of settings: give one of them as --set {group}.NAME=VALUE.")
    overrides[group] = earlier | settings
