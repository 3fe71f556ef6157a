"""Undo takes a change back whole, or says why it cannot."""

from dataclasses import replace

import pytest

from tests.support.room import FOUR_SPADES, Room, at_table
from tests.support.teams import Teams, match
from tests.support.views import Pages, shown
from tests.tournament.test_changing_field import fixed
from topboard.model.match import MatchRuling
from topboard.tournament.field.departures import SetAway, Withdraw
from topboard.tournament.matches.commands import RuleOnMatch
from topboard.tournament.recovery.undo import Undo
from topboard.tournament.results.mishaps import RecordSitting, SwapSides
from topboard.views.history import latest_changes
from topboard.views.matches import match_card


def listed(room, **params):
    found = shown(latest_changes, room.state, **params)["changes"]
    assert found == shown(latest_changes, room.rebuilt(), **params)["changes"]
    return found


def all_of(room):
    rounds = room.state.seating.rounds
    listed = [item["message"] for item in room.attention()]
    return room.places(), {n: (r.draw, set(r.sittings), set(r.missing)) for n, r in rounds.items()}, listed


@pytest.mark.parametrize(
    "mistake",
    [
        SwapSides(round=2, table="1"),
        SwapSides(round=3, table="1"),
        RecordSitting(round=2, table="1", boards=(7, 8)),
        RecordSitting(round=2, table="1", ew=("7",)),
        Withdraw(entrant="1", from_round=2),
        Withdraw(entrant="1", from_round=2, results="cancel"),
        SetAway(entrant="1", from_round=2, through_round=3, score="average"),
    ],
    ids=lambda command: command.type,
)
def test_the_seating_comes_back_with_the_results(mistake):
    room = fixed(10, "mitchell")
    room.play_round(1)
    room.do(room.result(2, "1", 3), at_table("1"))
    before = all_of(room)
    version = room.change(mistake).id
    after, latest = all_of(room), listed(room)[0]
    assert (latest["version"], latest["may_undo"], latest["seating"][0]["table"]) == (version, True, "1")
    undone = room.do(Undo(version=version)).id
    assert all_of(room) == before != after
    assert [each["may_undo"] for each in listed(room)[:2]] == [True, False]
    room.do(Undo(version=undone))
    assert all_of(room) == after


def test_seating_that_has_been_played_on_or_drawn_from_stays():
    room = Room.monrad()
    swapped = room.change(SwapSides(round=1, table="1")).id
    room.do(room.result(1, "1", 1), at_table("1"))
    assert room.send(Undo(version=swapped)).code == "play_started"
    gone = room.change(Withdraw(entrant="3", from_round=2)).id
    room.play_round(1)
    room.do(room.result(*room.sittings(3)[0].slots[0]))
    assert room.send(Undo(version=gone)).code == "seating_changed"


def test_match_totals_and_rulings_are_in_the_history_and_can_be_undone():
    teams = Teams(match("1", "2", range(1, 9)), matches={"scale": "imps"})
    first = teams.total("1v2", 20, 5).id
    second = teams.total("1v2", 2, 5).id
    fine = teams.do(RuleOnMatch(match="1v2", ruling=MatchRuling(fines={"1": 3}))).id
    told = [(each["version"], each["matches"][0]["kind"], each["may_undo"]) for each in listed(teams, table="2")]
    assert told == [(fine, "ruling", True), (second, "total", True), (first, "total", False)]
    assert listed(teams, round=2) == []
    for version, score in ((second, 12), (fine, 15)):
        teams.do(Undo(version=version))
        assert teams.scores()["1"] == score


def test_two_directors_cannot_overwrite_each_others_match_ruling_unseen():
    teams = Teams(match("1", "2", range(1, 9)))

    def ruling(team):
        seen = shown(match_card, teams.state, match="1v2")["ruling_version"]
        return RuleOnMatch(match="1v2", ruling=MatchRuling(defaulted=(team,)), replaces=seen)

    for _ in range(2):
        one, other = ruling("1"), ruling("2")
        teams.do(one)
        assert teams.send(other).code == "stale"
    assert teams.send(replace(ruling("2"), replaces="lost")).status == "held"


def test_the_places_behind_the_arrows_follow_a_correction():
    room = Room.monrad(4, rounds=3, boards_per_round=1, opening="number")
    first = room.do(room.result(1, "1", 1)).id
    room.do(room.result(1, "2", 1, replace(FOUR_SPADES, tricks=9)))
    room.do(room.result(2, "1", 2))
    pages = Pages(room.state)
    assert pages.build()["ranking/before"]["ranks"]["ranking"]["1"] == 1
    room.do(room.result(1, "1", 1, replace(FOUR_SPADES, tricks=8), replaces=first))
    assert pages.build({"1"})["ranking/before"]["ranks"]["ranking"]["1"] == 3
