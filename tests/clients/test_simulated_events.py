"""Each form of event through real sockets, with a late entry, a withdrawal and a correction after the draw."""

import pytest

from tests.conftest import KEY
from tests.support.processes import topboard, topboard_json
from topboard.model.entrant import Entrant
from topboard.model.result import Outcome
from topboard.tournament.event.settings import MakeFinal
from topboard.tournament.field.arrivals import EnterLate
from topboard.tournament.registry import command_from
from topboard.tournament.results.entry import SubmitResult
from topboard_clients import Director
from topboard_clients.api import call
from topboard_clients.simulated_event import SimulatedEvent
from topboard_clients.simulator import play_out

GRAND_SLAM = Outcome(contract="7NTXX", declarer="N", tricks=13)


@pytest.mark.parametrize(
    ("form", "movement", "entrants", "rounds"),
    [
        ("pairs", "monrad", 11, 4),
        ("pairs", "howell", 7, None),
        ("teams", "swiss", 7, 3),
        ("teams", "round_robin", 5, None),
        ("teams", "knockout", 7, None),
        ("individual", "individual", 8, 4),
    ],
)
async def test_an_event_runs_to_its_end_through_its_changes(server, form, movement, entrants, rounds):
    create, opening = SimulatedEvent(
        form=form, movement=movement, entrants=entrants, rounds=rounds, boards=2
    ).commands()
    async with await Director.create(server.url, KEY, create) as director:
        for command in opening:
            await director.do(command)
        await director.page("seating/1")
        late = EnterLate(entrants=(Entrant(id="99"),), from_round=1 if movement == "knockout" else 2)
        if form != "individual":
            await director.do(late)
        await play_out(director, seed=1, through_round=1)

        second = await director.page("seating/2")
        first = (await director.ask("history?round=1"))["results"][0]
        slot = {key: first[key] for key in ("round", "table", "board")}
        await director.do(SubmitResult(**slot, outcome=GRAND_SLAM, replaces=first["versions"][-1]["version"]))
        if movement in ("monrad", "swiss", "knockout"):
            await director.page(
                "director/attention", lambda p: "corrected_after_draw" in [i["code"] for i in p["items"]]
            )

        leaver = next(who for s in second["sittings"] if "99" not in s["ns"] + s["ew"] for who in s["ns"])
        wish = {"type": "withdraw", "entrant": leaver, "from_round": 2}
        told = await call(server.url, KEY, f"tournaments/{director.tournament}/preview", wish, patience_s=5)
        await director.do(command_from(told["command"]))
        if form == "individual":  # the late player takes the empty seat
            await director.do(late)
        await play_out(director, seed=1)
        await director.do(MakeFinal())

        boards = {row["id"]: row["boards"] for row in await director.standings(final=True)}
        assert len(boards) == entrants + 1
        assert boards["99"] > 0
        assert (await director.ask(f"history?entrant={leaver}&round=2"))["results"] == []
        assert (await director.ask("history?round=1"))["results"][0]["versions"][-1]["outcome"]["contract"] == "7NTXX"


@pytest.mark.parametrize(("form", "entrants", "boards"), [("teams", 6, 24), ("individual", 12, 6)])
def test_the_demo_plays_each_form(form, entrants, boards):
    standings = topboard_json("demo", "--form", form, "--entrants", entrants, "--rounds", 3, "--fast")["standings"]
    assert [row["boards"] for row in standings] == [boards] * entrants


def test_the_demo_refuses_an_event_that_cannot_be_played():
    done = topboard("demo", "--form", "teams", "--entrants", 4, "--rounds", 9, "--fast", "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert "at most 3 rounds" in done.stderr
