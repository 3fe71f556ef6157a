"""What is taken out of an explanation, a match and an export for those who may not know it."""

import pytest

from tests.support.room import Room, at_table
from tests.support.teams import Teams, match
from tests.support.views import DIRECTOR, VIEWER, shown
from topboard import Deal, MatchRuling, Movement, Outcome, RefusalError
from topboard.commands import Adjust, ChangeReveal, MakeFinal, RuleOnMatch, SetDeals, SetMovement
from topboard.exports.html import write_html
from topboard.exports.kinds import EXPORTS, export
from topboard.exports.report import Report
from topboard.views.explanations import explanation
from topboard.views.matches import match_card
from topboard.views.policy import Audience

HANDS = {"N": "AKQJT98765432...", "E": ".AKQJT98765432..", "S": "..AKQJT98765432.", "W": "...AKQJT98765432"}
GRAND_SLAM = Outcome(contract="7SXX", declarer="N", tricks=13)  # 2,240 when not vulnerable (Law 77)
SECRETS = ("2240", "98765432", "claimed the grand slam")


@pytest.fixture
def mitchell():
    """One table of three has played board 1."""
    room = Room(6)
    room.do(SetMovement(movement=Movement(kind="mitchell", boards_per_round=1)))
    room.do(SetDeals(deals=(Deal(board=1, hands=HANDS),)))
    room.do(room.result(1, "1", 1, GRAND_SLAM), at_table("1"))
    room.do(Adjust(entrant="1", amount=-1, reason=SECRETS[2]))
    return room


def told(room, who):
    """As the static site has it, which does not wait until the results are final."""
    page = write_html(Report(Audience(room.indexes, who)), "en").decode()
    return [secret for secret in SECRETS if secret in page]


def test_a_web_page_holds_what_its_audience_may_know(mitchell):
    assert told(mitchell, VIEWER) == told(mitchell, at_table("2")) == []
    assert told(mitchell, DIRECTOR) == [SECRETS[0], SECRETS[2]]  # no file holds a deal that is still to be played
    mitchell.play_out()
    assert told(mitchell, VIEWER) == list(SECRETS[:2])
    mitchell.do(ChangeReveal(reveal={"boards": "final"}))
    assert told(mitchell, VIEWER) == []
    mitchell.do(MakeFinal())
    assert told(mitchell, VIEWER) == list(SECRETS)


@pytest.mark.parametrize("format", EXPORTS)
def test_until_it_is_final_a_file_is_the_directors(mitchell, format):
    with pytest.raises(RefusalError, match="Only the director" if format == "json" else "once they are final"):
        shown(export, mitchell.state, VIEWER, format=format)


def test_a_hidden_ranking_is_not_exported(mitchell):
    mitchell.do(ChangeReveal(reveal={"public": {"when": "final"}}))
    with pytest.raises(RefusalError, match="kept back"):
        told(mitchell, VIEWER)


def test_a_board_that_is_not_open_keeps_only_its_seat(mitchell):
    public, whole = (shown(explanation, mitchell.indexes, who, entrant="1") for who in (VIEWER, DIRECTOR))
    seat = {"session": 1, "round": 1, "table": "1", "board": 1, "direction": "NS", "partner": None}
    assert public["boards"] == [{**seat, "opponents": whole["boards"][0]["opponents"], "hidden": True}]
    assert whole["boards"][0]["outcome"]["score"] == 2240
    assert [each["adjustments"][0]["reason"] for each in (public, whole)] == ["", SECRETS[2]]


def test_a_match_keeps_back_its_open_boards_and_the_reason_for_a_ruling():
    room = Teams(match("1", "2", (1, 2)), 2)
    room.do(ChangeReveal(reveal={"running_scores": True}))
    room.do(RuleOnMatch(match="1v2", ruling=MatchRuling(fines={"1": 3}, reason=SECRETS[2])))
    for table, board, score in ((1, 1, 420), (2, 1, 170), (1, 2, 2240)):
        room.enter(table, board, score)
    card = shown(match_card, room.indexes, VIEWER, match="1v2")
    assert card["boards"][0]["values"] == [6, -6]  # 250 points (Law 78B)
    assert card["boards"][1] == {"board": 2, "session": 1, "segment": 1, "hidden": True}
    assert (card["ruling"]["fines"], card["ruling"]["reason"], "total_versions" in card) == ({"1": 3}, "", False)
    assert shown(explanation, room.indexes, VIEWER, entrant="1")["matches"][0]["boards"] == card["boards"]
