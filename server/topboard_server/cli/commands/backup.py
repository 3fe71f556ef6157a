"""`backup` and `restore`."""

import json
import time
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from topboard.errors import InputError, RefusalError
from topboard_server.cli.output import JsonFlag, note
from topboard_server.cli.remote import Remote
from topboard_server.cli.stores import DataOption, RedisOption, StoreOption, kind_of

if TYPE_CHECKING:
    from topboard.store.interface import Store

ServerOption = Annotated[
    str | None, typer.Option(metavar="URL", help="Go through this server, whose key is in TOPBOARD_DIRECTOR_KEY.")
]
OneOption = Annotated[str | None, typer.Option(metavar="ID", help="Only the tournament with this id or name.")]

_SAID = {
    "added": "restored",
    "unchanged": "already there, as in the backup",
    "updated": "brought up to the backup",
    "replaced": "put back to the backup; {newer} later commands are kept in {kept}",
}


def backup(
    file: Annotated[Path | None, typer.Argument(help="The file to write, or a folder for it.")] = None,
    data: DataOption = None,
    redis: RedisOption = None,
    server: ServerOption = None,
    tournament: OneOption = None,
    overwrite: Annotated[bool, typer.Option("--overwrite", help="Write over a file that is there.")] = False,
    as_json: JsonFlag = False,
) -> None:
    """Save the tournaments in one file. The server may be running or stopped."""
    from topboard.store.backup import take_backup
    from topboard.store.backup_file import SUFFIX, read_backup
    from topboard_server.cli.loop import run
    from topboard_server.hosting.data_folder import default_folder, open_store
    from topboard_server.hosting.disk import write_whole

    one_place(server, data)
    folder, path = data or default_folder(), file or Path()
    if path.is_dir():
        path /= f"tournaments-{time.strftime('%Y%m%d-%H%M%S')}{SUFFIX}"
    if path.exists() and not (overwrite and path.is_file()):
        raise InputError(f"{path} is already there. Choose another name, or give --overwrite.")

    async def taken() -> bytes:
        if server:
            remote = Remote.at(server)
            return await remote.download(f"{await remote.tournament(tournament)}/backup" if tournament else "backup")
        require_store(folder, redis)
        async with open_store(folder, redis, beside=True) as (store, lines):
            note(lines[0])
            return await take_backup(store, [await _find(store, tournament)] if tournament else None)

    async def main() -> None:
        content = await taken()
        ids = [saved.tournament for saved in read_backup(content, "What the server sent")]
        write_whole(path, content)
        said = f"Saved {len(ids)} tournament{'' if len(ids) == 1 else 's'} in {path}"
        print(json.dumps({"file": str(path), "tournaments": ids}) if as_json else said)

    run(main(), must_finish=True)


def restore(
    file: Annotated[Path, typer.Argument(help="The backup.")],
    data: DataOption = None,
    redis: RedisOption = None,
    store: StoreOption = None,
    server: ServerOption = None,
    tournament: OneOption = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Also where the store has come further. A copy of that is kept.")
    ] = False,
    go_back: Annotated[
        bool, typer.Option("--go-back", help="As --replace, but what devices send again waits for the director.")
    ] = False,
    as_json: JsonFlag = False,
) -> None:
    """Bring a backup's tournaments into a store of either kind. The server may be running or stopped."""
    from topboard.store.backup_file import read_backup
    from topboard.store.restore import restore_backup
    from topboard_server.cli.loop import run
    from topboard_server.hosting.backups import Backups
    from topboard_server.hosting.data_folder import default_folder, open_store

    one_place(server, data)
    folder, content = data or default_folder(), file.read_bytes()
    read_backup(content, str(file))  # a wrong file makes no data folder

    async def restored() -> Any:
        if server:
            wishes = {
                "tournament": tournament,
                "replace": "yes" if replace else None,
                "go_back": "yes" if go_back else None,
            }
            return (await Remote.at(server).call("restore", content, **wishes))["tournaments"]
        async with open_store(folder, redis, kind_of(store), beside=True) as (opened, lines):
            note("\n".join(lines))
            keep = Backups(folder).keep_replaced if replace or go_back else None
            done = await restore_backup(opened, content, keep=keep, only=tournament, name=str(file), go_back=go_back)
            return list(map(asdict, done))

    async def main() -> None:
        try:
            done = await restored()
        except RefusalError as refusal:
            if refusal.code == "newer_data":
                choices = "Give --replace to let the devices bring those back, or --go-back to undo them."
                raise InputError(f"{refusal} {choices}") from None
            raise
        lines = [f"{each['name']} ({each['id']}): {_SAID[each['status']].format(**each)}" for each in done]
        print(json.dumps({"tournaments": done}) if as_json else "\n".join(lines) or "The backup holds no tournament.")

    run(main(), must_finish=True)


def one_place(server: str | None, data: Path | None) -> None:
    if server and data:
        raise InputError("Give --server or --data, not both.")


def require_store(folder: Path, redis: str | None) -> None:
    from topboard_server.hosting.data_folder import kind_held

    if not redis and not kind_held(folder):
        raise InputError(f"{folder} holds no store. Say where it is with --data, --redis or --server.")


async def _find(store: "Store", wanted: str) -> str:
    from topboard.store.replica import Replica
    from topboard.wire.codec import unpack

    if await store.exists(wanted):
        return wanted
    names = {}
    for each in await store.tournaments():
        (event,) = await store.read_pages(each, ["event"])
        names[each] = unpack(event)["name"] if event else (await Replica(store, each).catch_up()).name
    found = [each for each, name in names.items() if name == wanted]
    if len(found) != 1:
        choices = ", ".join(f"{each} ({names[each]})" for each in (found or list(names))[-20:]) or "there are none"
        raise InputError(f"Say which tournament with --tournament: {choices}.")
    return found[0]
