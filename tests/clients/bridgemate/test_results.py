"""Results, either way. The maker's numbers are from its guide, and the scores from Law 77."""

import pytest

from tests.support.data_connector import ACCEPT_RESULTS, INITIALIZE, PUT_RESULTS, UPDATE_MOVEMENT
from tests.support.hall import barometer
from tests.support.linked import linked, until
from tests.support.teams import MINUS, PLUS, assigned
from topboard.commands import MakeFinal, PublishSeating, RecordSitting, Reopen, SwapSides, UseBridgemates
from topboard.model.result import Artificial, Outcome
from topboard.model.sitting import Slot
from topboard.store.backup import take_backup
from topboard.store.restore import restore_backup

SEATING = PublishSeating(sittings=tuple(barometer(4, 3, boards=2)))
GAME = Outcome(contract="4S", declarer="N", tricks=10)


@pytest.fixture
async def event(server, units):
    async with linked(server, units, SEATING) as running:
        yield running


def contract_on(units, *place):
    held = units.holds(*place)
    return held and (held.level, held.denomination, held.stake, held.declarer_direction, held.total_tricks)


async def test_every_kind_of_entry_comes_in_as_the_tables_own(event, units):
    units.enter(1, 1, 1, "3NTX", "W", 7, "HT")
    units.enter(1, 1, 2, "PASS")
    units.enter(2, 1, 1, -7)
    units.enter(2, 1, 2, -10)
    units.enter(3, 1, 1, "4S", "N", 10, swapped=True)
    units.enter(3, 1, 2, -2)
    state = await event.settled()
    got = {(int(slot.table), slot.board): result for slot, result in state.results.items()}
    assert got[1, 1].outcome == Outcome(contract="3NTX", declarer="W", tricks=7, lead="HT", score=300)
    assert got[1, 2].outcome == Outcome(contract="PASS", score=0)
    assert got[2, 1].outcome == Outcome(ns_award=PLUS, ew_award=MINUS)
    assert got[2, 2].outcome.status == "not_played"
    assert (got[3, 1].ns, got[3, 1].ew, got[3, 1].outcome.score) == (("6",), ("5",), 420)
    assert got[3, 2].outcome == Outcome(ns_award=MINUS, ew_award=Artificial())
    assert {each.by for each in got.values()} == {"table"}
    assert units.asked[PUT_RESULTS] == 0


async def test_a_result_changed_and_changed_back_ends_as_it_began(event, units):
    for tricks, score in ((10, 420), (11, 450), (10, 420)):
        units.enter(1, 1, 1, "4S", "N", tricks)
        assert (await event.result(1, 1, 1)).outcome.score == score
    units.erase(1, 1, 1)
    assert (await event.result(1, 1, 1)).outcome.status == "deleted"
    await event.stop()
    for tricks in (10, 11, 10):
        units.enter(1, 1, 1, "4S", "N", tricks)
    event.start()
    state = await event.settled()
    assert [each.outcome.score for each in state.versions(Slot(1, "1", 1))] == [420, 450, 420, None, 420]


async def test_a_batch_that_comes_again_changes_nothing_even_after_the_director_has_deleted_it(event, units):
    units.refusing.add(ACCEPT_RESULTS)
    units.enter(1, 1, 1, "4S", "N", 10)
    await until(lambda: units.asked[ACCEPT_RESULTS])
    await event.stop()
    await event.rule(1, 1, 1, Outcome(status="deleted"))
    units.enter(2, 1, 1, "4S", "N", 11)
    units.refusing.clear()
    event.start()
    state = await event.settled()
    assert [each.outcome.score for each in state.versions(Slot(1, "1", 1))] == [420, None]
    assert units.holds(1, 1, 1) is None
    await event.stop()
    units.enter(1, 1, 1, "4S", "N", 10)  # it was right after all
    event.start()
    assert (await event.result(1, 1, 1)).outcome.score == 420


async def test_a_ruling_goes_out_as_the_nearest_and_nothing_from_a_unit_replaces_it(event, units):
    units.enter(1, 1, 1, "4S", "N", 9)
    await event.settled()
    weighted = assigned((420, 70), (-50, 30))
    await event.rule(1, 1, 1, Outcome(ns_award=weighted, ew_award=weighted))
    assert await event.refusals() == []
    assert contract_on(units, 1, 1, 1) == (4, 4, 0, 1, 10)
    units.enter(1, 1, 1, "4S", "N", 9)
    assert await event.refusals() == ["director_version"]
    assert contract_on(units, 1, 1, 1) == (4, 4, 0, 1, 10)
    units.erase(1, 1, 1)
    assert await event.refusals() == ["director_version"] * 2
    assert (await event.result(1, 1, 1)).outcome.ns_award == weighted
    assert contract_on(units, 1, 1, 1) == (4, 4, 0, 1, 10)


