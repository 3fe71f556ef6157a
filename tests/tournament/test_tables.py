from dataclasses import replace
from itertools import permutations

import pytest

from tests.support.room import FOUR_SPADES, Room, at_table
from tests.support.views import pages_of
from topboard.model.deal import Deal
from topboard.model.result import Outcome
from topboard.model.sitting import Sitting
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.room.calls import AnswerCall, CallDirector, CancelCall, DismissSuspect
from topboard.tournament.room.codes import RevokeCode
from topboard.tournament.room.links import ShowLink
from topboard.tournament.room.tables import ClaimTable, DismissTakeover, FinishRound
from topboard.tournament.seating.publishing import PublishSeating

ONE_SUIT_EACH = {"N": "AKQJT98765432...", "E": ".AKQJT98765432..", "S": "..AKQJT98765432.", "W": "...AKQJT98765432"}
ONE = at_table("1")


def device(name, **fields):
    return replace(ONE, device=name, **fields)


def page(room, name="1"):
    return pages_of(room.state)[f"table/{name}"]


def wanted(room):
    return room.pages.build(())["director/calls"]


def flagged(room, tables=("1", "2", "3", "4")):
    rows = room.pages.build(tables)["director/suspects"]["suspects"]
    return [(row["table"], row["reasons"]) for row in rows]


def test_a_take_over_needs_a_higher_turn_and_shows_to_the_director():
    room = Room.monrad()
    room.do(ClaimTable(), device("tablet"))
    assert room.send(ClaimTable(), device("phone")).code == "table_taken"
    assert wanted(room)["takeovers"] == []
    room.do(ClaimTable(turn=2), device("phone", at=5.0))
    assert page(room)["holder"] == {"device": "phone", "turn": 2}
    assert wanted(room)["takeovers"] == [{"table": "1", "at": 5.0}]
    room.do(room.result(1, "1", 1), device("tablet"))  # it had not been sent
    room.do(DismissTakeover(table="1"))
    assert wanted(room)["takeovers"] == []
    room.do(RevokeCode(table="1"))
    assert page(room)["holder"] is None
    room.do(ClaimTable(), device("tablet", generation=1))


@pytest.mark.parametrize("order", list(permutations((1, 2, 3))))
def test_claims_offered_again_in_any_order_leave_the_last_holder(order):
    room = Room.monrad()
    for turn in order:
        room.send(ClaimTable(turn=turn), device(f"device {turn}"))
    assert page(room)["holder"]["device"] == "device 3"


def test_a_call_waits_until_it_is_answered_or_cancelled():
    room = Room.monrad()
    room.do(CallDirector(id="a"), ONE)
    room.do(CallDirector(id="b"), at_table("2"))
    room.do(CancelCall(call="a"), at_table("2"))
    assert [call["table"] for call in wanted(room)["calls"]] == ["1", "2"]
    room.do(AnswerCall(table="1", call="a"))
    room.do(CancelCall(call="b"), at_table("2"))
    assert (page(room)["call"]["answered"], page(room, "2")["call"]) == (True, None)
    room.do(AnswerCall(table="1", call="c"))  # after a failover the answer may come back first
    room.do(CallDirector(id="c"), ONE)
    assert wanted(room)["calls"] == []


def test_a_finished_round_is_hidden_and_closed_but_takes_a_late_play():
    room = Room.monrad()
    room.do(room.result(1, "1", 1, id="first"), ONE)
    room.do(room.result(1, "1", 2, Outcome(status="late_play"), id="late"), ONE)
    assert "4S" in str(page(room))
    room.do(FinishRound(round=1), ONE)
    assert room.send(room.result(1, "1", 1, replaces="first"), ONE).code == "round_over"
    room.do(room.result(1, "1", 2, replaces="late"), ONE)
    assert "4S" not in str(page(room))
    assert [sitting["finished"] for sitting in page(room)["sittings"]] == [True, False]


def test_two_sittings_in_a_round_are_finished_apart_and_say_who_goes_where():
    room = Room(3)
    seats = [(1, 1, "1", "2", (1,)), (1, 2, "3", "1", (2,)), (2, 1, "2", "3", (3,))]
    sittings = [Sitting(round=r, segment=s, table=1, ns=(ns,), ew=(ew,), boards=b) for r, s, ns, ew, b in seats]
    room.do(PublishSeating(sittings=tuple(sittings)))
    room.do(room.result(1, "1", 1), ONE)
    room.do(FinishRound(round=1, boards=(1,)), ONE)
    room.do(room.result(1, "1", 2), ONE)
    first, second, _ = page(room)["sittings"]
    assert ["outcome" in sitting["boards"][0] for sitting in (first, second)] == [False, True]
    assert first["next"] == [
        {"entrant": "1", "round": 1, "table": "1", "seat": "EW"},
        {"entrant": "2", "round": 2, "table": "1", "seat": "NS"},
    ]


def test_a_declarer_against_the_field_is_flagged_until_corrected():
    room = Room.monrad()
    room.do(room.result(1, "1", 1, replace(FOUR_SPADES, declarer="E"), id="wrong"), ONE)
    for name in "234":
        assert flagged(room) == []
        room.do(room.result(1, name, 1), at_table(name))
    assert flagged(room) == flagged(room, None) == [("1", ["direction"])]
    room.do(room.result(1, "1", 1, replaces="wrong"), ONE)
    assert flagged(room) == []


def test_a_lead_that_the_leader_lacks_is_told_to_the_director_alone():
    room = Room.monrad()
    room.do(SetDeals(deals=(Deal(board=1, hands=ONE_SUIT_EACH),)))
    right = room.do(room.result(1, "1", 1, replace(FOUR_SPADES, lead="HA")), ONE)
    wrong = room.do(room.result(1, "2", 1, replace(FOUR_SPADES, lead="CA")), at_table("2"))
    assert replace(wrong, id=right.id, table=right.table) == right
    assert flagged(room) == [("2", ["lead"])]
    room.do(ChangeReveal(reveal={"playing_director": page(room, "3")["sittings"][0]["ns"][0]}))
    assert flagged(room) == []
    room.do(ChangeReveal(reveal={"playing_director": None}))
    room.do(DismissSuspect(version=wrong.id))
    assert flagged(room) == []


def test_a_link_that_a_second_sitting_shows_is_listed_until_it_is_replaced():
    room = Room.monrad()
    (who,) = room.sittings(1)[0].ew
    for _ in range(2):
        room.do(ShowLink(entrant=who, round=1), ONE)
    assert room.attention() == []
    room.play_round(1)
    room.do(ShowLink(entrant=who, round=2), at_table(room.seat_of(who, 2).table_id))
    assert [item["details"]["entrant"] for item in room.attention("link_shown_again")] == [who]
    room.do(RevokeCode(table=f"{who}/own"))
    assert room.attention() == []
