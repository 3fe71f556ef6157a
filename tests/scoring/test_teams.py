from dataclasses import replace

import pytest

from tests.support.room import at_table
from tests.support.teams import MINUS, PLUS, Teams, assigned, bye, match
from tests.support.views import shown
from topboard.errors import InputError
from topboard.model.result import Outcome
from topboard.tournament.event.settings import ChangeRules, CreateTournament, MakeFinal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.matches.commands import SetLineUp
from topboard.tournament.offline import play
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.seating.publishing import PublishSeating
from topboard.views.cross_table import cross_table
from topboard.views.knockout import knockout_stages
from topboard.views.matches import match_card
from topboard.views.team_pairs import pairs_butler

NET = {"scale": "imps"}
EIGHT = range(1, 9)
WEIGHTED = assigned((620, 60), (-100, 40))
SPLIT = Outcome(ns_award=assigned((620, 100)), ew_award=assigned((270, 100)))


@pytest.mark.parametrize(
    ("here", "there", "rules", "home", "away"),
    [
        (620, 170, NET, 10, -10),
        (Outcome(ns_award=WEIGHTED, ew_award=WEIGHTED), 170, NET, 3.2, -3.2),
        (Outcome(ns_award=WEIGHTED, ew_award=WEIGHTED), 170, NET | {"whole_imps": True}, 3, -3),
        (SPLIT, 170, NET, 10, -3),
        (SPLIT, 170, {"knockout": True}, 6.5, -6.5),
        (Outcome(ns_award=PLUS, ew_award=MINUS), 170, NET, 3, -3),
        (Outcome(ns_award=PLUS, ew_award=PLUS), Outcome(status="not_played"), NET, 3, 3),
        (Outcome(ns_award=PLUS, ew_award=MINUS), Outcome(ns_award=MINUS, ew_award=PLUS), NET, 3, -3),
        (Outcome(score=620, ns_award=MINUS), 170, NET, -3, -10),
        (Outcome(score=620, group="B"), 170, NET, 3, 3),
        (Outcome(score=620, group="B"), Outcome(score=170, group="B"), NET, 10, -10),
        (620, Outcome(status="not_played"), NET, 0, 0),
        (620, Outcome(status="late_play"), NET, 0, 0),
    ],
)
def test_one_board(here, there, rules, home, away):
    room = Teams(match("1", "2", [1]), matches=rules)
    room.enter(1, 1, here)
    room.enter(2, 1, there)
    assert shown(match_card, room.state, match="1v2")["margins"] == [home, away]


def test_a_board_counts_once_both_tables_have_played_it():
    room = Teams(match("1", "2", EIGHT))
    room.enter(1, 1, 620)
    room.enter(2, 2, 100)
    assert room.scores() == {"1": 0, "2": 0}
    room.enter(2, 1, 170)
    assert room.scores() == {"1": 13.78, "2": 6.22}
    assert [(line.ns_value, line.ew_value) for line in room.state.scorer.traveller(1, 1)] == [(10, -10), (-10, 10)]
    (running,) = room.state.scorer.matches()
    assert (running.home_imps, running.away_imps, running.complete, running.winner) == (10, 0, False, None)


def test_average_plus_follows_a_better_match():
    room = Teams(match("1", "2", [1, 2]), matches=NET)
    room.enter(1, 1, 620)
    room.enter(2, 1, 170)
    room.enter(1, 2, Outcome(ns_award=PLUS, ew_award=MINUS))
    assert room.scores() == {"1": 20, "2": -20}
    room.do(ChangeRules(rules={"own_average": False}))
    assert room.scores() == {"1": 13, "2": -13}