async def test_what_units_cannot_say_goes_out_as_the_nearest(event, units):
    await event.rule(1, 1, 1, Outcome(ns_award=MINUS, ew_award=Artificial(percent=65)))
    await event.rule(1, 1, 2, Outcome(status="late_play"))
    await event.rule(2, 1, 1, Outcome(score=-400))
    await event.rule(3, 1, 1, GAME, ns=("6",), ew=("5",))
    await event.rule(4, 1, 1, Outcome(ns_award=PLUS, ew_award=MINUS), ns=("8",), ew=("7",))
    state = await event.settled()
    assert [units.holds(*place).level for place in ((1, 1, 1), (1, 1, 2), (4, 1, 1))] == [-3, -10, -3]
    assert contract_on(units, 2, 1, 1) == (3, 5, 0, 2, 9)
    assert (units.holds(3, 1, 1).declarer_direction, units.holds(3, 1, 1).declaring_pair) == (1, 6)
    assert {each.by for each in state.results.values()} == {"director"}
    assert not state.irregularities.refused
    units.enter(1, 1, 2, "1NT", "S", 7)
    assert (await event.result(1, 1, 2)).outcome.score == 90


async def test_a_phones_results_reach_the_units_and_two_devices_never_overwrite_each_other_unseen(event, units):
    async with await event.phone(1) as phone:
        await phone.submit(1, 1, GAME)
        await event.settled()
        assert contract_on(units, 1, 1, 1) == (4, 4, 0, 1, 10)
        units.enter(1, 1, 1, "4S", "N", 11)
        assert (await event.result(1, 1, 1)).outcome.score == 450
        await event.stop()
        await phone.submit(1, 2, GAME)
        units.enter(1, 1, 2, "4S", "N", 9)
        event.start()
        assert await event.refusals() == ["two_devices"]
        assert (await event.result(1, 1, 2)).outcome.score == 620


async def test_an_erasure_that_found_nothing_does_not_hide_a_later_one(event, units):
    with units.lock:
        units.enter(1, 1, 1, "4S", "N", 9)
        units.erase(1, 1, 1)
    assert await event.result(1, 1, 1) is None
    async with await event.phone(1) as phone:
        await phone.submit(1, 1, GAME)
    await event.settled()
    units.erase(1, 1, 1)
    assert (await event.result(1, 1, 1)).outcome.status == "deleted"


async def test_results_that_a_new_movement_deletes_are_sent_again_even_if_its_answer_is_lost(event, units):
    for round in (1, 2):
        for table in (1, 2):
            units.enter(table, round, 2 * round, "2H", "S", 8)
    state = await event.settled()
    units.cut_after.add(UPDATE_MOVEMENT)
    await event.director.do(SwapSides(round=1, table="1", seen=(state.results[1, "1", 2].version,)))
    await event.reaches("no_connector")
    await event.stop()
    event.start()
    state = await event.settled()
    assert [each.outcome.score for each in state.entered()] == [110] * 4
    assert len(units.results) == 4
    assert (units.round(1, 1).pair_ns, units.holds(1, 1, 2).declaring_pair) == (2, 2)
    assert units.asked[INITIALIZE] == 1


async def test_an_entry_for_pairs_who_have_been_moved_is_listed_and_not_scored(event, units):
    await event.stop()
    await event.director.do(SwapSides(round=1, table="1"))
    units.enter(1, 1, 1, "4S", "N", 10)
    event.start()
    state = await event.settled()
    assert state.entered() == []
    (refused,) = (each for each in state.irregularities.refused.values() if each.code == "other_pairs")
    assert (refused.slot, refused.submitted.outcome) == (Slot(1, "1", 1), GAME)


async def test_nonsense_in_the_queue_holds_nothing_up(event, units):
    units.enter(1, 1, 1, "4S", "N", 10, Denomination=9)
    units.enter(1, 1, 2, "4S", "N", 10, TableNumber=0)
    units.enter(2, 1, 1, "4S", "N", 10, TableNumber=77)
    units.enter(2, 1, 2, "4S", "N", 10, BoardNumber=30)
    units.enter(3, 1, 1, "4S", "N", 10)
    assert sorted(await event.refusals()) == ["board_not_in_round", "board_not_in_round", "impossible_result"]
    assert [each.slot for each in (await event.state()).entered()] == [Slot(1, "3", 1)]


async def test_boards_out_of_one_run_during_play_leave_only_that_table_to_a_phone(event, units):
    await event.director.do(RecordSitting(round=3, table="1", boards=(5, 9)))
    await event.settled()
    assert "table 1 has 5, 9 in round 3" in event.told[-1].reason
    units.enter(1, 1, 1, "4S", "N", 10)
    assert (await event.result(1, 1, 1)).outcome.score == 420
    assert units.round(1, 3) is None


async def test_a_log_that_has_lost_its_tail_is_refilled_and_the_units_are_not_cleared(server, units):
    async with linked(server, units, SEATING, UseBridgemates(), start=False) as event:
        backup = await take_backup(server.store, [event.director.tournament])
        event.start()
        await event.settled()
        for table in (1, 2, 3):
            units.enter(table, 1, 1, "4S", "N", 9 + table)
        await event.settled()

        async def keep(*_):
            return "nowhere"

        await restore_backup(server.store, backup, keep=keep)
        await event.settled()
        assert sorted(each.outcome.score for each in (await event.settled()).entered()) == [420, 450, 480]
        assert (units.asked[INITIALIZE], len(units.results)) == (1, 3)


async def test_a_final_event_leaves_the_units_alone_until_it_is_reopened(event, units):
    await event.director.do(MakeFinal(force=True))
    await event.reaches("final")
    asked = units.asked.total()
    units.enter(1, 1, 1, "4S", "N", 10)
    await event.stop()
    event.start()
    await event.reaches("final")
    assert units.asked.total() == asked
    await event.director.do(Reopen())
    assert (await event.result(1, 1, 1)).outcome.score == 420
