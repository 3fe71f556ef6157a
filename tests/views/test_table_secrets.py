"""What a table can learn by entering results that it has not played."""

import random
from contextlib import suppress

import pytest

from tests.support.hall import deal
from tests.support.room import FOUR_SPADES, Room, at_table
from tests.support.teams import Teams, match
from tests.support.views import VIEWER, pages_of, shown
from topboard import Movement, Outcome, Player, commands
from topboard.errors import RefusalError
from topboard.model.sitting import Slot
from topboard.views.history import latest_changes
from topboard.views.travellers import board_view

ONE = at_table("1")
PASSED_OUT, DELETED = Outcome(contract="PASS"), Outcome(status="deleted")


def mitchell(tables=3, boards=2, **reveal):
    room = Room(2 * tables)
    room.do(commands.SetMovement(movement=Movement(kind="mitchell", boards_per_round=boards)))
    room.do(commands.SetDeals(deals=tuple(deal(board) for board in range(1, tables * boards + 1))))
    room.do(commands.ChangeReveal(reveal=reveal))
    return room


def send(room, slot, outcome):
    old = room.state.results.get(Slot(*slot))
    return room.send(room.result(*slot, outcome, replaces=old and old.version), at_table(slot[1]))


def read(room, who=ONE):
    """The boards whose travellers can be read, and those whose hands can."""
    answers = []
    for board in sorted({slot.board for sitting in room.state.seating.sittings() for slot in sitting.slots}):
        with suppress(RefusalError):
            answers.append(shown(board_view, room.indexes, who, board=board))
    return [each["board"] for each in answers], [each["board"] for each in answers if each["deal"]]


def own_slots(room):
    return [slot for sitting in room.state.seating.sittings() for slot in sitting.slots if slot.table == "1"]


def test_the_hands_wait_until_the_tables_round_is_all_entered():
    room = mitchell()
    send(room, (1, "1", 1), PASSED_OUT)
    assert read(room) == ([1], [])
    send(room, (1, "1", 2), FOUR_SPADES)
    assert read(room) == ([1, 2], [1, 2])


@pytest.mark.parametrize(("hands", "seen"), [("at_once", [[1], [1, 2]]), ("never", [[], []])])
def test_the_director_may_choose_otherwise(hands, seen):
    room = mitchell(hands=hands)
    assert [send(room, (1, "1", board), FOUR_SPADES) and read(room)[1] for board in (1, 2)] == seen


@pytest.mark.parametrize("finishing", [False, True])
def test_a_table_that_runs_ahead_alone_reads_only_its_first_round(finishing):
    room, seen = mitchell(9, 3), set()
    for slot in own_slots(room):
        if finishing and slot.round > 1:
            room.do(commands.FinishRound(round=slot.round - 1), ONE)
        send(room, slot, PASSED_OUT)
        seen.update(read(room)[0])
    assert seen == {1, 2, 3}


def test_nothing_opens_beyond_a_round_that_is_unfinished_until_the_room_has_left_it_behind():
    room = mitchell(5)
    room.play_round(1, but="1")
    send(room, (2, "1", 3), FOUR_SPADES)
    pages = room.pages.build()
    assert read(room) == ([], [])
    room.play_round(2, but="1")
    pages |= room.pages.build("2345")
    assert read(room) == ([3], [])
    assert pages == pages_of(room.rebuilt())


def test_a_deleted_entry_for_a_later_round_does_not_close_the_present_one():
    room = mitchell()
    for slot, outcome in (((1, "1", 1), PASSED_OUT), ((3, "1", 5), FOUR_SPADES), ((3, "1", 5), DELETED)):
        send(room, slot, outcome)
    assert [sitting["finished"] for sitting in pages_of(room.state)["table/1"]["sittings"]] == [False] * 3
    assert (read(room)[0], room.attention("left_out")) == ([1], [])
    assert send(room, (1, "1", 1), FOUR_SPADES).status == "accepted"


@pytest.mark.parametrize("then", [DELETED, FOUR_SPADES, Outcome(status="late_play")])
def test_a_result_changed_after_its_traveller_is_listed(then):
    room = mitchell()
    send(room, (1, "1", 1), PASSED_OUT)
    send(room, (1, "1", 1), then)
    (item,) = room.attention("changed_after_seeing")
    assert (item["details"]["before"]["contract"], item["details"]["after"]["status"]) == ("PASS", then.status)
    room.do(commands.Dismiss(items=(item["id"],)))
    assert room.attention("changed_after_seeing") == []


def test_a_correction_that_nothing_could_have_prompted_is_not_listed():
    for room in (mitchell(travellers="round_end"), Teams(match("1", "2", (1,)))):
        send(room, (1, "1", 1), PASSED_OUT)
        send(room, (1, "1", 1), FOUR_SPADES)
        assert room.attention() == []


