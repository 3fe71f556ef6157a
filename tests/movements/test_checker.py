import pytest

from topboard.model.sitting import Sitting
from topboard.movements.checker import faults


def at(round, table, ns, ew, board, **fields):
    return Sitting(round=round, table=table, ns=tuple(ns), ew=tuple(ew), boards=(board,), **fields)


MATCH = [at(1, 1, "a", "b", 1, match="x", shares_boards=True), at(1, 2, "b", "a", 1, match="x", shares_boards=True)]


@pytest.mark.parametrize(
    ("form", "sittings", "kinds"),
    [
        ("pairs", [at(1, 1, "a", "b", 1), at(1, 2, "c", "a", 2)], ["two_places"]),
        ("pairs", [at(1, 1, "a", "b", 1), at(2, 1, "c", "a", 1)], ["replayed_board"]),
        ("pairs", [at(1, 1, "a", "", 1), at(2, 1, "c", "a", 1)], []),
        ("pairs", [at(1, 1, "a", "b", 1), at(2, 1, "b", "a", 2)], ["rematch"]),
        ("pairs", [at(1, 1, "a", "b", 1), at(2, 1, "b", "a", 1, session=2)], []),
        ("pairs", [at(1, 1, "a", "b", 1), at(1, 2, "c", "d", 1)], ["too_few_copies"]),
        ("pairs", [at(1, 1, "a", "b", 1), at(1, 2, "c", "d", 1, shares_boards=True)], ["too_few_copies"]),
        ("pairs", [at(1, 1, "a", "b", 1), at(1, 1, "c", "d", 1, section="B")], []),
        ("teams", MATCH, []),
        ("teams", [*MATCH, at(1, 3, "a", "c", 2, match="y")], ["two_places"]),
        ("teams", [*MATCH, at(2, 1, "a", "c", 1, match="y")], ["replayed_board"]),
        ("teams", [*MATCH, at(2, 1, "a", "b", 2, match="y")], ["rematch"]),
        ("teams", [*MATCH, at(2, 1, "a", "b", 2, match="x")], []),
        ("teams", [*MATCH, at(2, 1, "a", "b", 2, match="y", half_match=True)], []),
        ("individual", [at(1, 1, "ab", "cd", 1), at(2, 1, "ac", "bd", 2)], []),
        ("individual", [at(1, 1, "ab", "cd", 1), at(2, 1, "ce", "ba", 2)], ["rematch"]),
    ],
)
def test_faults(form, sittings, kinds):
    assert [fault.kind for fault in faults(sittings, form, {(1, ""): 1, (1, "B"): 1})] == kinds
