"""A viewer's questions about a copied event. Each takes the parameters of the hall's own route."""

from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import PurePosixPath
from typing import Any

from topboard.errors import InputError, RefusalError
from topboard.exports.copy.event import standings_name
from topboard.exports.kinds import Download, check_public, export_named, language_named
from topboard.model.shapes import from_stored
from topboard.views.entrant import no_entrant
from topboard.views.indexes.lists import no_list
from topboard.views.names import among, found_in
from topboard.views.ranking import COLUMNS, ROWS, check_round_of
from topboard.views.travellers import BoardView, not_open, shortened
from topboard_server.copies.folder import Folder

_ON_ITS_WAY = "The hall has not sent this yet."


async def _whole(name: str, folder: Folder) -> Any:
    return await folder.answer(name, RefusalError("not_found", _ON_ITS_WAY))


async def _of_entrant(name: str, folder: Folder, entrant: str) -> Any:
    return await folder.answer(f"{name}/{entrant}", no_entrant(entrant))


async def _standings(folder: Folder, round: int | None, list: str) -> Any:
    check_round_of(list, round)
    now = await _whole(standings_name(None, ""), folder)
    if list:
        list = _spelt(list, now["lists"])
    if round is not None:
        round = min(round, ((await folder.page("event")) or {"seated": 0})["seated"])
    return await _whole(standings_name(round, list), folder) if list or round is not None else now


def _spelt(name: str, lists: list[str]) -> str:
    """A category may be asked for in any case."""
    alike = (each for each in lists if each.startswith("category/") and each.casefold() == name.casefold())
    if (found := name if name in lists else next(alike, None)) is None:
        raise no_list(name, lists)
    return found


async def _names(folder: Folder, page: int, list: str) -> Any:
    """From the ranking's own page if it has one, since that is newer than any answer."""
    page, event = page or 1, await folder.page("event")
    if not event or event["rankings"].get("viewer", {}).get("when") == "final":
        return {"names": {}}
    if ranking := await folder.page(f"lists/{list}/{page}" if list else f"ranking/{page}"):
        ids = [row[COLUMNS.index("id")] for row in ranking["rows"]]
    else:
        ids = [row["id"] for row in (await _standings(folder, None, list))["standings"][(page - 1) * ROWS :][:ROWS]]
    return {"names": among(await folder.page("names") or {}, ids)}


async def _players(folder: Folder, find: str) -> Any:
    return found_in(await _whole("directory", folder), find, partial(among, await folder.page("names") or {}))


async def _explanation(folder: Folder, entrant: str, round: int | None) -> Any:
    now = await _of_entrant("explanation", folder, entrant)
    if round is not None:
        raise RefusalError("only_in_hall", "A copy explains only the place as it stands: leave out `round`.")
    return now


async def _board(folder: Folder, board: int, session: int, entrant: str) -> Any:
    whole = await folder.answer(f"board/{session or 1}/{board}", not_open(board))
    return shortened(from_stored(BoardView, whole), entrant)


async def _matches(folder: Folder, round: int | None) -> Any:
    now = await _whole("matches/now", folder)
    return (await folder.answer(f"matches/{round}") or {**now, "round": round, "matches": []}) if round else now


async def _match(folder: Folder, match: str) -> Any:
    await _whole("matches/now", folder)  # which is refused unless this is a teams event
    return await folder.answer(f"match/{match}", InputError(f"There is no match {match[:64]}."))


async def _handicaps(folder: Folder, entrant: str | None) -> Any:
    every = await _whole("handicaps", folder)
    if entrant and entrant not in await _whole("directory", folder):
        raise RefusalError("unknown_entrant", f"There is no entrant {entrant}.", entrant=entrant)
    return {**every, "entrants": [each for each in every["entrants"] if not entrant or each["entrant"] == entrant]}


async def _export(folder: Folder, format: str, language: str, session: int | None) -> Download:
    """The kind of file is this server's word, and not the publisher's."""
    kind, words_of = export_named(format), language_named(language)
    check_public(format, session)
    file = await _whole(f"file/{format}/{words_of if kind.by_language else 'en'}", folder)
    return Download(PurePosixPath(file["name"][:200]).stem + kind.extension, kind.media_type, file["text"].encode())


# By the path of the route.
EVENT_ANSWERS: dict[str, Callable[..., Awaitable[object]]] = {
    "standings": _standings,
    "names": _names,
    "players": _players,
    "entrants/{entrant}": partial(_of_entrant, "entrant"),
    "entrants/{entrant}/scorecard": partial(_of_entrant, "scorecard"),
    "entrants/{entrant}/comparisons": partial(_of_entrant, "comparisons"),
    "entrants/{entrant}/explanation": _explanation,
    "entrants/{entrant}/review": partial(_of_entrant, "review"),
    "boards/{board}": _board,
    "matches": _matches,
    "matches/{match}": _match,
    "cross-table": partial(_whole, "cross-table"),
    "bracket": partial(_whole, "bracket"),
    "handicaps": _handicaps,
    "exports/{format}": _export,
}
