"""Teams: what the room, and the two teams, see of a match before the round is over."""

import pytest

from tests.support.room import at_table
from tests.support.teams import Teams, match
from tests.support.views import VIEWER, pages_of, shown
from topboard import Outcome, commands
from topboard.log.protocol import Stamp
from topboard.tournament.room.links import LinkHolder
from topboard.views.comparisons import comparisons
from topboard.views.matches import round_matches
from topboard.views.scorecards import scorecard
from topboard.views.travellers import board_view

PROJECTOR = Stamp(role="projector", table="screen")
# Board 1: 420 against 170 is 6 IMPs. Board 2, with North-South vulnerable: -100 against 620 is 12 the other way.
PLAYED = {("1", 1): ("4S", 10), ("2", 1): ("2S", 10), ("1", 2): ("4S", 9), ("2", 2): ("4S", 10)}


def two_matches(*later):
    return Teams([*match("1", "2", (1, 2)), *match("3", "4", (1, 2), table=3), *later], 4)


def play(room, *places):
    for table, board in places or PLAYED:
        contract, tricks = PLAYED[str(2 - int(table) % 2), board]
        room.do(room.result(1, table, board, Outcome(contract=contract, declarer="N", tricks=tricks)), at_table(table))


def sheet(room, who, entrant="1"):
    (found,) = shown(comparisons, room.indexes, who, entrant=entrant)["matches"]
    return [board.get("values") for board in found["boards"]], found["imps"]


def link(entrant):
    return LinkHolder(role="viewer", entrant=entrant)


def test_the_projector_shows_running_scores_only_if_asked_to():
    room = two_matches()
    play(room)
    for running, imps in ((False, [0, 0]), (True, [6, 12])):
        room.do(commands.ChangeReveal(reveal={"running_scores": running}))
        pages = pages_of(room.state)
        assert pages[pages["event"]["feeds"]["projector"] + "matches/1"]["matches"][0]["imps"] == imps


def test_a_match_with_a_late_play_is_neither_finished_nor_shown():
    room = two_matches()
    play(room, ("1", 1), ("2", 1), ("1", 2), ("3", 1), ("4", 1), ("3", 2), ("4", 2))
    room.enter(2, 2, Outcome(status="late_play"))

    def summaries(*who):
        return [(each["complete"], each["imps"]) for each in shown(round_matches, room.indexes, *who)["matches"]]

    assert summaries() == [(False, [6, 0]), (True, [6, 12])]
    assert summaries(PROJECTOR) == summaries(VIEWER) == [(False, [0, 0]), (True, [6, 12])]
    assert {line["table"] for line in shown(board_view, room.indexes, VIEWER, board=1)["lines"]} == {"3", "4"}
    assert "4S" not in str(shown(scorecard, room.indexes, VIEWER, entrant="1"))
    room.enter(2, 2, 620)
    assert summaries(PROJECTOR) == [(True, [6, 12])] * 2


def test_two_teams_compare_as_soon_as_both_rooms_have_finished():
    room = two_matches()
    play(room, ("1", 1), ("2", 1), ("1", 2))
    pages = room.pages.build()
    assert sheet(room, at_table("1")) == sheet(room, link("1")) == ([None, None], None)
    assert "2S" not in str(shown(scorecard, room.indexes, link("1"), entrant="1"))
    play(room, ("2", 2))
    pages |= room.pages.build(["2"])
    assert pages == pages_of(room.rebuilt())
    assert [bool(pages[f"table/{table}"]["comparison"]) for table in "123"] == [True, True, False]
    for who in (at_table("1"), at_table("2"), link("1")):
        assert sheet(room, who) == ([[6, -6], [-12, 12]], [6, 12])
    (whole,) = shown(comparisons, room.indexes, link("2"), entrant="2")["matches"]
    assert (whole["complete"], sum(whole["points"])) == (True, 20)
    for who in (VIEWER, PROJECTOR, at_table("3"), link("3")):
        assert sheet(room, who) == ([None, None], None)


def test_a_segment_is_compared_while_the_next_is_played():
    room = Teams(match("1", "2", (1,)) + match("1", "2", (2,), segment=2))
    play(room, ("1", 1), ("2", 1))
    assert sheet(room, at_table("1")) == ([[6, -6]], [6, 0])
    play(room, ("2", 2))
    assert sheet(room, at_table("1")) == sheet(room, link("1")) == ([[6, -6]], [6, 0])
    assert shown(comparisons, room.indexes, link("1"), entrant="1")["matches"][0]["points"] is None


@pytest.mark.parametrize("finished", [False, True])
def test_a_table_shows_no_sheet_while_those_who_come_next_have_its_boards_to_play(finished):
    room = two_matches(*match("1", "3", (3, 4), round=2))
    play(room)
    if finished:
        room.do(commands.FinishRound(round=1), at_table("1"))
    assert bool(pages_of(room.state)["table/1"]["comparison"]) is not finished
    pages = room.pages.build()
    play(room, ("3", 1), ("4", 1), ("3", 2), ("4", 2))
    pages |= room.pages.build("34")
    assert pages["table/1"]["comparison"]["match"] == "1v2"
