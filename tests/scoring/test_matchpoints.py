import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.support.recount import matchpoint_percentages, rank_of
from tests.support.room import Room
from topboard.model.result import Outcome
from topboard.model.rules import Rules
from topboard.scoring.matchpoints import Matchpoints
from topboard.scoring.method import Comparison


@pytest.mark.parametrize(
    ("scale", "expected"), [("2/1/0", [5, 2, 0]), ("1/0.5/0", [2.5, 1, 0]), ("zero_based", [2, -1, -3])]
)
def test_the_three_scales(scale, expected):
    values = Matchpoints(Rules(matchpoint_scale=scale)).values(Comparison({620: 2, 170: 1, -100: 1}, 4, (4,)))
    assert [values[score] for score in (620, 170, -100)] == expected


def test_neuberg_as_the_ebu_prints_it():
    values = Matchpoints(Rules()).values(Comparison(dict.fromkeys(range(7), 1), 10, (7,)))
    assert [round(values[score], 1) for score in reversed(range(7))] == [17.6, 14.7, 11.9, 9.0, 6.1, 3.3, 0.4]


@settings(max_examples=60)
@given(st.integers(4, 13), st.sampled_from(["standard", "nordic"]), st.integers(0, 10**6))
def test_incremental_standings_equal_a_recount(entrants, preset, seed):
    """Any order of arrival, with duplicates, corrections and deletions, checked after every command."""
    rng = random.Random(seed)
    room = Room.monrad(entrants, preset, rounds=3)
    sent, versions, lines = [], {}, {}
    for _ in range(60):
        if sent and rng.random() < 0.15:
            room.do(rng.choice(sent))
        else:
            sitting = rng.choice([s for s in room.state.seating.sittings() if not s.sit_out])
            slot, score = rng.choice(sitting.slots), rng.choice([-100, 0, 110, 140, 420, 420, None])
            outcome = Outcome(status="deleted") if score is None else Outcome(score=score)
            sent.append(room.result(*slot, outcome, replaces=versions.get(slot)))
            versions[slot] = room.do(sent[-1]).id
            lines[slot] = (slot.board, sitting.ns[0], sitting.ew[0], score)
        expected = matchpoint_percentages([line for line in lines.values() if line[3] is not None], entrants // 2)
        places = room.places()
        for pair, place in places.items():
            assert place.percent == pytest.approx(float(expected[pair]), abs=1e-6)
            assert place.rank == rank_of(pair, expected, places)
    assert room.rebuilt().standings().places() == room.state.standings().places()
