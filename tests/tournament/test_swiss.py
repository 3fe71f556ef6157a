from collections import Counter

import pytest

from tests.support.room import FOUR_SPADES, Room, at_table
from tests.support.views import pages_of
from topboard.draws.plan import MonradPlan
from topboard.model.match import MatchRuling
from topboard.model.result import Outcome
from topboard.movements.checker import faults
from topboard.tournament.drawing.editing import Redraw
from topboard.tournament.drawing.knockout import AddExtraBoards, StartKnockout
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.field.departures import Withdraw
from topboard.tournament.matches.commands import RuleOnMatch, SubmitMatchTotal


def swiss(teams, **plan):
    room = Room(teams, "teams")
    room.do(StartMonrad(plan=MonradPlan(**{"rounds": 3, "boards_per_round": 4, "seed": "1", **plan})))
    return room


def meetings(room, round):
    return list(dict.fromkeys("-".join(sorted(sitting.entrants)) for sitting in room.sittings(round)))


def test_a_seeded_first_round_sets_the_top_half_against_the_bottom():
    assert meetings(swiss(6, opening="seeded", seeding=("6", "5")), 1) == ["2-6", "3-5", "1-4"]


@pytest.mark.parametrize(
    ("form", "rules"), [("teams", {}), ("pairs", {"method": "butler"}), ("pairs", {"matches": {"pairs_by_vp": True}})]
)
def test_a_danish_last_round_seats_neighbours_in_the_standings(form, rules):
    room = Room(4, form, **rules)
    room.do(StartMonrad(plan=MonradPlan(rounds=4, boards_per_round=4, lag=0, danish_rounds=1, seed="1")))
    room.play_out()
    order = room.state.standings(3).ids()
    assert meetings(room, 4) == ["-".join(sorted(order[:2])), "-".join(sorted(order[2:]))]
    assert len({meeting for round in (1, 2, 3) for meeting in meetings(room, round)}) == 6
    assert room.attention("rematch") == []


def test_those_kept_apart_meet_only_to_avoid_a_rematch():
    room = Room.monrad(4, rounds=3, opening="number", keep_apart=(("1", "2"),))
    room.play_out()
    assert ["1-2" in meetings(room, round) for round in (1, 2, 3)] == [False, False, True]
    assert [item["details"]["round"] for item in room.attention("not_kept_apart")] == [3]


@pytest.mark.parametrize("odd", ["short_triangle", "long_triangle"])
def test_triangles_give_every_team_a_full_event_and_nobody_two(odd):
    room = swiss(13, rounds=3, odd=odd)
    room.play_out()
    assert faults(room.state.seating.sittings(), "teams") == []
    assert {place.boards for place in room.places().values()} == {12}
    assert sum(place.score for place in room.places().values()) == pytest.approx(13 * 3 * 10)
    fixtures = room.state.fixtures.values()
    three_way = Counter(team for f in fixtures if f.half or f.first_round < f.last_round for team in f.teams)
    assert list(three_way.values()) == [2] * (9 if odd == "short_triangle" else 6)


def test_a_bye_stands_in_when_no_new_triangle_can_be_made():
    room = swiss(5, rounds=2, odd="short_triangle")
    room.play_out()
    assert [sum(sitting.sit_out for sitting in room.sittings(round)) for round in (1, 2)] == [0, 1]
    assert len(room.attention("no_triangle")) == 1


def ties(room):
    rounds = pages_of(room.state)["bracket"]["rounds"]
    return [[(each["home"], each["away"]) for each in stage["matches"]] for stage in rounds]


def win(room, match, home, away, **fields):
    return room.do(SubmitMatchTotal(match=match, home=home, away=away, home_imps=30, away_imps=10, **fields)).id


def test_a_knockout_gives_the_top_seeds_byes_and_seats_a_round_when_it_is_decided():
    room = Room(6, "teams")
    room.do(StartKnockout(seeds=tuple("654321"), boards_per_segment=2, segments=2))
    assert ties(room) == [
        [("6", None), ("3", "2"), ("5", None), ("4", "1")],
        [("6", None), ("5", None)],
        [(None, None)],
    ]
    assert [(s.segment, s.boards) for s in room.sittings(1) if s.table == 1] == [(1, (1, 2)), (2, (3, 4))]
    first = win(room, "K1.2", "2", "3")
    assert room.state.seating.last_round == 1
    win(room, "K1.4", "4", "1")
    assert ties(room)[1] == [("6", "2"), ("5", "4")]

    win(room, "K1.2", "3", "2", replaces=first)
    assert room.attention("corrected_after_draw")[0]["details"]["matches"] == ["K1.2"]
    room.do(Redraw(round=2, draw=room.draw(2)))
    win(room, "K2.1", "3", "6")
    room.change(Withdraw(entrant="5", from_round=2))
    win(room, "K3.1", "4", "3")
    assert pages_of(room.state)["bracket"]["winner"] == "4"
    assert room.state.standings().ids()[:2] == ["4", "3"]
    assert faults(room.state.seating.sittings(), "teams") == []


def test_a_level_match_waits_for_extra_boards_or_a_named_winner():
    room = Room(4, "teams")
    room.do(StartKnockout(boards_per_segment=1))
    for table in "1234":
        room.do(room.result(1, table, 1), at_table(table))
    assert [item["details"]["match"] for item in room.attention("match_tied")] == ["K1.1", "K1.2"]
    room.do(RuleOnMatch(match="K1.2", ruling=MatchRuling(winner="3")))
    room.do(AddExtraBoards(match="K1.1", draw=room.draw(1), boards=1))
    room.do(room.result(1, "1", 2, FOUR_SPADES), at_table("1"))
    room.do(room.result(1, "2", 2, Outcome(contract="PASS")), at_table("2"))
    assert ties(room)[1] == [("1", "3")]


def test_a_conceded_match_gets_no_extra_boards():
    room = Room(2, "teams")
    room.do(StartKnockout(boards_per_segment=1))
    for table in "12":
        room.do(room.result(1, table, 1), at_table(table))
    room.change(Withdraw(entrant="2", from_round=1))
    assert room.send(AddExtraBoards(match="K1.1", draw=room.draw(1), boards=1)).code == "bad_ruling"
    assert not room.state.seating.rounds[1].missing
    assert pages_of(room.state)["bracket"]["winner"] == "1"


def test_a_knockout_follows_a_swiss_seeded_by_its_standings():
    room = swiss(8)
    assert room.send(StartKnockout(top=4)).code == "stage_unfinished"
    room.play_out()
    first, second, third, fourth, *rest = room.state.standings().ids()
    room.do(StartKnockout(top=4))
    assert ties(room)[0] == [(first, fourth), (second, third)]
    assert room.state.standings().ids()[4:] == rest
