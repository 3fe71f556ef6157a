"""Playing a board again: what each card is worth, who may ask, and that the solver never delays a result."""

import asyncio
import random
from contextlib import asynccontextmanager

import httpx
import psutil
import pytest

from tests.support.cards import at_random, dealt, legal, minimax, written
from tests.support.hall import barometer, deal, enter, event
from tests.support.live import bearer
from tests.support.publishing import PUBLIC_KEY, eventually, running
from tests.support.solver import needs_solver
from topboard.model.deal import Deal
from topboard.model.result import Outcome
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.event.reveal import ChangeReveal
from topboard_clients.players import invented_entrants
from topboard_server.api.endpoint import ONE
from topboard_server.app import ENDPOINTS
from topboard_server.copies.event_answers import EVENT_ANSWERS
from topboard_server.running import run_server

pytestmark = pytest.mark.usefixtures("no_faults")

GAME = Outcome(score=420)
ONE_SUIT_EACH = {"N": "AKQJT98765432...", "E": ".AKQJT98765432..", "S": "..AKQJT98765432.", "W": "...AKQJT98765432"}
HEARTS = ["H" + rank for rank in "AKQJT98765432"]


@asynccontextmanager
async def evening(server, *deals):
    """Two tables that have played boards 1 and 2 of 12. Gives the director, and a way to ask for a position."""
    async with (
        event(server, invented_entrants(4, 2, 1), barometer(2, 1, 12)) as director,
        httpx.AsyncClient(trust_env=False, timeout=60) as http,
    ):
        await director.do(SetDeals(deals=deals))
        for table, board in ((1, 1), (2, 1), (1, 2), (2, 2)):
            await enter(director, 1, table, board, GAME)

        async def ask(cards="", board=1, strain="S", declarer="N", key="", address="192.0.2.1", url=server.url):
            return await http.get(
                f"{url}/api/v1/tournaments/{director.tournament}/boards/{board}/play",
                params={"strain": strain, "declarer": declarer, "cards": cards},
                headers={"X-Forwarded-For": address, **bearer(key)},
            )

        yield director, ask


def solvers():
    """Those that this test's server has started."""
    alive = (each for each in psutil.Process().children() if each.status() != psutil.STATUS_ZOMBIE)
    return [each for each in alive if each.cmdline()[-1].endswith(".play_solver")]


def worth(reply):
    assert reply.status_code == 200, reply.text
    return {each["card"]: each["tricks"] for each in reply.json()["choices"]}


def refusal(reply):
    return reply.status_code, reply.json()["code"]


@needs_solver
async def test_each_card_is_worth_what_a_minimax_finds(server):
    rng = random.Random(44)
    hands = dealt(rng)
    async with evening(server, Deal(board=1, hands=ONE_SUIT_EACH), Deal(board=2, hands=written(hands))) as (_, ask):
        assert worth(await ask()) == dict.fromkeys(HEARTS, 13)  # North ruffs, and has only trumps
        assert worth(await ask(strain="NT")) == dict.fromkeys(HEARTS, 0)  # East runs the hearts
        assert (await ask("h10, 2D,C2,S2,SA")).json() | {"choices": []} == {
            "turn": "E",
            "tricks": [
                {"leader": "E", "cards": ["HT", "D2", "C2", "S2"], "winner": "N"},
                {"leader": "N", "cards": ["SA"], "winner": None},
            ],
            "won": {"NS": 1, "EW": 0},
            "choices": [],
        }
        mattered = 0
        for count in [*range(36, 53)] * 4:
            strain, declarer = rng.choice([*"CDHS", "NT"]), rng.randrange(4)
            cards, position, winners = at_random(rng, hands, strain, declarer, count)
            (left, turn, trick), side = position, declarer % 2
            taken = sum(each % 2 == side for each in winners)
            due = {card: taken + minimax(position, card, strain, side) for card in legal(left[turn], trick)}
            reply = await ask(",".join(cards), 2, strain, "NESW"[declarer])
            assert (worth(reply), reply.json()["turn"]) == (due, "NESW"[turn] if due else None)
            mattered += len(set(due.values())) > 1
        assert mattered > 5
        assert [each.nice() >= min(psutil.Process().nice() + 10, 19) for each in solvers()] == [True]


@needs_solver
async def test_a_closed_board_tells_nothing_though_its_position_is_solved(server):
    async with evening(server, deal(1), deal(3)) as (director, ask):
        table = (await director.ask("codes"))["tables"]["1"]
        assert worth(await ask(board=3, key=server.key)) == worth(await ask())
        tries = "", "HQ", "SA", "HQ,CA", "nonsense"  # East holds HQ, and not SA
        closed = [await ask(cards, 3, key=key) for cards in tries for key in ("", table)]
        assert {(*refusal(each), each.json()["reason"]) for each in closed} == {
            (403, "hidden", "Board 3 is not open yet.")
        }
        assert refusal(await ask(board=4)) == (403, "hidden")
        assert refusal(await ask(board=2)) == (404, "not_found")
        await director.do(ChangeReveal(reveal={"boards": "final"}))
        assert refusal(await ask()) == (403, "hidden")


