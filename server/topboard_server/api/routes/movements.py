"""Choosing a movement, which needs no tournament."""

import asyncio
from dataclasses import replace

from typing_extensions import TypedDict

from topboard.formats.movement import read_movement
from topboard.model.rules import Form
from topboard.model.shapes import from_plain
from topboard.movements.adviser import AdviserInput, Suggestion, advise
from topboard.movements.custom import numbers_in
from topboard.movements.plan import Movement
from topboard.views.movement import DescribedMovement, described
from topboard_server.api.call import Call
from topboard_server.api.endpoint import FILE, Endpoint


class Suggestions(TypedDict):
    suggestions: list[Suggestion]


async def advice(
    call: Call, entrants: int, boards: int = 24, form: Form = "pairs", copies: int = 1, winners: int | None = None
) -> Suggestions:
    wanted = {"entrants": entrants, "boards": boards, "form": form, "copies": copies, "winners": winners}
    return {"suggestions": await asyncio.to_thread(advise, from_plain(AdviserInput, wanted))}


async def read(
    call: Call, form: Form = "pairs", boards_per_round: int = 3, copies: int | None = None, winners: int | None = None
) -> DescribedMovement:
    body, given = await call.body(), {"boards_per_round": boards_per_round, "copies": copies, "winners": winners}
    settings = from_plain(Movement, {"kind": "custom", **given})

    def answer() -> DescribedMovement:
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
    Endpoint(
        "POST", "/api/v1/movements/read", "Read and check a club's own movement, sent as CSV or xlsx", read, body=FILE
    ),
]
