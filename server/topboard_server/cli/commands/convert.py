"""`convert`, and the two commands that carry files to and from a running server: `open` and `export`."""

from pathlib import Path
from typing import Annotated

import typer

from topboard.errors import InputError
from topboard_server.cli.awards import award_settings, warn_of
from topboard_server.cli.output import JsonFlag, print_json
from topboard_server.cli.remote import LOCAL, Remote, ServerOption, TournamentOption
from topboard_server.cli.results_file import (
    EncodingOption,
    MatchBoardsOption,
    PresetOption,
    ResultsFile,
    SettingsOption,
    VpTableOption,
    read_file,
    score_file,
)

Out = Annotated[Path, typer.Argument(metavar="OUT", help="The file to write: .xml (USEBIO), .pbn, .html, .csv, .json.")]
FormatOption = Annotated[
    str | None, typer.Option("--format", metavar="NAME", help="usebio, usebio-flat, pbn, html, csv, results-csv, json.")
]
SessionOption = Annotated[int | None, typer.Option(min=1, metavar="N", help="Write only this session.")]
LanguageOption = Annotated[str, typer.Option(metavar="en|nb", help="Of HTML, and of CSV's separators.")]


def convert(
    file: Annotated[Path, typer.Argument(metavar="IN", help="A results file: PBN, USEBIO or Bridgemate's .bws.")],
    out: Out,
    format_name: FormatOption = None,
    language: LanguageOption = "en",
    session: SessionOption = None,
    rules: PresetOption = None,
    settings: SettingsOption = None,
    match_boards: MatchBoardsOption = None,
    encoding: EncodingOption = None,
    vp_table: VpTableOption = None,
    club_number: Annotated[str | None, typer.Option(help="The club's number with its federation.")] = None,
    event_code: Annotated[str | None, typer.Option(help="The event's code or identifier.")] = None,
    charge_code: Annotated[str | None, typer.Option(help="The federation's charge code.")] = None,
    master_point_scale: Annotated[str | None, typer.Option(help="Such as Club.")] = None,
    master_point_type: Annotated[str | None, typer.Option(help="Such as BLACK.")] = None,
    awards: Annotated[
        str | None,
        typer.Option(
            metavar="SCALE|FILE",
            help="Master points: ebu-club, ebu-district, ebu-county, abf-green, abf-red, acbl-club, or a table.",
        ),
    ] = None,
) -> None:
    """Rescore a results file and write it in another format, chosen by OUT's extension."""
    from topboard.exports.kinds import export_named, format_of, language_named
    from topboard.exports.one_session import one_session
    from topboard.exports.report import Report
    from topboard.exports.words import words_in
    from topboard.tournament.event.publication import SetPublication
    from topboard.tournament.event.settings import MakeFinal
    from topboard.tournament.offline import play

    kind, words = export_named(format_name or format_of(str(out))), language_named(language)
    if out.exists() and out.samefile(file):
        raise InputError(f"{out} is the file that is being read; write to another.")
    given = {
        "club_number": club_number,
        "event_code": event_code,
        "charge_code": charge_code,
        "master_point_scale": master_point_scale,
        "master_point_type": master_point_type,
        **({} if awards is None else award_settings(awards)),
    }
    scored = score_file(
        file, rules=rules, settings=settings, match_boards=match_boards, encoding=encoding, vp_table=vp_table
    )
    publish = SetPublication(settings={name: value for name, value in given.items() if value is not None})
    state = play([publish, *[MakeFinal(force=True)] * scored.event.final], scored.state)
    if session is not None:
        state = one_session(state, session, f"{words_in(words)['export.session'].lower()} {session}")
    report = Report.for_director(state, real_rounds=scored.event.has_rounds)
    _write(out, kind.write(report, words))
    warn_of(report, member_numbers=kind.extension == ".xml")


def export(
    out: Out,
    server: ServerOption = LOCAL,
    tournament: TournamentOption = None,
    format_name: FormatOption = None,
    language: LanguageOption = "en",
    session: SessionOption = None,
) -> None:
    """Save a tournament on a running server as a file, chosen by OUT's extension."""
    from topboard.exports.kinds import export_named, format_of
    from topboard_server.cli.loop import run

    remote, name = Remote.at(server), format_name or format_of(str(out))
    export_named(name)

    async def main() -> None:
        path = f"{await remote.tournament(tournament)}/exports/{name}"
        _write(out, await remote.download(path, language=language, session=session))

    run(main())


def open(
    file: ResultsFile,
    server: ServerOption = LOCAL,
    rules: PresetOption = None,
    settings: SettingsOption = None,
    match_boards: MatchBoardsOption = None,
    encoding: EncodingOption = None,
    vp_table: VpTableOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Open a results file on a running server, as a tournament that can be corrected and exported again."""
    import json
    import secrets

    from topboard.model.shapes import to_plain
    from topboard_server.cli.loop import run

    remote = Remote.at(server)
    data = read_file(file)
    event = score_file(
        file, rules=rules, settings=settings, match_boards=match_boards, encoding=encoding, vp_table=vp_table, data=data
    ).event
    changed = json.dumps(to_plain(event.rules), separators=(",", ":")) if rules or settings or vp_table else None
    params = {"id": secrets.token_urlsafe(), "name": file.name, "match_boards": match_boards, "rules": changed}

    async def main() -> None:
        answer = await remote.call("imports", data, encoding=encoding, **params)
        if as_json:
            print_json(answer)
        else:
            print(f"Tournament: {answer['tournament']}\nDirector: {remote.url}/director#t={answer['tournament']}")

    run(main())


def _write(path: Path, content: bytes) -> None:
    """Whole or not at all, so that a full disk spoils no earlier export."""
    if path.is_dir():
        raise InputError(f"{path} is a folder: name the file to write.")
    draft = path.with_name(f".{path.name}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    except OSError as error:
        raise InputError(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        if draft.exists():
            draft.unlink()
