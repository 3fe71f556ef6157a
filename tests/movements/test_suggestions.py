"""Whatever the adviser suggests is accepted as it stands, and can be played with the boards in the room."""

from collections import Counter

import pytest
from hypothesis import example, given, reject, settings
from hypothesis import strategies as st

from tests.support.processes import topboard, topboard_json
from tests.support.room import Room
from topboard.errors import RefusalError
from topboard.movements.adviser import advise
from topboard.movements.wishes import AdviserInput
from topboard.scoring.match_checks import match_lengths
from topboard.tournament.registry import command_from

OWN_TABLE = [{"margin": 0, "winner": 10, "loser": 10, "boards": boards} for boards in (4, 7)]
RULES = {
    "pairs": [{}, {"method": "butler", "matches": {"pairs_by_vp": True, "scale": "own_table", "own_table": OWN_TABLE}}],
    "teams": [{}, {"matches": {"scale": "wbf_25"}}, {"matches": {"scale": "own_table", "own_table": OWN_TABLE}}],
    "individual": [{}],
}
PER_SECTION = {"pairs": (3, 30), "teams": (2, 12), "individual": (8, 30)}


@st.composite
def wishes(draw):
    form, sections = draw(st.sampled_from(list(RULES))), draw(st.sampled_from([None, 1, 2, 2, 3, 4]))
    count, (least, most) = sections or 1, PER_SECTION[form]
    entrants = draw(st.integers(least * count, most * count))
    copies = draw(st.sampled_from([count, count + 1, 2 * count, max(entrants, count)]))
    return form, draw(st.sampled_from(RULES[form])), entrants, sections, copies, draw(st.integers(12, 56))


def accepted_suggestions(form, rules, entrants, sections, copies, boards):
    lengths = match_lengths(Room(2, form, **rules).state.rules, form)
    wanted = AdviserInput(
        form=form, entrants=entrants, sections=sections, copies=copies, boards=boards, match_boards=lengths
    )
    for each in advise(wanted):
        room = Room(entrants, form, **rules)
        room.do(command_from({"id": "advised", **each.command}))
        seated = list(room.state.seating.sittings())
        assert len({s.section for s in seated}) == each.sections == (sections or each.sections)
        assert {who for s in seated for who in s.entrants} == room.state.entrants.keys()
        if each.command["type"] == "set_movement":
            own_copy = (s for s in seated if not s.sit_out and not s.shares_boards)
            at_once = Counter((s.round, s.segment, board) for s in own_copy for board in s.boards)
            assert max(at_once.values(), default=0) <= copies
            assert max(board for s in seated for board in s.boards) <= each.boards_in_play + each.sit_out_boards
        yield each


@settings(max_examples=60, deadline=None, derandomize=True)
@given(wishes())
@example(("pairs", {}, 28, 2, 2, 24))
@example(("teams", RULES["teams"][1], 9, 2, 2, 40))
def test_every_suggestion_is_accepted(wish):
    try:
        assert list(accepted_suggestions(*wish))
    except RefusalError:  # nothing is suggested, so another wish is tried
        reject()


def test_28_pairs_in_two_sections_play_two_mitchells_of_seven_tables():
    best = topboard_json("advise", "--entrants", "28", "--sections", "2", "--boards", "28")["suggestions"][0]
    assert (best["kind"], best["rounds"], best["command"]["sections"]) == ("mitchell", 7, ["A", "B"])
    refused = topboard("advise", "--entrants", "28", "--sections", "2", "--copies", "1")
    assert "2 sections need a set of boards each, and the room has 1." in refused.stderr


def test_matches_are_as_long_as_the_scale_allows():
    found = topboard_json("advise", "--entrants", "4", "--form", "teams", "--boards", "27", "--scale", "wbf-25")
    assert {each["boards_per_round"] for each in found["suggestions"]} <= {8, 10, 12, 14}


def test_too_many_sections_are_refused_with_the_cause():
    with pytest.raises(RefusalError, match="in so many sections"):
        advise(AdviserInput(entrants=8, sections=4, copies=4))


def test_a_club_with_one_set_deals_its_boards_again():
    """Eight teams play four matches of six boards at a time."""
    found = next(each for each in accepted_suggestions("teams", {}, 8, None, 1, 42) if each.kind == "round_robin")
    assert (found.rounds, found.redeal, found.boards_in_play) == (7, True, 24)
