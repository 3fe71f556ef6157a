"""Choosing a movement, with or without a tournament."""

import asyncio
from dataclasses import replace
from functools import partial

from typing_extensions import TypedDict

from topboard.formats.movement import read_movement
from topboard.model.rules import Form
from topboard.model.shapes import from_plain
from topboard.movements.adviser import advise
from topboard.movements.custom import numbers_in
from topboard.movements.plan import Movement
from topboard.movements.suggestion import Suggestion
from topboard.movements.wishes import AdviserInput
from topboard.scoring.match_checks import match_lengths
from topboard.views.movement import DescribedMovement, described
from topboard_server.api.call import Call
from topboard_server.api.endpoint import FILE, ONE, Endpoint
from topboard_server.services import SEARCH_SIZE


class Suggestions(TypedDict):
    suggestions: list[Suggestion]


async def advice(
    call: Call,
    entrants: int,
    boards: int = 24,
    form: Form = "pairs",
    copies: int | None = None,
    winners: int | None = None,
    sections: int | None = None,
) -> Suggestions:
    """With no `copies`, each section has one."""
    return await _advised(call, copies, sections, entrants=entrants, boards=boards, form=form, winners=winners)


async def advice_for_tournament(
    call: Call,
    entrants: int,
    boards: int = 24,
    copies: int | None = None,
    winners: int | None = None,
    sections: int | None = None,
) -> Suggestions:
    form, lengths = await call.services.ask(call.tournament, lambda s: (s.form, match_lengths(s.rules, s.form)))
    wishes = {"entrants": entrants, "boards": boards, "winners": winners}
    return await _advised(call, copies, sections, form=form, match_boards=lengths, **wishes)


async def _advised(call: Call, copies: int | None, sections: int | None, **wishes: object) -> Suggestions:
    room = {"sections": sections, "copies": (sections or 1) if copies is None else copies}
    search = partial(advise, from_plain(AdviserInput, wishes | room))
    return {"suggestions": await call.services.work(search, SEARCH_SIZE, call.request.path_params.get("tournament"))}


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
        "The movements that fit `entrants`, `boards`, `form`, `copies`, `winners` and `sections`, best first",
        advice,
    ),
    Endpoint(
        "GET",
        f"{ONE}/advice",
        "The movements that fit `entrants` and the other wishes, and this tournament's form and VP scale",
        advice_for_tournament,
    ),
    Endpoint(
        "POST", "/api/v1/movements/read", "Read and check a club's own movement, sent as CSV or xlsx", read, body=FILE
    ),
]
