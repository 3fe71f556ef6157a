from tests.system.faults.run import run
from tests.system.faults.site import DECK


async def test_every_fault_of_every_part_loses_nothing(tmp_path):
    counts = await run(tmp_path, faults=len(DECK), seed=1, gap_s=0.5)
    assert [counts[fault] for fault in ("kill", "pause", "restart", "cut", "mute")] == [5] * 5
    assert (counts["power cut"], counts["clock"]) == (4, 3)
    assert counts["corrections"]