def random_event(rng):
    reveal = {name: rng.choice(["at_once", "round_end", "never"]) for name in ("travellers", "hands")}
    reveal = rng.choice([{}, reveal])
    if rng.random() < 0.6:
        return mitchell(**reveal)
    room = Room(4, "teams")
    room.do(commands.SetMovement(movement=Movement(kind="round_robin", boards_per_round=2)))
    room.do(commands.SetDeals(deals=tuple(deal(board) for board in range(1, 7))))
    room.do(commands.ChangeReveal(reveal={**reveal, "running_scores": rng.random() < 0.5}))
    return room


def test_no_commands_of_a_table_read_an_unplayed_deal_without_an_item_for_the_director():
    """Whatever table 1 has read, as itself or as the public, it read on a result that still stands, or is listed.

    The other tables play on in good order meanwhile.
    """
    reads = listed = 0
    for seed in range(60):
        rng = random.Random(seed)
        room, read_on = random_event(rng), {}
        own = own_slots(room)
        others = sorted({slot for sitting in room.state.seating.sittings() for slot in sitting.slots} - set(own))
        for _ in range(40):
            near = [slot for slot in own if slot.round <= (others[0].round if others else 99)][-4:]
            slot, luck = rng.choice(rng.choice([own, near, near])), rng.random()
            if luck < 0.35 and others:
                send(room, others.pop(0), FOUR_SPADES)
            elif luck < 0.4:
                room.send(commands.FinishRound(round=slot.round), ONE)
            else:
                putting_off = Outcome(status=rng.choice(["late_play", "skipped", "deleted"]))
                send(room, slot, rng.choice([PASSED_OUT, PASSED_OUT, FOUR_SPADES, putting_off]))
            for board in {*read(room)[0], *read(room, VIEWER)[0]}:
                (result,) = (room.state.results.get(each) for each in own if each.board == board)
                assert (result and result.outcome.status) == "played", (seed, board)
                read_on.setdefault(result.slot, result.outcome)
        items = {Slot(*map(item["details"].get, Slot._fields)) for item in room.attention("changed_after_seeing")}
        changed = {slot for slot, outcome in read_on.items() if room.state.results[slot].outcome != outcome}
        assert changed <= items, seed
        reads, listed = reads + len(read_on), listed + len(changed)
    assert reads > 100
    assert listed > 30


def test_a_table_names_only_those_who_sit_or_have_sat_there_and_the_history_has_it():
    room = mitchell(9, 1)
    first, second, last = (room.sittings(number)[0].ew[0] for number in (1, 2, 9))

    def name(who):
        return room.send(commands.GiveNames(entrant=who, players=(Player(name="Ann Ace"),)), ONE).code

    before = room.state.entrants[first].players
    assert [name(who) for who in (first, second, last)] == ["", "not_seated_here", "not_seated_here"]
    (change,) = shown(latest_changes, room.rebuilt(), count=1)["changes"]
    (naming,) = change["others"]
    assert (change["table"], naming["about"], naming["after"]["players"][0]["name"]) == ("1", first, "Ann Ace")
    assert [player["name"] for player in naming["before"]["players"]] == [player.name for player in before]
    room.play_round(1, but="1")  # which scores on paper
    assert [name(who) for who in (first, second, last)] == ["", "", "not_seated_here"]


def test_a_table_lines_up_no_team_that_has_yet_to_come():
    room = Teams(match("1", "2", (1,)) + match("1", "3", (2,), round=2), 3)
    assert room.send(commands.SetLineUp(round=2, table="1", team="3", players=(1, 2)), ONE).code == "not_seated_here"


def test_one_member_in_two_pairs_is_told_to_the_director_and_the_table():
    room = mitchell()
    for who, number in (("1", "007"), ("2", "7")):
        room.do(commands.GiveNames(entrant=who, players=(Player(name="Ann Ace", member=number),)))
    assert [item["details"] for item in room.attention("member_twice")] == [{"member": "7", "entrants": ["1", "2"]}]
    assert room.pages.build()["table/1"]["entrants"]["1"]["twice"] == [{"member": "007", "entrant": "2"}]
    room.do(commands.GiveNames(entrant="2", players=(Player(name="Bo Void", member="8"),)))
    assert room.attention("member_twice") == []


def test_a_late_play_that_is_removed_does_not_turn_the_room_back_a_round():
    room = mitchell()
    send(room, (1, "1", 1), Outcome(status="late_play"))
    room.play_round(1)
    send(room, (2, "2", 5), FOUR_SPADES)
    send(room, (1, "1", 1), DELETED)
    assert pages_of(room.state)["event"]["round"] == 2
