from dataclasses import replace

import pytest

from tests.support.hall import barometer
from tests.support.room import Room
from tests.support.teams import Teams, match
from tests.support.views import pages_of, shown
from topboard import Outcome, Prizes
from topboard.commands import (
    ChangeReveal,
    Describe,
    MakeFinal,
    PublishSeating,
    RevealPrizes,
    SetEntrants,
    SetPrizes,
    Undo,
)
from topboard.views.history import latest_changes
from topboard.views.prizes import prize_list

CASH = Prizes(values=(100, 60, 40))
JUNIORS = Prizes(list="category/JUNIORS", values=(50,))
CUP = Prizes(values=(0,), description="The Cup", indivisible=True, in_addition=True)


def evening(*scores, prizes=(CASH, JUNIORS)):
    """One board at four tables, with the odd pairs North-South. Pairs 3 and 4 are juniors, and 9 never plays."""
    room = Room(9)
    change(room, "349", categories=("Juniors",))
    room.do(PublishSeating(sittings=tuple(barometer(4, 1))))
    for table, score in enumerate(scores, 1):
        room.do(room.result(1, str(table), 1, Outcome(score=score)))
    room.do(SetPrizes(id="listed", prizes=prizes))
    return room


def change(room, ids, **fields):
    room.do(SetEntrants(entrants=tuple(replace(room.state.entrants[who], **fields) for who in ids)))


def told(awards):
    return [each["not_awarded"] or ("".join(row["id"] for row in each["winners"]), each["each"]) for each in awards]


def winners(room):
    answer = shown(prize_list, room.indexes)
    assert answer == shown(prize_list, room.rebuilt())
    return told(answer["awards"])


def test_a_junior_takes_the_better_prize_and_the_other_passes_down():
    room = evening(400, 300, 200, 100)  # 1 and 8 have tops, and 3 and 6 come next
    assert winners(room) == [("18", 80), ("6", 40), ("3", 50)]


def test_each_direction_has_the_prizes_unless_one_is_named():
    room = evening(400, 300, 200, 100, prizes=(Prizes(values=(30,)), Prizes(field="EW", values=(20,))))
    assert winners(room) == [("18", 15), "no_field"]
    change(room, "1357", field="NS")
    change(room, "24689", field="EW")
    assert winners(room) == [("1", 30), ("8", 30), ("6", 20)]
    for who in room.state.entrants:
        change(room, who, field=who)
    assert winners(room) == ["many_fields", "no_field"]


def test_what_is_not_awarded_says_why_and_is_counted():
    prizes = (
        Prizes(values=(100,)),
        replace(JUNIORS, values=(9, 8, 7)),
        replace(JUNIORS, values=(5,), minimum_entry=3, in_addition=True),
        Prizes(list="session/2", values=(20,)),
    )
    room = evening(400, 400, 400, 100, prizes=prizes)
    change(room, "8", ranked=False)
    assert winners(room) == [("135", 36.33), "too_few", ("4", 8), "nobody_left", "no_list"]
    answer = shown(prize_list, room.indexes)
    assert (answer["paid"], answer["left_over"]) == (116.99, 32.01)


def test_cash_is_shared_on_score_while_the_cup_follows_the_tie_break():
    rounds = match("1", "2", (1,)) + match("3", "4", (1,), table=3)
    rounds += match("1", "3", (2,), round=2) + match("2", "4", (2,), round=2, table=3)
    room = Teams(rounds, 4, tiebreaks=[{"name": "direct_encounter"}])
    for label, imps in {"1v2": (0, 5), "3v4": (0, 0), "1v3": (5, 0), "2v4": (0, 5)}.items():
        room.total(label, *imps)
    room.do(SetPrizes(prizes=(CASH, replace(CUP, values=(0, 0)))))
    assert winners(room) == [("4", 100), ("4", 0), ("21", 50), ("2", 0)]


def test_the_lot_stands_when_the_list_is_saved_again():
    room = evening(100, 100, 100, 100, prizes=(CUP,))
    first = shown(prize_list, room.indexes)["awards"]
    assert first[0]["by_lot"]
    for number in range(8):
        room.do(SetPrizes(id=str(number), prizes=(CUP,)))
        room.do(Describe(name=str(number)))
        assert shown(prize_list, room.rebuilt())["awards"] == first


