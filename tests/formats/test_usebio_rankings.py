"""What a USEBIO file's own ranking shows, and when it differs from Topboard's."""

import pytest

from tests.support.usebio import Scored, board, pair, pairs, tags, usebio

BOARDS = board(1, (1, 2, 420), (3, 4, 170)) + board(2, (1, 2, 110), (3, 4, 110))  # 75, 25, 25 and 75%, of 4


def ranked(**columns):
    rows = (pair(n, **{tag: values[n - 1] for tag, values in columns.items()}) for n in range(1, 5))
    return Scored(usebio(tags(PARTICIPANTS="".join(rows)) + BOARDS))


@pytest.mark.parametrize("percents", [(72, 25, 27, 79), (75, 25, 25, 75)], ids=["with", "without"])
def test_handicaps_fill_the_handicap_list(percents):
    scored = ranked(HANDICAP=(-3, "0.0", "2%", "+4"), PLACE=(2, 4, 3, 1), PERCENTAGE=percents)
    assert [(p.id, p.percent) for p in scored.report.lists["handicap"]] == [("4", 79), ("1", 72), ("3", 27), ("2", 25)]
    assert (scored.percents["4"], scored.differences) == (75, [])


@pytest.mark.parametrize(
    ("columns", "differences"),
    [
        ({"TOTAL_SCORE": (75, 25, 25, 75), "PERCENTAGE": (75, 25, 25, 75)}, []),
        ({"TOTAL_SCORE": (75, 25, 25, 75)}, []),
        ({"TOTAL_SCORE": (74, 25, 25, 75), "PERCENTAGE": (74, 25, 25, 75)}, [("percent", "1")]),
        ({"TOTAL_SCORE": (3, 1, 2, 3), "PERCENTAGE": (75, 25, 25, 75)}, [("total", "3")]),
        ({"PLACE": (2, 3, 4, 1)}, []),  # the program broke both ties
        ({"PLACE": (1, 2, 4, 3)}, [("place", "2"), ("place", "4")]),
        ({"HANDICAP": (-3, 0, 2, 4), "PERCENTAGE": (72, 25, 27, 75)}, [("percent", "4")]),
    ],
)
def test_only_real_differences_are_listed(columns, differences):
    assert ranked(**columns).differences == differences


def test_a_matchpoint_total_may_be_left_unfactored():
    listed = pair(1, TOTAL_SCORE="4.0") + pair(2) + pair(3) + pair(4) + pair(5, TOTAL_SCORE="1.0") + pair(6)
    scored = Scored(usebio(tags(PARTICIPANTS=listed) + BOARDS + board(3, (1, 2, 90), (5, 6, 90))))
    assert (scored.scores["5"], scored.differences) == (3, [])


def test_a_pair_with_no_place_is_not_ranked():
    scored = ranked(PLACE=("", 2, 2, 1))
    assert (list(scored.places), scored.differences, scored.notes[-10:]) == (["4", "2", "3"], [], "ranked: 1.")


@pytest.mark.parametrize(
    ("places", "fields"), [(((2, 1), (1, 2)), {"A", "B"}), (((3, 1), (1, 3)), {None})], ids=["their own", "one"]
)
def test_sections_are_ranked_as_their_places_show(places, fields):
    sections = "".join(
        f'<SECTION SECTION_ID="{name}">{tags(PARTICIPANTS=pair(1, PLACE=first) + pair(2, PLACE=second))}'
        f"{board(1, (1, 2, score))}</SECTION>"
        for name, score, (first, second) in zip("AB", (420, 450), places, strict=True)
    )
    scored = Scored(usebio(sections))
    assert ({place.field for place in scored.places.values()}, scored.differences) == (fields, [])
    assert "scored as one field" in scored.notes


def test_sections_that_cannot_be_told_apart_are_not_joined_silently():
    assert "has sections" in Scored(usebio(pairs(4) + BOARDS, SECTION_COUNT=2)).notes
    assert "has sections" in ranked(SECTION="AABB").notes


def test_no_real_file_raises_a_false_alarm(corpus):
    paths = [path for path in (corpus / "results").iterdir() if path.suffix in (".pbn", ".xml")]
    differing = [path.stem for path in paths if Scored(path.read_bytes()).differences]
    assert differing == ["teamsscorer-multiple-teams-vp"]  # it has a scale of its own
