"""Reviews of small events, with figures that are worked out by hand from Laws 77 and 78."""

from dataclasses import replace

import pytest

from tests.support.hall import ANALYSIS, barometer, deal
from tests.support.room import Room, at_table
from tests.support.teams import MINUS, PLUS, Teams, match
from tests.support.views import VIEWER, shown
from topboard import commands
from topboard.errors import InputError, RefusalError
from topboard.model.result import Outcome
from topboard.views.review import review


def played(text):
    contract, *rest = text.split()
    return (
        Outcome(contract=contract, declarer=rest[0], tricks=int(rest[1]), lead=[*rest, None][2])
        if rest
        else Outcome(contract=contract)
    )


def evening(*boards, **rules):
    """Each board is a round. Its outcomes are by table, and pair 1 sits North-South at the first."""
    room = Room(2 * len(boards[0]), **rules)
    room.do(commands.PublishSeating(sittings=tuple(barometer(len(boards[0]), len(boards)))))
    for number, outcomes in enumerate(boards, 1):
        for table, outcome in enumerate(outcomes, 1):
            if outcome:
                room.do(
                    room.result(number, str(table), number, played(outcome) if isinstance(outcome, str) else outcome)
                )
    return room


def of(room, entrant="1", who=VIEWER):
    return shown(review, room.indexes, who, entrant=entrant)


def worth(percent, imps):
    return pytest.approx({"percent": percent, "imps": imps}, abs=1e-5)


def own(board):
    return {key: board[key] for key in ("percent", "imps")}


def test_ten_points_are_a_top_at_matchpoints_and_nothing_at_imps():
    room = evening(["3NT N 10", "4S N 10", "4S S 10", "4S N 10"])
    (board,), (theirs,) = of(room)["boards"], of(room, "2")["boards"]
    assert (own(board), own(theirs)) == (worth(100, 0), worth(0, 0))
    assert (board["one_more"], board["one_fewer"]) == (worth(100, 1), worth(0, -1))  # 460 and 400 against 420
    assert (theirs["one_more"], theirs["one_fewer"]) == (worth(100, 1), worth(0, -1))
    assert (board["role"], theirs["role"], theirs["score"]) == ("declaring", "defending", -430)
    difference = board["difference"]
    assert (difference["reason"], difference["gap"], difference["against"]["count"]) == ("notrump", 50, 3)
    assert (board["usual"]["outcome"]["contract"], board["usual"]["count"], board["as_usual"]) == ("4S", 3, False)
    assert (board["tricks"], board["from_tricks"], board["double_dummy"]) == (None, None, None)
    assert of(room)["disagreements"] == [0]


@pytest.mark.parametrize(
    ("ours", "theirs", "reason"),
    [
        ("4S N 11", "4S N 10", "overtrick"),
        ("4S N 8", "4S N 9", "undertrick"),
        ("5D N 11", "3NT S 10", "minor"),
        ("2D N 9", "2H N 9", "minor"),
        ("3HX N 8", "2S E 9", "two_hundred"),
        ("2S N 6", "1NT N 6", "two_hundred"),
        ("4S N 10", "2S N 10", "game_bid"),
        ("4S N 9", "3S N 9", "game_bid"),
        ("4S N 12", "6S N 12", "slam_bid"),
        ("4S N 9", "4S N 10", "made_or_down"),
        ("4SX N 10", "4S N 10", "doubled"),
        ("5DX E 8", "4S N 10", "sacrifice"),
        ("3D E 8", "2S N 8", "competing"),
        ("PASS", "1NT N 7", "passed_out"),
    ],
)
def test_the_reason_is_the_same_for_both_sides(ours, theirs, reason):
    room = evening(["PASS"] * 3, [ours, theirs, theirs])  # North-South are vulnerable on board 2
    assert [of(room, who)["boards"][1]["difference"]["reason"] for who in ("1", "4")] == [reason] * 2


def test_the_place_under_the_other_method():
    # Pair 1 wins two boards by an overtrick, and goes down in game on the third.
    room = evening(["3NT N 10", "3NT N 9", "3NT N 9"], ["2S N 9", "2S N 8", "2S N 8"], ["4S N 9", "4S N 10", "4S N 10"])
    found = of(room)
    assert found["total"] == worth(200 / 3, 1 + 1 - 10)
    # Only those who beat their game are ahead.
    assert found["at_matchpoints"] == {"rank": 2, "shared": False, "of": 6, "official": True}
    assert found["at_imps"] == {"rank": 6, "shared": False, "of": 6, "official": False}
    assert (found["best"], found["worst"], found["whole"]) == ([1, 0], [2], True)
    room.do(commands.Adjust(entrant="1", amount=-12))
    assert (of(room)["at_matchpoints"]["rank"], of(room)["total"]) == (6, found["total"])


