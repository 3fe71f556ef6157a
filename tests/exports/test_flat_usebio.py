"""The flat layout of USEBIO, against Compscore's own files and what the Australian federation's site reads."""

from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.support.events import random_event
from tests.support.processes import topboard
from tests.support.usebio import MITCHELL, Scored, board, pair, tags, usebio
from topboard.errors import RefusalError
from topboard.exports.kinds import export, export_named
from topboard.exports.report import Report
from topboard.model.entrant import Player
from topboard.model.publication import Publication
from topboard.views.indexes import Indexes
from topboard.views.policy import VIEWER, Audience


def flat(state):
    return ElementTree.fromstring(export_named("usebio-flat").write(Report.for_director(state), "en"))


def told(root):
    """What the site shows."""
    event = root.find("EVENT")
    pairs = {
        each.findtext("PAIR_NUMBER"): (
            [each.findtext(tag) for tag in ("PLACE", "TOTAL_SCORE", "PERCENTAGE")],
            event.findtext("WINNER_TYPE") == "2" and each.findtext("DIRECTION"),
            [(p.findtext("PLAYER_NAME"), int(p.findtext("NATIONAL_ID_NUMBER"))) for p in each.findall("PLAYER")],
        )
        for each in event.findall("PARTICIPANTS/PAIR")
    }
    lines = sorted(
        (at.findtext("BOARD_NUMBER"), *(line.findtext(tag) or "" for tag in ("NS_PAIR_NUMBER", "CONTRACT", "SCORE")))
        for at in event.findall("BOARD")
        for line in at.findall("TRAVELLER_LINE")
    )
    columns = {each.tag for each in event.iterfind("BOARD/TRAVELLER_LINE/*")}
    return event.get("EVENT_TYPE"), event.findtext("DATE"), pairs, lines, columns, len(root.findall("HANDSET/BOARD"))


@pytest.mark.parametrize("name", ["mp-howell-avg", "mp-mitchell-halftable", "butler-howell", "ximp-howell"])
def test_a_compscore_file_is_written_again_as_it_was(corpus, name):
    data = (corpus / "results" / f"compscore-{name}.xml").read_bytes()
    assert told(flat(Scored(data).state)) == told(ElementTree.fromstring(data))


def test_everyone_has_a_plain_place_a_direction_a_name_and_a_number(tmp_path):
    listed = pair(1, "Ada Quill") + pair(2) + pair(3) + pair(4)
    boards = "".join(board(n, (1, 2, 420), (3, 4, 170)) for n in range(1, 25))
    (tmp_path / "in.xml").write_text(usebio(tags(PARTICIPANTS=listed) + boards, DATE="2026-02-03"))
    topboard("convert", tmp_path / "in.xml", tmp_path / "out.xml", "--format", "usebio-flat", "--awards", "abf-green")
    event = ElementTree.parse(tmp_path / "out.xml").find("EVENT")
    assert (event.get("EVENT_TYPE"), event.findtext("DATE"), event.find("SESSION")) == ("MP_PAIRS", "03/02/2026", None)
    columns = {tag: [each.text for each in event.iter(tag)] for tag in ("PLACE", "DIRECTION", "NATIONAL_ID_NUMBER")}
    assert columns == {"PLACE": list("1331"), "DIRECTION": ["NS", "EW"] * 2, "NATIONAL_ID_NUMBER": ["0"] * 8}
    assert [each.text for each in event.iter("PLAYER_NAME")] == ["Ada Quill"] + ["N.N."] * 7
    # Two tables: 0.12 for first and 0.08 for second, shared.
    assert [each.text for each in event.iter("MASTER_POINTS_AWARDED")] == ["10", "0", "0", "10"]


@pytest.mark.parametrize(
    ("kind", "reason"),
    [("teams", "only pairs"), ("individual", "only pairs"), ("swiss_pairs", "no matches"), ("butler", "one session")],
)
def test_other_events_are_refused_with_the_reason(kind, reason):
    with pytest.raises(RefusalError, match=reason):
        flat(random_event(kind, 1))


@pytest.mark.parametrize(
    ("entrant", "scale", "reason"),
    [
        ({"field": "Red"}, None, "other rankings"),
        ({"players": (Player(name="Ada Quill", member="N12"),)}, None, "N12 is not"),
        ({}, "ebu-club", "another federation"),
    ],
)
def test_what_the_site_would_get_wrong_is_refused(entrant, scale, reason):
    state = Scored(usebio(MITCHELL, WINNER_TYPE=2)).state
    state.entrants["1NS"], state.publication = replace(state.entrants["1NS"], **entrant), Publication(award_scale=scale)
    with pytest.raises(RefusalError, match=reason):
        flat(state)


def test_only_the_director_has_it_and_may_choose_a_session():
    state = random_event("butler", 3)  # neither section has two winners
    state.entrants.update({who: replace(each, field=None) for who, each in state.entrants.items()})
    with pytest.raises(RefusalError, match="Only the director"):
        export(Audience(Indexes(state), VIEWER), "usebio-flat")
    flat_file, usual = (
        export(Audience.director(Indexes(state)), name, session=2) for name in ("usebio-flat", "usebio")
    )
    assert Scored(flat_file.content).report.places == Scored(usual.content).report.places
