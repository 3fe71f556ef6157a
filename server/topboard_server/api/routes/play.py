"""Playing an open board again, card by card, with the double-dummy worth of each choice."""

from typing import Literal

from typing_extensions import TypedDict

from topboard.bridge.board import Direction, Seat, direction_of
from topboard.bridge.contract import parse_card
from topboard.bridge.play import Play, Trick
from topboard.errors import InputError, RefusalError
from topboard.views.policy import EVERYONE, Audience
from topboard.views.travellers import not_open
from topboard_server.analysis.analyst import NOT_INSTALLED, installed
from topboard_server.analysis.play_queue import PlayQueue
from topboard_server.analysis.play_solver import Position
from topboard_server.api.call import Call
from topboard_server.api.endpoint import ONE, Endpoint

_LONGEST_CARDS = 52 * len("D10, ")


class SolverStatus(TypedDict):
    available: bool


class CardChoice(TypedDict):
    card: str
    tricks: int  # that declarer ends with, if both sides play their best from then on


class PlayView(TypedDict):
    turn: Seat | None  # null once all the cards are played
    tricks: list[Trick]  # the last may be unfinished
    won: dict[Direction, int]
    choices: list[CardChoice]


async def solver_status(call: Call) -> SolverStatus:
    return {"available": not call.copy and installed()}


async def play_board(
    call: Call,
    board: int,
    strain: Literal["C", "D", "H", "S", "NT"],
    declarer: Seat,
    session: int = 1,
    cards: str = "",
) -> PlayView:
    if call.copy:
        raise RefusalError("only_in_hall", "A copy has no solver. Use the hall's address to play a board again.")
    if not installed():
        raise RefusalError("no_analysis", NOT_INSTALLED)

    def replayed(audience: Audience) -> Play:
        # The hands come first: whether a card is legal tells who holds it.
        return Play.start(_open_hands(audience, session or 1, board), strain, declarer).after(_cards(cards))

    async with call.services.turn(call.who, call.tournament, call.address):
        play = await call.services.show(call.tournament, call.who, replayed)
    queue: PlayQueue = call.request.app.state.play_queue
    return _view(play, declarer, await queue.solve(Position.of(play), call.address) if play.legal_cards else {})


def _open_hands(audience: Audience, session: int, board: int) -> dict[Seat, tuple[str, ...]]:
    if not audience.sees_deal(session, board):
        raise not_open(board)
    deal = audience.state.deals.get(session, board)
    if deal is None:
        raise RefusalError("not_found", f"The cards of board {board} have not been stored.")
    return {seat: tuple(deal.cards(seat)) for seat in deal.hands}


def _cards(text: str) -> list[str]:
    if len(text) > _LONGEST_CARDS or text.count(",") >= 52:
        raise InputError("`cards` holds at most 52 cards, with commas between.")
    return [parse_card(card) for card in text.split(",")] if text else []


def _view(play: Play, declarer: Seat, solved: dict[str, int]) -> PlayView:
    side = direction_of(declarer)
    taken, left = play.tricks_won(side), 13 - len(play.completed)
    declaring = direction_of(play.turn) == side
    return {
        "turn": play.turn if left else None,
        "tricks": [trick for trick in (*play.completed, play.trick) if trick.cards],
        "won": {"NS": play.tricks_won("NS"), "EW": play.tricks_won("EW")},
        "choices": [
            {"card": card, "tricks": taken + (solved[card] if declaring else left - solved[card])}
            for card in play.legal_cards
        ],
    }


ENDPOINTS = [
    Endpoint("GET", f"{ONE}/solver", "Whether this server can play the event's boards again", solver_status, EVERYONE),
    Endpoint(
        "GET",
        f"{ONE}/boards/{{board}}/play",
        "The play of a board of `session` in `strain` by `declarer` after `cards`, and what each next card leads to",
        play_board,
        EVERYONE,
        queued=False,  # it gives up the public's turn before it waits for the solver
    ),
]
