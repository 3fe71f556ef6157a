"""A round robin whose boards are dealt again for each match: the same number stands for other cards."""

import pytest

from tests.support.room import Room
from tests.support.views import shown
from topboard.errors import RefusalError
from topboard.exports.kinds import EXPORTS
from topboard.exports.report import Report
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.log.protocol import Stamp
from topboard.model.result import Outcome
from topboard.movements.plan import Movement
from topboard.tournament.drawing.movement import SetMovement
from topboard.views.comparisons import comparisons
from topboard.views.team_pairs import butler_ranking
from topboard.views.travellers import board_view

VIEWER = Stamp(role="viewer")


@pytest.fixture
def room():
    room = Room(4, "teams")
    room.do(SetMovement(movement=Movement(kind="round_robin", boards_per_round=1, copies=1, redeal=True)))
    return room


def play(room, number, score, tables="1234"):
    for s in (s for s in room.sittings(number) if s.table_id in tables):
        room.do(room.result(number, s.table_id, s.boards[0], Outcome(score=score)))


def test_every_round_has_the_same_numbers_and_none_is_a_replay(room):
    assert [sorted(s.boards[0] for s in room.sittings(n)) for n in (1, 2, 3)] == [[1, 1, 2, 2]] * 3
    assert room.attention("replayed_board") == []


def test_a_match_opens_when_its_round_is_over_and_the_next_stays_secret(room):
    with pytest.raises(RefusalError, match="not open"):
        shown(board_view, room.state, VIEWER, board=1)
    play(room, 1, 420)
    first = next(s for s in room.sittings(2) if s.boards == (1,))
    play(room, 2, 980, first.table_id)
    assert [line["outcome"]["score"] for line in shown(board_view, room.state, VIEWER, board=1)["lines"]] == [420] * 2
    matches = shown(comparisons, room.state, VIEWER, entrant=first.ns[0])["matches"]
    assert [["hidden" in board for board in match["boards"]] for match in matches] == [[False], [True]]


def test_butler_compares_only_the_same_cards(room):
    for number, score in ((1, 420), (2, -1430), (3, 90)):
        play(room, number, score)
    assert {pair["imps"] for pair in shown(butler_ranking, room.state)["pairs"]} == {0}


@pytest.mark.parametrize("kind", ["pbn", "usebio"])
def test_it_comes_back_from_a_file(room, kind):
    room.play_out()
    data = EXPORTS[kind].write(Report.for_director(room.state), "en")
    assert tournament_of(read_results(data, "file")).standings().places() == room.state.standings().places()
