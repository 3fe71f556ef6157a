"""Finding a table from the code that a player types."""

import re

from typing_extensions import TypedDict

from topboard.errors import InputError, RefusalError
from topboard.views.policy import EVERYONE
from topboard.wire.codec import unpack
from topboard_server.api.call import Call
from topboard_server.api.endpoint import Endpoint
from topboard_server.services import Services

_SECRET_LENGTH = 10


class TypedCode(TypedDict):
    code: str


class TableKey(TypedDict):
    tournament: str
    key: str


def _bare(text: str) -> str:
    return re.sub(r"[\W_]", "", text).upper()


async def find_table(call: Call) -> TableKey:
    typed = (await call.json()).get("code")
    if not isinstance(typed, str) or len(typed) > 100:
        raise InputError("Give the table's `code` as it stands on its card.")
    name, secret = _bare(typed)[:-_SECRET_LENGTH], _bare(typed)[-_SECRET_LENGTH:]
    services = call.services
    async with services.throttle.attempt(call.address, name, name + secret), services.typed_codes.turn(call.address):
        return await _search(services, name, secret)


async def _search(services: Services, name: str, secret: str) -> TableKey:
    for tournament in reversed(await services.store.tournaments()):
        (event,) = await services.store.read_pages(tournament, ["event"])
        if not event or unpack(event)["final"]:
            continue
        for page in await services.store.page_names(tournament):
            table = page.removeprefix("table/")
            if table != page and _bare(table) == name:
                try:
                    who = await services.holder(tournament, f"{table}-{secret}")
                except RefusalError:
                    continue
                return {"tournament": tournament, "key": services.keys.code(tournament, table, who.generation)}
    raise RefusalError("unknown_code", "No table in an open event has this code.")


ENDPOINTS = [
    Endpoint(
        "POST",
        "/api/v1/table-code",
        "The open tournament and the key for a typed `code`",
        find_table,
        EVERYONE,
        queued=False,
        body=TypedCode,
    )
]
