"""Movements in a tournament, and a field that changes under them."""

from dataclasses import replace

import pytest

from tests.support.inspector import inspect, meetings
from tests.support.room import Room, at_table
from tests.support.views import shown
from topboard.model.entrant import Entrant, Player
from topboard.movements.plan import Movement
from topboard.tournament.drawing.half_table import FillHalfTable
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.field.entrants import GiveNames, SetEntrants
from topboard.tournament.seating.publishing import PublishSeating
from topboard.views.movement import movement_cards


def seated(entrants, kind, form="pairs", rules=None, command=None, **settings):
    room = Room(entrants, form=form, **(rules or {}))
    room.do(SetMovement(movement=Movement(kind=kind, **settings), **(command or {})))
    return room


def sittings(room):
    return list(room.state.seating.sittings())


def play_out(room):
    for number in room.state.seating.rounds:
        room.play_round(number)


def test_a_mitchell_has_two_winners_until_it_is_switched():
    room = seated(10, "mitchell")
    assert [entrant.field for entrant in room.state.entrants.values()] == ["NS"] * 5 + ["EW"] * 5
    room.do(SetMovement(movement=Movement(kind="mitchell_switched", rounds=4)))
    assert {entrant.field for entrant in room.state.entrants.values()} == {None}
    assert list(room.rebuilt().seating.rounds) == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("form", "kind", "entrants"),
    [
        ("teams", "double_round_robin", 5),
        ("teams", "american_whist", 6),
        ("individual", "individual", 9),
        ("individual", "rainbow", 20),
    ],
)
def test_teams_and_individuals_play_to_the_end(form, kind, entrants):
    room = seated(entrants, kind, form)
    play_out(room)
    assert len(room.places()) == entrants
    assert room.rebuilt().results == room.state.results


def test_sections_and_a_second_session():
    room = seated(21, "mitchell", command={"sections": ("A", "B")}, rounds=5)
    inspect(sittings(room), "pairs", 21, 1)
    section_a = [s for s in sittings(room) if s.section == "A"]
    room.do(SetMovement(movement=Movement(kind="howell", section="B", rounds=8)))
    assert [s for s in sittings(room) if s.section == "A"] == section_a
    room.do(SetMovement(movement=Movement(kind="barometer", rounds=3, session=2)))
    assert {s.round for s in sittings(room) if s.session == 2} == {9, 10, 11}
    assert "next one" in room.send(SetMovement(movement=Movement(kind="howell", section="B"))).reason


@pytest.mark.parametrize(("rule", "boards"), [("none", 18), ("average_plus", 21)])
def test_a_half_table_sits_out_unscored_or_with_a_chosen_score_and_can_give_names(rule, boards):
    room = seated(7, "howell", rules={"sit_out": rule})
    idle = next(s for s in sittings(room) if s.sit_out)
    room.do(GiveNames(entrant=idle.entrants[0], players=(Player(name="Ada Example"),)), at_table(idle.table_id))
    play_out(room)
    assert {place.boards for place in room.places().values()} == {boards}
    mean = sum(place.percent for place in room.places().values()) / 7
    assert mean == pytest.approx(50 if rule == "none" else (50 * 18 + 60 * 3) / 21, abs=0.01 if rule == "none" else 1)


@pytest.mark.parametrize(("kind", "field"), [("mitchell", "NS"), ("howell", None)])
def test_a_pair_that_arrives_in_the_first_round_fills_the_half_table(kind, field):
    room = seated(11, kind)
    room.play_round(1, but=("3",))
    before = dict(room.state.results)
    room.do(FillHalfTable(entrant=Entrant(id="12")))
    assert room.state.results == before
    assert room.state.entrants["12"].field == field
    assert not any(s.sit_out for s in sittings(room))
    inspect(sittings(room), "pairs", 12, 1)
    play_out(room)
    assert len({place.boards for place in room.places().values()}) == 1
    assert room.send(FillHalfTable(entrant=Entrant(id="13"))).code == "no_half_table"


