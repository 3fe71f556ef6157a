"""`replay`."""

from typing import Annotated

import typer

from topboard_server.cli.output import JsonFlag, note, print_standings
from topboard_server.cli.remote import Remote
from topboard_server.cli.results_file import EncodingOption, MatchBoardsOption, ResultsFile, VpTableOption, score_file


def replay(
    file: ResultsFile,
    server: Annotated[str | None, typer.Option(metavar="URL", help="Use this server, not a scratch one.")] = None,
    pace: Annotated[float, typer.Option(min=0, metavar="SECONDS", help="The pause between rounds.")] = 0,
    match_boards: MatchBoardsOption = None,
    encoding: EncodingOption = None,
    vp_table: VpTableOption = None,
    as_json: JsonFlag = False,
) -> None:
    """Play a results file through the live path, and print what a projector shows at the end."""
    from topboard.formats.script import script_of
    from topboard_clients.replay import replay_script
    from topboard_server.cli.loop import run
    from topboard_server.running import scratch_server

    # It is scored first, so that a file that would be refused halfway leaves nothing on the server.
    event = score_file(file, match_boards=match_boards, encoding=encoding, vp_table=vp_table).event
    script = script_of(event)

    async def against(url: str, key: str) -> None:
        rows = await replay_script(url, key, script, pace_s=pace, announce=note)
        print_standings(rows, event.name, as_json=as_json)

    async def main() -> None:
        if server is None:
            async with scratch_server() as running:
                await against(running.url, running.key)
        else:
            remote = Remote.at(server)
            await against(remote.url, remote.key)

    run(main())