@needs_solver
async def test_a_bad_question_is_refused_without_the_solver(server):
    async with evening(server, deal(1)) as (_, ask):
        for question, reason in (
            ({"cards": "HQ,CA"}, "Card 2 of the play: S must follow suit, and cannot play CA."),
            ({"cards": "HQ,,HA"}, "'' is not a card"),
            ({"cards": "HQ," * 52 + "HQ"}, "at most 52 cards"),
            ({"cards": "H" * 5000}, "at most 52 cards"),
            ({"strain": "X"}, "`strain` is one of C, D, H, S, NT"),
            ({"declarer": "NS"}, "`declarer` is one of N, E, S, W"),
        ):
            reply = await ask(**question)
            assert refusal(reply) == (400, "malformed")
            assert reason in reply.json()["reason"]
        assert solvers() == []


def test_the_play_is_the_one_public_question_about_an_event_that_a_copy_cannot_answer():
    asked = {each.path.removeprefix(f"{ONE}/") for each in ENDPOINTS if each.is_public and ONE in each.path}
    answered_by_their_routes = {"pages/{page:path}", "public-address", "solver"}
    assert asked - EVENT_ANSWERS.keys() - answered_by_their_routes == {"boards/{board}/play"}


@needs_solver
async def test_a_copy_and_a_server_without_the_extra_say_that_they_have_no_solver(store, tmp_path, monkeypatch):
    async with (
        running(tmp_path / "public.sqlite", PUBLIC_KEY) as public,
        running(store, publish_to=public.server.url) as hall,
        evening(hall.server, deal(1)) as (director, ask),
    ):
        status = f"/tournaments/{director.tournament}/solver"

        async def copied():
            assert refusal(await ask(url=public.server.url)) == (400, "only_in_hall")

        await eventually(copied)
        assert [(await end.viewer.get(status))["available"] for end in (hall, public)] == [True, False]
        monkeypatch.setattr("topboard_server.analysis.analyst.find_spec", lambda _: None)
        assert refusal(await ask()) == (400, "no_analysis")
        assert await hall.viewer.get(status) == {"available": False}


@needs_solver
async def test_results_go_on_while_the_solver_is_stopped_full_or_killed(server, monkeypatch):
    monkeypatch.setattr("topboard_server.access.limits.MAX_POSITIONS", 6)
    monkeypatch.setattr("topboard_server.access.limits.MAX_POSITIONS_EACH", 4)
    async with evening(server, Deal(board=1, hands=ONE_SUIT_EACH)) as (director, ask):
        first, queue = worth(await ask()), []
        (solver,) = solvers()
        solver.suspend()

        async def crowd(address, leads, room):
            """Gives those that were let into the queue, once the rest have been refused."""
            waiting = {asyncio.create_task(ask(lead, address=address)) for lead in leads}
            while len(waiting) > room:
                refused, waiting = await asyncio.wait(waiting, return_when=asyncio.FIRST_COMPLETED)
                assert {(*refusal(each.result()), each.result().headers["retry-after"]) for each in refused} == {
                    (429, "busy", "2")
                }
            return waiting

        queue += await crowd("192.0.2.1", HEARTS[:8], 4)
        queue += await crowd("192.0.2.2", HEARTS[8:], 2)
        await enter(director, 1, 1, 3, GAME)
        assert worth(await ask()) == first  # from the cache, and by way of the public's turn
        assert not any(each.done() for each in queue)

        solver.kill()
        await enter(director, 1, 2, 3, GAME)
        assert [set(worth(each).values()) for each in await asyncio.gather(*queue)] == [{13}] * 6

        monkeypatch.setattr("topboard_server.access.limits.MAX_POSITION_S", 0.01)
        solvers()[0].kill()  # while it is idle; the next one has the new limit, and cannot even start in that
        assert refusal(await ask(strain="NT")) == (429, "not_solved")
        assert solvers() == []


@needs_solver
async def test_the_solver_ends_when_it_is_idle_and_with_the_server(store, monkeypatch):
    async def ended():
        assert solvers() == []

    async with run_server(store, "a-key-for-this-test") as server, evening(server, deal(1)) as (_, ask):
        with monkeypatch.context() as patch:
            patch.setattr("topboard_server.analysis.play_queue._IDLE_S", 0.01)
            worth(await ask())
            await eventually(ended, 10)
        worth(await ask("HQ"))
        (solver,) = solvers()
        solver.suspend()
    assert not solver.is_running()
