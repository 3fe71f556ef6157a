import random
from dataclasses import replace
from hashlib import sha256

import pytest

from tests.support.room import Room
from topboard.commands import ChangeReveal, MakeFinal, RemoveDeals, SetDeals, StartMonrad, Undo
from topboard.draws.plan import MonradPlan
from topboard.errors import RefusalError
from topboard.log.protocol import Stamp
from topboard.model.shuffle import shuffled
from topboard.views.fingerprints import fingerprints_page, text_of
from topboard.views.indexes import Indexes
from topboard.views.policy import Audience

PLAN = MonradPlan(rounds=2, boards_per_round=2, seed="1")


def deals(*boards, seed=1, session=1):
    return tuple(shuffled(boards, random.Random(seed).getrandbits, session))


def seated(*given):
    room = Room(4)
    room.do(StartMonrad(plan=PLAN))
    room.do(SetDeals(deals=given, salt="secret"), Stamp(role="director", at=1000))
    return room


def play(room, *boards, tables="12"):
    for board in boards:
        for table in tables:
            room.do(room.result((board + 1) // 2, table, board))


def shown(room, *fields):
    page = fingerprints_page(Indexes(room.state))
    assert page == fingerprints_page(Indexes(room.rebuilt()))
    return [tuple(each[field] for field in fields) for each in page]


def for_director(room, fingerprint):
    return text_of(Audience.director(Indexes(room.state)), fingerprint)


def test_the_text_comes_with_the_last_board_and_is_what_was_promised():
    given = deals(1, 2, 3, 4)
    room = seated(*given)
    ((promised, at, late),) = shown(room, "fingerprint", "at", "late")
    assert (at, late) == (1000, False)
    play(room, 1, 2, 3)
    play(room, 4, tables="1")
    assert shown(room, "text") == [(None,)]
    with pytest.raises(RefusalError, match="kept back"):
        for_director(room, promised)
    play(room, 4, tables="2")
    ((text,),) = shown(room, "text")
    assert sha256(text.encode()).hexdigest() == promised
    heading, salt, *lines = text.split("\n")
    assert (heading, len(salt)) == ("Topboard-deals-1", len("Salt ") + 32)
    assert lines == [*(f"Board {d.board} N:{' '.join(d.hands[seat] for seat in 'NESW')}" for d in given), ""]
    room.do(ChangeReveal(reveal={"boards": "final"}))
    assert shown(room, "text") == [(None,)]


def test_a_change_shows_and_the_deal_that_was_replaced_stays_secret():
    room = seated(*deals(1, 2, 3, 4))
    room.do(SetDeals(deals=deals(1, 2, 3, 4), salt="again"))
    assert shown(room, "changed") == [([],)]
    play(room, 1, 2)
    room.do(change := SetDeals(deals=deals(3, seed=2), salt="other"))
    assert shown(room, "boards", "changed", "late") == [([1, 2, 3, 4], [3], False), ([1, 2, 3, 4], [], True)]
    play(room, 3, 4)
    assert [text is not None for (text,) in shown(room, "text")] == [False, True]
    room.do(Undo(version=change.id))
    assert shown(room, "changed") == [([],), ([3],)]
    room.do(SetDeals(deals=deals(4, seed=3)))  # with no salt
    assert shown(room, "changed", "text") == [([4], None), ([3, 4], None)]
    room.do(RemoveDeals())
    assert shown(room, "changed") == [([1, 2, 3, 4],)] * 2


def test_boards_that_are_seated_get_a_fingerprint_without_the_spare_ones():
    room = Room(4)
    room.do(SetDeals(deals=deals(*range(1, 9)) + deals(1, seed=2, session=2), salt="secret"))
    room.do(StartMonrad(plan=PLAN))
    assert shown(room, "session", "boards") == [(1, [*range(1, 9)]), (2, [1]), (1, [1, 2, 3, 4])]
    play(room, 1, 2, 3, 4)
    room.do(MakeFinal())
    assert [text is not None for (text,) in shown(room, "text")] == [False, False, True]
    texts = {each: for_director(room, each) for (each,) in shown(room, "fingerprint")}
    assert [sha256(text.encode()).hexdigest() for text in texts.values()] == list(texts)
    assert len({text.split("\n")[1] for text in texts.values()}) == 3  # salts


def test_keeping_stored_and_played_boards():
    first, second = deals(1, 2, 3, 4), deals(1, 2, 3, 4, seed=2)
    room = seated(first[1], first[2])
    play(room, 1, 2, tables="1")
    room.do(command := SetDeals(deals=second, keep="stored"))
    assert room.state.deals.in_order() == [first[1], first[2], second[3]]
    assert room.send(replace(command, id="again")).code == "dealt"
    room.do(SetDeals(deals=second, keep="played"))
    assert room.state.deals.in_order() == [first[1], second[2], second[3]]