def test_sides_that_sat_the_wrong_way_and_a_board_played_out_of_turn():
    room = Teams(match("1", "2", [1, 2]), matches=NET)
    room.enter(1, 1, 620, ns=("2",), ew=("1",))
    room.enter(2, 1, 170)
    assert room.scores() == {"1": 0, "2": 0}
    room.enter(2, 1, 170, ns=("1",), ew=("2",))
    assert room.scores() == {"1": -10, "2": 10}
    room.enter(1, 7, 100, ns=("1",), ew=("2",))
    room.enter(2, 7, 50, ns=("2",), ew=("1",))
    assert room.scores() == {"1": -8, "2": 8}


def test_board_a_match_is_won_by_ten_points():
    room = Teams(match("1", "2", [1, 2, 3]), method="board_a_match")
    for board, here in enumerate((430, 420, Outcome(ns_award=MINUS, ew_award=PLUS)), start=1):
        room.enter(1, board, here)
        room.enter(2, board, 420)
    assert room.scores() == {"1": 3.8, "2": 2.2}
    assert room.total("1v2", 5, 1).code == "needs_boards"


def test_a_total_completes_the_round_and_is_versioned():
    room = Teams(match("1", "2", EIGHT))
    room.enter(1, 1, 620)
    room.total("1v2", 25, 8)
    assert room.scores() == {"1": 15.75, "2": 4.25}
    assert room.state.seating.complete_through(1)
    assert room.total("1v2", 0, 8, replaces=None).code == "stale"
    assert room.total("1v2", 0, 8, replaces="lost").status == "held"
    room.total("1v2", 25, 8, home="2", away="1")
    assert room.scores() == {"2": 15.75, "1": 4.25}
    assert room.rebuilt().standings().places() == room.state.standings().places()
    room.total("1v2", 0, 0, delete=True)
    assert len(room.state.seating.rounds[1].missing) == 15


def test_segments_in_two_rounds_with_carry_over_and_a_fine():
    room = Teams(match("1", "2", range(1, 5)) + match("1", "2", range(5, 9), round=2))
    room.rule("1v2", carry_over={"2": 3})
    room.total("1v2", 13, 0, segment=1)
    assert (room.state.seating.current_round, room.scores()) == (2, {"1": 13.78, "2": 6.22})
    room.total("1v2", 9, 2, segment=2)
    assert (room.scores(1)["1"], room.scores()["1"]) == (13.78, 15.75)
    room.rule("1v2", carry_over={"2": 3}, fines={"1": 3})
    assert room.scores() == {"1": 14.96, "2": 4.25}
    room.do(Adjust(entrant="1", amount=-1))
    room.do(SetEntrants(entrants=(replace(room.state.entrants["2"], carry_over=2),)))
    assert room.scores() == {"1": 13.96, "2": 6.25}
    explained = room.state.scorer.explain("1")
    assert (explained["match_points"], explained["score"]) == (14.96, 13.96)
    assert [segment["imps"] for segment in explained["matches"][0]["segments"]] == [[13, 0], [9, 2]]
    room.do(MakeFinal())


@pytest.mark.parametrize(
    ("rules", "fields", "points"),
    [
        ({}, {}, 12),
        ({"scale": "wbf_25"}, {}, 18),
        ({"bye": 13.5}, {}, 13.5),
        ({}, {"sit_out_score": "none"}, 0),
        ({}, {"sit_out_score": "average"}, 10),
    ],
)
def test_a_bye_counts_once_its_round_has_a_score(rules, fields, points):
    room = Teams(match("1", "2", EIGHT) + bye("3", **fields), 3, matches=rules)
    assert room.scores()["3"] == 0
    room.total("1v2", 5, 5)
    assert room.scores()["3"] == points


def test_a_default_a_mismatch_and_a_teams_own_average():
    seating = match("1", "2", EIGHT) + match("1", "3", range(9, 17), round=2)
    room = Teams(seating, 3, matches={"scale": "wbf_discrete"})
    room.total("1v2", 5, 0)
    room.rule("1v2", mismatched=("1",))
    assert room.scores() == {"1": 14, "2": 8, "3": 0}
    room.rule("1v3", defaulted=("3",))
    assert (room.scores()["1"], room.scores()["3"], room.state.seating.complete_through(2)) == (26, 0, True)
    room.do(ChangeRules(rules={"matches": {"default_win": "own_average"}}))
    assert room.scores()["1"] == 28
    assert [m["points"] for m in shown(cross_table, room.state)["rows"][0]["matches"]] == [14, 14]


