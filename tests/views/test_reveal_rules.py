import random
from dataclasses import replace

import pytest

from tests.support.room import FOUR_SPADES, Room, at_table
from tests.support.teams import MINUS, PLUS, Teams, match
from tests.support.views import VIEWER, conforming, pages_of, shown
from topboard.model.result import Outcome
from topboard.model.sitting import Sitting, Slot
from topboard.tournament.drawing.knockout import StartKnockout
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.event.settings import MakeFinal
from topboard.tournament.matches.commands import SubmitMatchTotal
from topboard.tournament.room.tables import FinishRound
from topboard.tournament.seating.publishing import PublishSeating
from topboard.views.entrant import entrant_summary
from topboard.views.indexes import Indexes
from topboard.views.names import find_entrants
from topboard.views.policy import Audience, director_may_see, prefixes, public_may_see, table_may_see
from topboard.views.ranking import RankingPage, ranking_page
from topboard.views.travellers import board_view

MITCHELL = [
    Sitting(round=r + 1, table=t + 1, ns=(str(t + 1),), ew=(str((t - r) % 3 + 4),), boards=(2 * b + 1, 2 * b + 2))
    for r in range(3)
    for t in range(3)
    for b in [(t + r) % 3]
]
STATUSES = ["played"] * 12 + ["late_play", "skipped", "deleted", "not_played"]


def mitchell(**reveal):
    room = Teams(MITCHELL, 6, "pairs")
    room.do(ChangeReveal(reveal=reveal))
    return room


def allowed(state, when="live", frozen_after=None):
    """The results that a rule lets through, worked out from nothing."""
    status = {slot: result.outcome.status for slot, result in state.results.items()}
    due = [slot for sitting in MITCHELL for slot in sitting.slots]
    owed_boards = {slot.board for slot in due if status.get(slot) not in ("played", "not_played")}
    first_owed = min((slot.round for slot in due if status.get(slot, "deleted") == "deleted"), default=99)
    return [
        result
        for result in state.entered()
        if result.round <= (frozen_after or 99)
        and (when != "completed_boards" or result.board not in owed_boards)
        and (when != "completed_rounds" or result.round < first_owed)
    ]


@pytest.mark.parametrize("frozen_after", [None, 2])
@pytest.mark.parametrize("when", ["live", "completed_boards", "completed_rounds"])
def test_a_restricted_ranking_equals_a_recount_of_what_it_may_count(when, frozen_after):
    room, rng = mitchell(public={"when": when, "frozen_after": frozen_after}), random.Random(1)
    slots = [slot for sitting in MITCHELL for slot in sitting.slots]
    feed, pages, seen = Audience(room.indexes, VIEWER).feed, room.pages.build(), set()
    for slot in slots + rng.choices(slots, k=150):
        status = rng.choice(STATUSES)
        outcome = Outcome(status=status, score=rng.randrange(-5, 5) * 50 if status == "played" else None)
        room.enter(slot.table, slot.board, outcome, slot.round)
        pages |= room.pages.build([slot.table])
        recount = room.state.scorer_for({r.slot: r for r in allowed(room.state, when, frozen_after)}).standings()
        assert pages["ranking/1"] == conforming(RankingPage, ranking_page(recount, 1, final=False))
        seen.add(tuple(recount.ids()))
    assert len(seen) > 5
    assert Audience(room.indexes, VIEWER).feed is feed  # it was never made anew


def test_audiences_under_one_rule_share_their_pages():
    room = mitchell()
    assert set(prefixes(room.state).values()) == {""}
    assert [name for name in pages_of(room.state) if name.endswith("ranking/1")] == ["ranking/1"]
    room.do(ChangeReveal(reveal={"public": {"when": "final"}, "tables": {"when": "final"}}))
    assert prefixes(room.state) == {"viewer": "", "table": "", "projector": "projector/", "director": "projector/"}
    assert pages_of(room.state)["ranking/1"]["rows"] == []
    room.do(MakeFinal(force=True))
    assert set(prefixes(room.state).values()) == {""}
    assert len(pages_of(room.state)["ranking/1"]["rows"]) == 6


def test_a_late_play_keeps_its_board_closed():
    room = mitchell()
    room.enter(1, 1, 100)
    room.enter(3, 1, 100, round=2)
    for outcome, is_open in ((Outcome(status="late_play"), False), (50, True), (Outcome(status="deleted"), False)):
        room.enter(2, 1, outcome, round=3)
        assert public_may_see(room.indexes, (1, 1)) == public_may_see(Indexes(room.rebuilt()), (1, 1)) == is_open
    assert not public_may_see(room.indexes, (1, 7))  # which nobody is due to play yet


