from dataclasses import replace
from typing import get_args

import pytest

from tests.support.boards import event
from tests.support.room import Room
from tests.support.views import pages_of, shown
from topboard.errors import InputError
from topboard.exports.kinds import EXPORTS
from topboard.exports.report import Report
from topboard.formats.entries.lists import read_entries
from topboard.model.entrant import Entrant
from topboard.model.result import Outcome
from topboard.model.sitting import Sitting
from topboard.movements.checker import FaultKind
from topboard.tournament.event.settings import ChangeRules
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.seating.publishing import PublishSeating
from topboard.views.explanations import explanation
from topboard.views.indexes.lists import Lists
from topboard.views.qualifying import carry_overs


def change(room, **fields):
    """Each field is a dict by entrant."""
    entrants = [
        replace(entrant, **{name: values[who] for name, values in fields.items() if who in values})
        for who, entrant in room.state.entrants.items()
    ]
    room.do(SetEntrants(entrants=tuple(entrants)))


def listed(room, name):
    state = room.state
    return Lists(state).standings(name, state.scorer, state.standings()).places()


def test_two_winners():
    room = event([420, 170, 140])
    change(room, field={str(n): "NS" if n % 2 else "EW" for n in range(1, 7)})
    assert [(p.field, p.rank, p.id) for p in room.places().values()] == [
        (field, rank, who) for field, ids in (("NS", "135"), ("EW", "642")) for rank, who in enumerate(ids, start=1)
    ]


def test_sections_across_the_field_and_apart():
    board, sections = [450, 420, 170, 140, 110], "AABBB"
    across, apart = event(board, sections=sections), event(board, sections=sections)
    apart.do(ChangeRules(rules={"sections": "apart"}))
    assert [across.places()[who].percent for who in "13579"] == [100, 75, 50, 25, 0]
    assert [apart.places()[who].score for who in "13579"] == [4, 0, 4, 2, 0]
    assert [(p.rank, p.id) for p in listed(across, "section/A")] == [(1, "1"), (2, "3"), (3, "4"), (4, "2")]
    change(apart, field={str(n): "AB"[n > 4] for n in range(1, 11)})
    assert [apart.places()[who].score for who in "13579"] == [2, 0, 4, 2, 0]  # each list on its own top


def test_sessions_with_different_tops_count_board_for_board():
    room = event([420, 100, 100, 100, 100], [50, 100], sessions=[1, 2])
    room.do(Adjust(entrant="2", amount=-1, round=2))
    assert (room.places()["1"].percent, room.places()["1"].score) == (50, 8)
    assert [(p.id, p.score) for p in listed(room, "session/2")] == [("3", 2), ("2", 1), ("1", 0), ("4", 0)]
    assert listed(room, "session/1")[-1].score == 0  # the fine belongs to the second session


def carry(first, final, **params):
    rows = shown(carry_overs, first.state, **{"percent": 50, **params})["entrants"]
    change(final, **{name: {row["id"]: row[name] for row in rows} for name in rows[0] if name != "id"})


def test_a_carry_over_is_the_fraction_times_the_boards_times_the_top_in_the_final():
    final = event([420] * 12)
    change(final, carry_over_percent={"1": 60}, carry_over_boards={"1": 48 / 2})
    assert final.places()["1"].score == pytest.approx(11 + 316.8)
    assert b">316.8<" in EXPORTS["html"].write(Report.for_director(final.state), "en")
    relisted = read_entries(
        "No,Names,Carry-over\n1,Al - Bo,300", "pairs", "list", present=[Entrant(id="1", carry_over_percent=60)]
    )
    assert [(each.carry_over, each.carry_over_percent) for each in relisted.entrants] == [(300, None)]


@pytest.mark.parametrize(("scale", "scores"), [("2/1/0", [2, 3]), ("1/0.5/0", [1, 1.5]), ("zero_based", [0, 1])])
def test_a_carry_over_follows_the_scale_and_the_top_of_the_final(scale, scores):
    final = event([170, 420])
    carry(event([420, 170, 140], [420, 170, 140]), final)
    assert not final.do(ChangeRules(rules={"matchpoint_scale": scale})).code
    assert [(final.places()[who].score, final.places()[who].percent) for who in "13"] == [
        *zip(scores, (50, 75), strict=True)
    ]


