"""Choosing a movement, which needs no tournament."""

import asyncio
from dataclasses import asdict, replace
from typing import cast, get_args

from topboard.errors import InputError
from topboard.files.movement import read_movement
from topboard.model.rules import Form
from topboard.model.shapes import from_plain
from topboard.movements.adviser import AdviserInput, advise
from topboard.movements.custom import numbers_in
from topboard.movements.plan import Movement
from topboard.views.movement import described
from topboard.views.query import whole_number
from topboard_server.http import Call, Endpoint


async def advice(call: Call) -> object:
    params = call.request.query_params
    numbers = {
        name: whole_number(params, name) for name in ("entrants", "boards", "copies", "winners") if name in params
    }
    wanted = from_plain(AdviserInput, {**params, **numbers})
    return {"suggestions": [asdict(each) for each in await asyncio.to_thread(advise, wanted)]}


async def read(call: Call) -> object:
    params, body = call.request.query_params, await call.body()
    form = cast("Form", params.get("form", "pairs"))
    if form not in get_args(Form):
        raise InputError(f"`form` is one of: {', '.join(get_args(Form))}.")
    given = {name: whole_number(params, name) for name in ("boards_per_round", "copies", "winners") if name in params}
    settings = from_plain(Movement, {"kind": "custom", **given})

    def answer() -> object:
        movement = read_movement(body, form, settings.boards_per_round)
        movement = replace(movement, copies=settings.copies, winners=settings.winners)
        return described(movement, form, len(numbers_in(movement)))

    return await asyncio.to_thread(answer)


ENDPOINTS = [
    Endpoint(
        "GET",
        "/api/v1/movements/advice",
        "The movements that fit `entrants`, `boards`, `form`, `copies` and `winners`, best first",
        advice,
    ),
    Endpoint("POST", "/api/v1/movements/read", "Read and check a club's own movement, sent as CSV or xlsx", read),
]