@pytest.mark.parametrize(
    ("travellers", "after_one", "after_both"),
    [("at_once", True, True), ("round_end", False, True), ("never", False, False)],
)
def test_when_a_table_sees_its_travellers(travellers, after_one, after_both):
    room, first = mitchell(travellers=travellers), Slot(1, "1", 1)
    room.do(room.result(*first), at_table("1"))
    assert (table_may_see(room.indexes, first), table_may_see(room.indexes, Slot(1, "1", 2))) == (after_one, False)
    room.do(room.result(1, "1", 2), at_table("1"))
    assert table_may_see(room.indexes, first) == after_both
    room.do(FinishRound(round=1), at_table("1"))
    assert not table_may_see(room.indexes, first)


def test_a_round_that_nobody_finishes_closes_when_its_players_play_elsewhere():
    room = mitchell()
    room.do(room.result(1, "1", 1), at_table("1"))  # pair 6 comes here next, and meets board 1 in round 3
    pages = room.pages.build()

    def is_open_after(outcome):
        room.enter(2, 5, outcome, round=2)  # where pair 4 goes
        pages.update(room.pages.build(["2"]))
        assert pages == pages_of(room.rebuilt())
        first = pages["table/1"]["sittings"][0]
        (answer,) = {
            "outcome" in first["boards"][0],
            not first["finished"],
            table_may_see(room.indexes, Slot(1, "1", 1)),
        }
        return answer

    assert is_open_after(Outcome(ns_award=PLUS, ew_award=MINUS))
    assert not is_open_after(100)
    assert is_open_after(Outcome(status="deleted"))


def test_a_team_has_not_left_a_table_while_only_its_other_pair_plays_on():
    first = match("1", "2", (1, 2)) + match("3", "4", (1, 2), table=3)
    room = Teams(first + match("1", "3", (3, 4), round=2, table=2) + match("2", "4", (3, 4), round=2, table=4), 4)
    room.do(ChangeReveal(reveal={"running_scores": True}))
    room.do(room.result(1, "1", 1), at_table("1"))
    for at, still_there in ((2, True), (3, False)):
        room.enter(at, 3, 100, round=2)
        assert table_may_see(room.indexes, Slot(1, "1", 1)) == still_there


def test_a_playing_director_sees_a_board_after_playing_it():
    room = mitchell(playing_director="1")
    room.enter(2, 3, 100)
    assert not director_may_see(room.state, 1, 3)
    room.enter(1, 3, 100, round=2)
    assert director_may_see(room.state, 1, 3)


def test_a_match_total_waits_for_its_round_unless_running_scores_are_on():
    room = Teams(match("1", "2", range(1, 9)) + match("3", "4", range(1, 9), table=3), 4)

    def public_imps():
        return pages_of(room.state)["matches/1"]["matches"][0]["imps"]

    room.total("1v2", 30, 10)
    assert public_imps() == [0, 0]
    room.do(ChangeReveal(reveal={"running_scores": True}))
    assert public_imps() == [30, 10]
    room.do(ChangeReveal(reveal={"running_scores": False}))
    assert public_imps() == [0, 0]
    room.total("3v4", 5, 5)
    assert public_imps() == [30, 10]


def test_a_bracket_names_no_winner_that_the_ranking_keeps_back():
    room = Room(2, "teams")
    room.do(StartKnockout(seeds=("1", "2"), boards_per_segment=2))
    room.do(ChangeReveal(reveal={"public": {"when": "final"}}))
    room.do(SubmitMatchTotal(match="K1.1", home="1", away="2", home_imps=3, away_imps=10))
    pages = pages_of(room.state)
    assert (pages["bracket"]["winner"], pages["projector/bracket"]["winner"]) == (None, "2")


def test_a_phone_is_sent_little_of_a_large_field():
    room = Room(240)
    sittings = [Sitting(round=1, table=t, ns=(str(t),), ew=(str(t + 120),), boards=(1,)) for t in range(1, 121)]
    room.do(PublishSeating(sittings=tuple(sittings)))
    for t in range(1, 121):
        room.do(room.result(1, str(t), 1, replace(FOUR_SPADES, tricks=10 + t % 2)))
    lines = shown(board_view, room.state, VIEWER, board=1, entrant="8")["lines"]
    assert [(line["outcome"]["score"], line["count"], list(line["ns"])) for line in lines] == [
        (450, 60, []),
        (420, 59, []),
        (420, 1, ["8"]),
    ]
    own = shown(entrant_summary, room.state, VIEWER, entrant="8")
    assert (own["place"]["rank"], own["of"], own["page"], list(own["names"])) == (121, 240, 3, ["8"])
    found = shown(find_entrants, room.state, VIEWER, find="KLOVER")["entrants"]
    assert found
    assert all("Kløver" in " ".join(each["names"]) for each in found)