def test_points_are_split_between_the_contract_and_the_tricks():
    room = evening(
        ["4S N 11", "4S N 10", "2S S 10"],  # with their ten tricks, 420 would have tied one and beaten one
        ["4H E 9", "4H E 10", "4H W 10"],
        [Outcome(ns_award=PLUS, ew_award=MINUS), "PASS", "PASS"],
        own_average=False,
    )
    found = of(room)
    first, second, third = found["boards"]
    assert (own(first), first["tricks"], first["from_tricks"]) == (worth(100, 4), 1, worth(25, 1))
    assert (own(second), second["tricks"], second["from_tricks"]) == (worth(100, 10), 1, worth(50, 10))
    assert (own(third), third["role"], third["one_more"]) == (worth(60, 3), None, None)
    assert found["split"] == {
        "contracts": worth(25 / 3, 3),
        "declaring": worth(25 / 3, 1),
        "defending": worth(50 / 3, 10),
        "unsplit": worth(10 / 3, 3),
    }
    north, south = room.state.entrants["1"].names
    rows = [(each["role"], each["name"], each["boards"], each["imps"]) for each in found["averages"]]
    assert rows == [
        ("declaring", "", 1, 4),
        ("declaring", north, 1, 4),
        ("defending", "", 1, 10),
        ("defending", south, 1, 10),
    ]


def test_no_player_is_named_where_only_the_declaring_side_is_recorded():
    assert [each["player"] for each in of(evening(["4S N 11", "4S N 10", "4H E 9"]))["averages"]] == [None]


def test_double_dummy_and_leads():
    room = evening(["4S N 11 SQ", "6NT N 12 HQ", "6NT N 12 SA"])
    # East holds QJT.QJT9.T97.T98. These invented figures make a spade cost a trick.
    analysis = replace(ANALYSIS, leads={"N": {"S": "ddd" + "c" * 10, "NT": "ddd" + "c" * 10}})
    room.do(commands.SetDeals(deals=(deal(1, analysis=analysis),)))
    ours, theirs = of(room), of(room, "2")
    found = {key: value for key, value in theirs["boards"][0]["double_dummy"].items() if key != "par_contracts"}
    assert found == {"par": -990, "score": -480, "tricks": 1, "lead_cost": 1}
    assert (ours["contracts"]["below_par"], theirs["contracts"]["above_par"]) == (1, 1)
    assert [(of(room, who)["costly_leads"], of(room, who)["leads_checked"]) for who in "1246"] == [
        ([], 0),
        ([0], 1),
        ([], 1),
        ([], 0),  # East does not hold the ace
    ]


def test_a_board_that_is_not_open_changes_nothing_in_a_review():
    def with_second(outcome):
        room = evening(["4S N 10", "4S N 11", "4S N 9"], [outcome, "3NT N 9", None])
        room.do(commands.SetDeals(deals=(deal(2, analysis=ANALYSIS),)))
        return room

    room = with_second("7NT N 13")
    assert of(room) == of(with_second("7NT N 0")) == of(room, who=at_table("3"))
    assert ([each["board"] for each in of(room)["boards"]], of(room)["whole"]) == ([1], False)
    assert not of(room)["at_matchpoints"]["official"]
    room.do(room.result(2, "3", 2, played("PASS")))
    assert [each["board"] for each in of(room)["boards"]] == [1, 2]
    room.do(commands.ChangeReveal(reveal={"public": {"frozen_after": 1}}))
    assert [each["board"] for each in of(room)["boards"]] == [1]
    room.do(commands.ChangeReveal(reveal={"public": {"when": "final"}}))
    with pytest.raises(RefusalError, match="kept back"):
        of(room)


def test_a_correction_shows_at_once():
    room = evening(["4S N 10", "4S N 11"])
    assert of(room)["total"] == worth(0, -1)
    room.do(room.result(1, "2", 1, played("4S N 9"), replaces=room.state.results[1, "2", 1].version))
    assert of(room)["total"] == worth(100, 10)


def test_a_team_has_no_review():
    with pytest.raises(InputError, match="comparison sheets"):
        of(Teams(match("1", "2", (1, 2))))