def test_a_pair_that_finds_no_half_table_changes_the_movement_and_no_result_is_lost():
    room = seated(14, "mitchell")
    room.play_round(1, but=("7",))
    before = room.state.entered()
    room.do(SetEntrants(entrants=(Entrant(id="15"),)))
    change = SetMovement(movement=Movement(kind="mitchell"), keep_starts=False)
    assert room.send(change).details == {"count": 6}  # the relay gives tables 5 and 6 other boards
    assert "board 13 at table 5 in round 1" in room.do(replace(change, id="again", set_aside=True)).reason
    assert room.state.entered() == [result for result in before if result.table in "1234"]
    listed = shown(movement_cards, room.rebuilt())["set_aside"]
    assert [each["version"] for each in listed] == [result.version for result in before if result.table in "56"]
    inspect(sittings(room), "pairs", 15, 1)
    assert {slot.table for slot in room.state.seating.rounds[1].missing} == {"5", "6", "7"}
    room.do(room.result(1, "5", 16), at_table("5"))


def test_changing_to_a_skip_keeps_every_result():
    room = seated(14, "mitchell")
    room.play_round(1)
    before = dict(room.state.results)
    room.do(SetEntrants(entrants=(Entrant(id="15"),)))
    room.do(SetMovement(movement=Movement(kind="mitchell", rounds=7)))
    assert room.state.results == before
    play_out(room)


def test_a_result_follows_its_pairs_and_board_to_another_table():
    room = seated(8, "howell")
    room.play_round(1)
    before, own = room.places(), tuple(replace(s, table=5 - s.table) for s in sittings(room))
    room.do(SetMovement(movement=Movement(kind="custom", sittings=own), keep_starts=False))
    assert room.places() == before
    assert not room.state.seating.rounds[1].missing
    assert room.rebuilt().results == room.state.results


@pytest.mark.parametrize(
    ("kind", "entrants", "rounds", "stationary"),
    [
        ("howell", 10, None, ("3",)),
        ("howell", 9, None, ("3",)),
        ("howell", 12, 9, ("3", "4", "12")),
        ("barometer", 30, 9, ("7",)),
        ("mitchell_switched", 16, None, ("2", "11")),
        ("mitchell", 13, None, ("12",)),
        ("hesitation", 12, None, ("12",)),
    ],
)
def test_a_stationary_pair_keeps_its_table_and_direction(kind, entrants, rounds, stationary):
    room = seated(entrants, kind, rounds=rounds, command={"stationary": stationary})
    inspect(sittings(room), "pairs", entrants, 15 if kind == "barometer" else 1)
    for who in stationary:
        assert len({(s.table, who in s.ns) for s in sittings(room) if who in s.entrants}) == 1


def test_a_complete_howell_has_room_for_one_stationary_pair():
    verdict = Room(8).send(SetMovement(movement=Movement(kind="howell"), stationary=("1", "2")))
    assert "no stationary place left for 2" in verdict.reason


def test_more_rounds_than_opponents_is_refused_with_what_works():
    verdict = Room(8).send(SetMovement(movement=Movement(kind="howell", rounds=8)))
    assert verdict.code == "bad_movement"
    assert "Howell, 7 rounds of 3" in verdict.reason


def test_an_edit_may_not_use_boards_that_the_club_lacks():
    room = seated(10, "mitchell", rounds=1)
    first, second, *rest = sittings(room)
    edit = (first, replace(second, boards=first.boards))
    assert room.send(PublishSeating(sittings=(*edit, *rest))).code == "too_few_copies"
    room.do(PublishSeating(sittings=(*(replace(s, shares_boards=True) for s in edit), *rest)))


def test_cards_show_sharing_relays_and_where_to_go():
    room = seated(16, "mitchell")
    (section,) = shown(movement_cards, room.state)["sections"]
    assert [card["rounds"][0]["shares_with"] for card in section["tables"]] == [["8"], *[[]] * 6, ["1"]]
    assert section["relays"][1] == {"round": 2, "boards": [16, 17, 18], "from_table": "5", "to_table": "4"}
    guide = section["guides"][8]["rounds"]
    assert [(step["table"], step["direction"]) for step in guide] == [(str(table), "EW") for table in range(1, 9)]
    assert {frozenset(("9", *step["opponents"])) for step in guide} <= set(meetings(sittings(room)))