def test_the_director_is_told_no_more_than_the_directors_ranking_tells():
    room = evening(400, 300, 200)
    assert winners(room)[0] == ("16", 80)
    room.do(ChangeReveal(reveal={"director": {"when": "completed_rounds"}}))
    assert set(winners(room)) == {"nobody_left"}
    room.do(ChangeReveal(reveal={"director": {"when": "final"}}))
    answer = shown(prize_list, room.indexes)
    assert (len(answer["prizes"]), answer["awards"]) == (2, None)


def test_the_list_is_changed_and_undone_when_final():
    room = evening(400, 300, 200, 100)
    room.do(MakeFinal())
    room.do(SetPrizes(id="cup", prizes=(CUP,)))
    (entry,) = shown(latest_changes, room.indexes, count=1)["changes"]
    assert (entry["others"][0]["kind"], entry["may_undo"]) == ("prizes", True)
    room.do(Undo(version="cup"))
    assert room.state.prizes == (CASH, JUNIORS)


@pytest.mark.parametrize(
    ("prizes", "words"),
    [
        ([Prizes(values=(1, 500))], "500 cannot come after 1"),
        ([Prizes(values=(1.005,))], "1.005 has more"),
        ([Prizes(values=(10, 0))], "above 0"),
        ([replace(CUP, description=" ")], "need a description"),
        ([Prizes(values=(1,) * 101)] * 2, "at most 200 prizes"),
    ],
)
def test_a_senseless_list_is_refused(prizes, words):
    assert words in Room().send(SetPrizes(prizes=tuple(prizes))).reason


def test_the_ceremony_tells_one_prize_at_a_time_from_the_last():
    room = evening(400, 300, 200, 100, prizes=(Prizes(list="handicap", values=(5,)), JUNIORS, CASH))
    room.do(ChangeReveal(reveal={who: {"when": "final"} for who in ("public", "projector", "director")}))
    pages = room.pages.build()

    def move(step):
        room.do(RevealPrizes(step=step, was=room.state.ceremony))
        pages.update(room.pages.build([]))
        assert pages == pages_of(room.rebuilt())
        return told(pages["ceremony"]["awards"])

    assert move(0) == []
    assert move(pages["director/ceremony"]["next"]) == [("3", 50)]
    assert move(pages["director/ceremony"]["next"]) == [("6", 40), ("3", 50)]
    assert move(pages["director/ceremony"]["back"]) == [("3", 50)]
    move(pages["director/ceremony"]["next"])
    assert move(pages["director/ceremony"]["next"])[0] == ("18", 80)
    assert (pages["director/ceremony"]["next"], pages["ranking/1"]["rows"]) == (None, [])
    assert (move(None), pages["ceremony"]["running"]) == ([], False)
    assert "ceremony" not in room.pages.build([])


def test_nothing_brings_a_prize_forward():
    room = evening(400, 300, 200, 100, prizes=(CASH,))
    room.do(RevealPrizes(step=0))
    room.do(RevealPrizes(step=1, was=0))
    room.do(RevealPrizes(step=1, was=0))
    assert told(room.pages.build()["ceremony"]["awards"]) == [("36", 20)]
    assert room.send(RevealPrizes(step=0)).code == "ceremony_moved"
    assert room.send(SetPrizes(prizes=(CUP,))).code == "ceremony_running"
    assert room.send(Undo(version="listed")).code == "ceremony_running"
    for result in room.state.entered():  # now the third prize is part of a tie for the first
        room.do(room.result(*result.slot, Outcome(score=100), replaces=result.version))
    assert room.pages.build([])["ceremony"]["awards"] == []
    assert Room().send(RevealPrizes(step=0)).code == "no_prizes"


def test_prizes_wait_while_hundreds_are_level():
    room = Room(202)
    room.do(PublishSeating(sittings=tuple(barometer(101, 1))))
    for table in range(1, 102):
        room.do(room.result(1, str(table), 1))
    room.do(SetPrizes(prizes=(CASH,)))
    assert winners(room) == ["large_tie"] * 3
