from tests.support.room import Room
from topboard import Sitting
from topboard.commands import PublishSeating


def test_a_board_that_stands_at_several_tables_in_a_round_is_listed_by_table():
    room, tables = Room(12), range(7, 13)
    sittings = tuple(Sitting(round=1, table=n, ns=("1",), ew=(str(n),), boards=(1,)) for n in tables)
    room.do(PublishSeating(sittings=sittings, allow=("two_places", "replayed_board")))
    for table in reversed(tables):
        room.do(room.result(1, str(table), 1))
    assert [row["table"] for row in room.state.scorer.explain("1")["boards"]] == [str(table) for table in tables]
