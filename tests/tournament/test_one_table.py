"""One table's code must not shut out the rest of the room."""

from dataclasses import replace

from tests.support.room import Room, at_table
from topboard import commands

ONE = at_table("1")


def test_one_tables_refusals_push_no_others_off_the_list():
    room = Room.monrad()
    for table, count in (("2", 1), ("1", 250)):
        for _ in range(count):
            assert room.send(room.result(1, table, 99), at_table(table)).code == "board_not_in_round"
    assert [item["details"]["table"] for item in room.attention("refused")][:3] == ["1", "2", "1"]


def test_one_tables_held_result_does_not_pause_the_draws():
    room = Room.monrad()
    assert room.send(room.result(2, "1", 3, draw="made up"), ONE).status == "held"
    room.play_round(1)
    assert room.state.seating.last_round == 3


def test_a_code_that_floods_the_log_is_replaced():
    room = Room.monrad()
    room.play_round(1)
    codes = [room.send(commands.CallDirector(), ONE).code for _ in range(1100)]
    assert codes.index("revoked") == 1000 + 2 * 20 - 2 + 1  # two boards are entered, and one command crosses the line
    assert room.rebuilt().tables.generations == {"1": 1}
    assert [item["details"] for item in room.attention("table_cut_off")] == [{"table": "1"}]
    room.do(room.result(2, "1", 3), replace(ONE, generation=1))


def test_so_is_one_that_repeats_itself_without_end(monkeypatch):
    monkeypatch.setattr("topboard.tournament.room.quota.MAX_COMMANDS", 4)
    room, call = Room.monrad(), commands.CallDirector()
    for _ in range(1 + 3 * 250):
        room.send(call, ONE)
    assert room.state.tables.generations == {}
    room.send(call, ONE)
    assert room.state.tables.generations == room.rebuilt().tables.generations == {"1": 1}
