"""A worker that has followed an event and one that starts afresh give the same pages."""

from tests.support.room import Room
from tests.support.teams import Teams, match
from tests.support.views import Pages, pages_of
from topboard import Movement, Outcome, Player
from topboard.commands import GiveNames, SetMovement
from topboard.store.entries import unpack_steps
from topboard_workers.pages.touched import tables_touched


def test_the_arrows_follow_a_board_that_later_tables_play():
    room = Room(6)
    room.do(SetMovement(movement=Movement(kind="mitchell", boards_per_round=1)))
    for slot in sorted(room.state.seating.rounds[1].missing):
        room.do(room.result(*slot, Outcome(score=100)))
    pages, firsts = room.pages.build(), []
    for slot, score in zip(sorted(room.state.seating.rounds[2].missing), (100, 50, 100), strict=True):
        room.do(room.result(*slot, Outcome(score=score)))
        pages |= room.pages.build([slot.table])
        assert pages == pages_of(room.rebuilt())
        firsts.append(list(pages["ranking/before"]["ranks"]["ranking"].values()).count(1))
    assert firsts == [6, 3, 3]  # all are level until one North-South of round 1 is shown to have had a top


def test_two_builders_on_one_state_both_see_every_change():
    room = Teams(match("1", "2", (1,)), 2)
    builders = [Pages(room.state), Pages(room.state)]
    for each in builders:
        each.build()
    room.enter(1, 1, 420)
    room.enter(2, 1, 170)
    assert [each.build(["1", "2"])["director/matches/1"]["matches"][0]["imps"] for each in builders] == [[6, 0]] * 2


def test_names_remake_only_their_own_tables_and_those_that_share_a_number():
    room = Room.monrad(40)
    pages, seated = room.pages.build(), list(room.state.seating.sittings())
    for who, number, others in (("1", "77777", ""), ("2", "77777", "1"), ("1", "88888", "2")):
        room.do(GiveNames(entrant=who, players=(Player(name="Ann Example", member=number), Player(name="Bo"))))
        assert [tables_touched(fact) for fact in unpack_steps(*room.log[-1])[0].facts] == [()]
        made = room.pages.build([])
        pages |= made
        assert pages == pages_of(room.rebuilt())
        tables = {f"table/{each.table_id}" for each in seated if {who, others} & {*each.entrants}}
        assert {name for name in made if name.startswith(("table/", "ranking/", "seating/"))} == tables
