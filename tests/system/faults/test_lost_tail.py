"""The end of the log is lost, and devices bring it back."""

import asyncio
import random
from dataclasses import replace

import pytest

from tests.support.room import Room, at_table
from tests.support.views import DIRECTOR
from tests.system.faults.evening import evening
from topboard.model.result import Outcome
from topboard.store.backup import take_backup
from topboard.store.restore import restore_backup
from topboard.tournament.recovery.adoption import AdoptSeating, lost_seatings
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.room.tables import FinishRound
from topboard_clients.players import play_board
from topboard_server.running import run_server


async def test_restoring_an_earlier_backup_in_the_middle_of_a_monrad_heals(each_store):
    async with run_server(each_store, "key") as server, evening(server) as room:
        await room.play(1)
        backup = await take_backup(each_store, [room.director.tournament])
        await room.play(2, 3, 4)
        (restored,) = await restore_backup(each_store, backup, keep=lambda *_: asyncio.sleep(0, "nowhere"))
        assert restored.newer > 90
        await room.heal()
        await room.play(5)
        await room.check()


class Night:
    """A Monrad with corrections, deletions and rulings, which notes what each device keeps."""

    def __init__(self, rng):
        self.rng = rng
        self.room = Room.monrad(rng.choice([8, 9, 12]), rounds=5, lag=rng.choice([0, 1]))
        self.opening = len(self.room.log)
        self.kept = {}
        for number in range(1, 6):
            for sitting in rng.sample(self.room.sittings(number), len(self.room.sittings(number))):
                if not sitting.sit_out:
                    self._play(sitting)

    def _play(self, sitting):
        table = sitting.table_id
        for slot in sitting.slots:
            for device in self.rng.choice(
                [[table]] * 4 + [[table, table], [table, "director"], ["director"], [table, "deletion", table]]
            ):
                self._enter(device, slot)
        self._do(table, FinishRound(round=sitting.round, boards=sitting.boards))
        if self.rng.random() < 0.3:
            self._enter(self.rng.choice(["director", "assistant"]), self.rng.choice(sorted(self.room.state.results)))

    def _enter(self, device, slot):
        sitting, current = self.room.state.seating.sitting_for(slot), self.room.state.results.get(slot)
        outcome = play_board(slot.board, sitting.ns, sitting.ew, self.rng.randrange(999))
        if device == "deletion":
            device, outcome = "director", Outcome(status="deleted")
        command = self.room.result(*slot, outcome, replaces=current and current.version, ns=sitting.ns, ew=sitting.ew)
        if device != slot.table and (current or slot != sitting.slots[0]) and self.rng.random() < 0.5:
            command = replace(command, ns=None, ew=None, draw=None if current else command.draw)
        self._do(device, command)

    def _do(self, device, command):
        stamp = at_table(device) if device.isdigit() else DIRECTOR
        self.room.do(command, stamp)
        again = replace(command, accepted_before=True) if isinstance(command, SubmitResult) else command
        self.kept.setdefault(device, []).append((again, stamp))


def lose_tail(room, keep):
    room.log = room.log[:keep]
    room.state = room.rebuilt()


def standing(state):
    return {slot: (r.version, r.ns, r.ew, r.outcome) for slot, r in state.results.items()}


def seats(state):
    return {(s.round, s.table_id, s.ns, s.ew) for s in state.seating.sittings() if not s.sit_out}


def adopt(room):
    while lost := [key for key in lost_seatings(room.state) if key[0] <= room.state.seating.last_round + 1]:
        number, draw = min(lost)
        if room.send(AdoptSeating(round=number, draw=draw)).status == "refused":
            return


@pytest.mark.parametrize("hasty", [False, True], ids=["adopting once all are back", "adopting at once"])
def test_everything_comes_back_in_whatever_order_devices_return(hasty):
    adoptions = 0
    for seed in range(12):
        rng = random.Random(seed)
        night = Night(rng)
        room, before, places = night.room, night.room.state, night.room.places()
        lose_tail(room, rng.randrange(night.opening, len(room.log)))
        queues = list(night.kept.values())
        while queues := [queue for queue in queues if queue]:
            queue = rng.choice(queues)
            for _ in range(min(len(queue), rng.choice([1, 3, 100]))):
                room.send(*queue.pop(0))
            if hasty:
                adopt(room)
        adopt(room)
        refused = [v for v in room.state.verdicts.values() if v.status == "refused" and v.id in before.verdicts]
        assert (refused, room.state.held) == ([], {}), seed
        assert standing(room.state) == standing(before), seed
        assert seats(room.state) == seats(before), seed
        assert room.places() == places, seed
        adoptions += len(room.state.adopted_draws)
    assert adoptions


def test_a_ruling_stands_over_a_result_that_an_offline_table_brings_first():
    room = Room.monrad()
    room.do(ruling := room.result(1, "1", 1, Outcome(contract="PASS")))
    lose_tail(room, len(room.log) - 1)
    room.do(room.result(1, "1", 1), at_table("1"))
    assert room.send(replace(ruling, id="unseen")).code == "stale"
    room.do(replace(ruling, accepted_before=True))
    assert room.state.results[ruling.slot].version == ruling.id


def test_a_table_gains_nothing_by_saying_that_it_was_accepted_before():
    room = Room.monrad()
    room.do(first := room.result(1, "1", 1), at_table("1"))
    assert room.send(room.result(1, "1", 1, accepted_before=True), at_table("1")).code == "stale"
    room.do(room.result(2, "1", 3), at_table("1"))
    assert (
        room.send(room.result(1, "1", 1, replaces=first.id, accepted_before=True), at_table("1")).code == "round_over"
    )