def test_undivided_cross_imps_are_carried_by_the_comparison_and_a_new_scale_is_pointed_out():
    rules = {"method": "cross_imps", "cross_imp_divisor": "none"}
    final = event([420, 420], **rules)
    carry(event([420, 170, 170, 170], **rules), final, tables=2)
    assert final.places()["1"].score == 6 / 2
    assert final.do(ChangeRules(rules={"method": "butler"})).code == "scale_changed"


def list_pages(room):
    return {name for name in pages_of(room.state) if name.startswith("lists/")}


def test_categories_are_ranked_within_the_event():
    room = event([420, 170, 140])
    assert list_pages(room) == set()
    change(room, categories={"2": ("junior",), "3": ("junior", "senior"), "4": ("junior",)})
    assert [(p.id, p.rank, p.shared, p.percent) for p in listed(room, "category/junior")] == [
        ("3", 1, True, 50),
        ("4", 1, True, 50),
        ("2", 3, False, 0),
    ]
    assert list_pages(room) == {"lists/category/junior/1", "lists/category/senior/1"}
    with pytest.raises(InputError, match="choose from category/junior, category/senior"):
        listed(room, "handicap")


@pytest.mark.parametrize(("method", "best"), [("matchpoints", ("3", 4.4, 110)), ("butler", ("3", 60, None))])
def test_handicaps_make_a_second_list(method, best):
    room = event([420, 170, 140], method=method)
    change(room, handicap={"3": 60})
    first = listed(room, "handicap")[0]
    assert (first.id, first.score, first.percent) == best
    card = shown(explanation, room.state, entrant="3")
    assert (card["place"]["rank"], card["lists"]["handicap"]["rank"]) == (3, 1)


def test_a_scorer_of_some_results_betrays_no_others():
    state = event([420, 170], [980, 990]).state
    scorer = state.scorer_for({result.slot: result for result in state.entered() if result.board == 1})
    assert [row["board"] for row in scorer.explain("1")["boards"]] == [1]
    assert scorer.traveller(1, 2) == []
    assert [line.ew_percent for line in scorer.traveller(1, 1)] == [0, 100]


def test_matches_follow_the_rest_of_the_field():
    room = event([420, 170, None], method="cross_imps")
    assert [(m.home, m.home_points, m.away_points) for m in room.state.scorer.matches()] == [("1", 6, -6), ("3", -6, 6)]
    room.do(room.result(1, "3", 1, Outcome(score=420)))
    assert [(m.home_points, m.complete) for m in room.state.scorer.matches()] == [(3, True), (-6, True), (3, True)]


def test_a_sit_out_is_a_bye_and_stands_on_the_scorecard():
    room = Room.monrad(7, "nordic")
    room.play_round(1)
    (bye,) = [match for match in room.state.scorer.matches() if match.away is None]
    rows = room.state.scorer.explain(bye.home)["boards"]
    assert (bye.home_points, [(row["percent"], row["award"]["grade"]) for row in rows]) == (
        50,
        [(50, "own_average")] * 2,
    )


def test_teams_have_the_same_lists():
    room = Room(4, "teams")
    seats = [("1", "2", "a"), ("2", "1", "a"), ("3", "4", "b"), ("4", "3", "b")]
    sittings = tuple(
        Sitting(round=n, session=n, table=table, ns=(ns,), ew=(ew,), boards=(1, 2, 3, 4), match=f"{match}{n}")
        for n in (1, 2)
        for table, (ns, ew, match) in enumerate(seats, start=1)
    )
    room.do(PublishSeating(sittings=sittings, allow=get_args(FaultKind)))
    for sitting in sittings:  # team 1 wins the first session's match 20-0, and all else is drawn
        for slot in sitting.slots:
            room.do(room.result(*slot, Outcome(score=1430 if slot[:2] == (1, "1") else 0)))
    change(room, categories={"2": ("junior",), "3": ("junior",)}, handicap={"2": 25})
    assert [(p.id, p.rank, p.score) for p in listed(room, "category/junior")] == [("3", 1, 20), ("2", 2, 10)]
    assert [(p.id, p.score) for p in listed(room, "handicap")][:2] == [("2", 35), ("1", 30)]
    assert [(p.rank, p.score) for p in listed(room, "session/2")] == [(1, 10)] * 4