def test_a_knockout_after_a_qualifying_round():
    qualifying = match("1", "5", EIGHT) + match("2", "6", EIGHT, table=3)
    semis = match("1", "4", range(9, 17), round=2) + match("2", "3", range(9, 17), round=2, table=3)
    room = Teams(qualifying, 6, matches={"knockout": True, "knockout_from": 2})
    room.total("1v5", 25, 8)
    room.total("2v6", 10, 0)
    assert room.scores()["1"] == 15.75
    room.do(PublishSeating(sittings=tuple(semis)))
    room.total("1v4", 0, 1)
    room.total("2v3", 7, 7)
    assert [m.winner for m in room.state.scorer.matches()][2:] == ["4", None]
    room.rule("2v3", winner="3")
    finals = match("4", "3", range(17, 25), round=3) + match("1", "2", range(17, 25), round=3, table=3)
    room.do(PublishSeating(sittings=tuple(finals)))
    room.total("4v3", 30, 2)
    room.total("1v2", 0, 99)
    assert [(p.id, p.rank, p.score) for p in room.state.standings().places()] == [
        *[("4", 1, 3), ("3", 2, 2), ("2", 3, 1), ("1", 4, 1), ("6", 5, 0), ("5", 6, 0)]
    ]
    assert shown(knockout_stages, room.state)["stages"][1]["matches"][0]["after"] == ["1v4", "2v3"]


def test_line_ups_name_the_pairs_of_the_butler():
    room = Teams(match("1", "2", [1]) + match("3", "4", [1], table=3), 4)
    room.do(SetLineUp(round=1, table="1", team="1", players=(3, 1)), at_table("1"))
    refused = [
        room.send(SetLineUp(round=1, table="2", team="1", players=(2, 4)), at_table("1")),
        room.send(SetLineUp(round=1, table="2", team="1", players=(1, 2))),
        room.send(SetLineUp(round=1, table="2", team="1", players=(2, 5))),
        room.send(SetLineUp(round=1, table="2", team="3", players=(1, 2))),
    ]
    assert [verdict.code for verdict in refused] == ["other_table", "two_places", "bad_line_up", "not_seated_here"]
    for table, score in enumerate((620, 170, 170, -100), start=1):
        room.enter(table, 1, score)
    best = pairs_butler(room.state, room.state.entered())[0]
    assert (best["id"], best["imps"], best["names"]) == ("1/1+3", 10, room.state.entrants["1"].names[::2])


def test_a_length_that_the_scale_lacks_is_refused():
    room = Teams(match("1", "2", range(1, 8)))
    assert "no column for 7 boards" in room.send(ChangeRules(rules={"matches": {"scale": "wbf_25"}})).reason
    room = Teams(match("1", "2", EIGHT), matches={"scale": "wbf_25"})
    assert room.send(PublishSeating(sittings=tuple(match("1", "2", range(1, 8))))).code == "no_scale"


@pytest.mark.parametrize(
    ("form", "rules"),
    [
        ("pairs", {"matches": {"knockout": True}}),
        ("teams", {"matches": {"pairs_by_vp": True}}),
        ("teams", {"matches": {"scale": "own_table"}}),
        ("pairs", {"method": "cross_imps", "cross_imp_divisor": "none", "matches": {"pairs_by_vp": True}}),
    ],
)
def test_settings_that_make_no_sense_are_refused(form, rules):
    with pytest.raises(InputError) as refusal:
        play([CreateTournament(name="Test", form=form, rules=rules)])
    assert refusal.value.code in ("bad_rules", "bad_scale")
