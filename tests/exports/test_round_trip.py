import io
import re
from dataclasses import replace
from itertools import permutations
from xml.etree import ElementTree

import pytest

from tests.support.boards import event
from tests.support.events import KINDS, random_event
from tests.support.processes import topboard
from topboard.errors import InputError
from topboard.exports.check import check
from topboard.exports.kinds import EXPORTS
from topboard.exports.report import Report
from topboard.formats.results import read_results, read_with_figures
from topboard.formats.script import tournament_of
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.adjustments import Adjust

FORMATS = ["pbn", "usebio"]


def written(state, name):
    return EXPORTS[name].write(Report.for_director(state), "en")


def reopened(data):
    return tournament_of(read_results(data, "x"))


def results_of(state):
    return {r.slot: (r.ns, r.ew, r.outcome) for r in state.entered()}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("kind", KINDS)
def test_an_event_with_every_kind_of_ruling_comes_back_as_it_was(kind, name):
    for seed in range(6):
        state = random_event(kind, seed, final=seed > 0)
        data = written(state, name)
        event = read_results(data, "x")
        again = tournament_of(event)
        assert event.name.replace('" ]', '"]') == state.name
        assert (event.date, event.club, event.final) == ("2026-03-04", "B&K", state.final)
        assert (again.rules, again.entrants) == (state.rules, state.entrants)
        assert list(again.seating.sittings()) == list(state.seating.sittings())
        assert results_of(again) == results_of(state)
        assert again.match_book.line_ups == state.match_book.line_ups
        assert again.deals.boards == Report.for_director(state).deals
        for through_round in (None, 2):
            assert again.standings(through_round).places() == state.standings(through_round).places()
        checked = check(read_with_figures(data, "x", None, None).figures(), Report.for_director(again))
        assert checked.compared > 12
        assert checked.differences == []


@pytest.mark.parametrize("kind", KINDS)
def test_other_parsers_read_what_topboard_writes(kind):
    endplay_pbn = pytest.importorskip("endplay.parsers.pbn")
    for seed in range(8):
        state = random_event(kind, seed)
        boards = endplay_pbn.load(io.StringIO(written(state, "pbn").decode()))
        assert [(int(b.info["Session"]), b.board_num) for b in boards] == [(s, n) for s in (1, 2) for n in range(1, 7)]
        assert boards[1].deal.east.to_pbn() == state.deals.get(1, 2).hands["E"]
        listed = [result for result in state.entered() if result.outcome.status in ("played", "not_played")]
        rows = [row for b in boards if "ScoreTable" in b.info for row in b.info["ScoreTable"]["rows"]]
        assert sum("Bye" not in str(row) for row in rows) == len(listed)
        assert ElementTree.fromstring(written(state, "usebio")).findtext("EVENT/EVENT_DESCRIPTION") == state.name


def test_every_real_file_gives_the_same_standings_in_either_format(corpus):
    paths = [path for path in (corpus / "results").iterdir() if path.suffix in (".pbn", ".xml")]
    assert len(paths) > 20
    for path in paths:
        state = reopened(path.read_bytes())
        for name in FORMATS:
            again = reopened(written(state, name))
            assert again.standings().places() == state.standings().places(), (path.name, name)
            assert again.entrants == state.entrants


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_stripped_of_its_notes_still_holds_the_event(corpus, name):
    """As another program would read it."""
    state = reopened((corpus / "results" / "realbridge-mp-19.xml").read_bytes())
    bare = re.sub(rb"(?m)^\s*(%Topboard |<\?topboard ).*\n", b"", written(state, name))
    assert b"sitting" not in bare
    got, expected = ([replace(p, score=0) for p in each.standings().places()] for each in (reopened(bare), state))
    assert got == expected


@pytest.mark.parametrize(
    ("name", "old", "new"), [("pbn", b'"650"', b'"680"'), ("usebio", b"650</SCORE>", b"680</SCORE>")]
)
def test_a_score_corrected_in_the_file_counts(name, old, new):
    state = next(s for s in (random_event("matchpoints", n) for n in range(20)) if old in written(s, name))
    scores = [abs(result.outcome.score or 0) for result in reopened(written(state, name).replace(old, new)).entered()]
    assert 650 not in scores
    assert scores.count(680) == sum(abs(result.outcome.score or 0) in (650, 680) for result in state.entered()) > 0


def test_a_correction_that_a_ruling_would_hide_is_refused():
    data = written(random_event("matchpoints", 2), "usebio")
    with pytest.raises(InputError, match=r"x: line \d+: this score differs from the ruling in Topboard's note on line"):
        read_results(data.replace(b"<SCORE>-50<", b"<SCORE>-100<"), "x")


@pytest.mark.parametrize(
    ("note", "cause"),
    [
        ('command {"type":"revoke_code","table":"1"}', "cannot give the command 'revoke_code'"),
        ('command {"type":"adjust","entrant":"77","amount":1}', "no entrant 77"),
        ('rule {"method":"dice"}', "method"),
        ("sitting " + "[" * 100_000, "damaged"),
        ('event {"format":2}', "a later release"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_note_is_refused_with_its_line(note, cause):
    data = f"%Topboard {note}\n".encode() + written(random_event("matchpoints", 1), "pbn")
    with pytest.raises(InputError, match=f"x: line 1: .*{cause}"):
        reopened(data)


@pytest.mark.parametrize(("scale", "other"), [*permutations(["2/1/0", "1/0.5/0", "zero_based"], 2)])
def test_fines_and_carry_overs_keep_their_worth_on_another_matchpoint_scale(scale, other):
    room = event([420, 170, 140], [100, 170, 140], matchpoint_scale=scale)
    room.do(Adjust(entrant="1", amount=-1))
    room.do(SetEntrants(entrants=(replace(room.state.entrants["3"], carry_over=1.5, carry_over_boards=2),)))
    read = read_results(EXPORTS["pbn"].write(Report.for_director(room.state), "en"), "saved.pbn")
    read.change_rules(None, {"matchpoint_scale": other})
    percents = {place.id: place.percent for place in tournament_of(read).standings().places()}
    assert percents == pytest.approx({who: place.percent for who, place in room.places().items()})
    read.change_rules(None, {"method": "butler"})
    assert "although the scale is another" in read.notes[-1]


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (["--format", "pbn"], "is a folder"),
        (["--format", "pbn", "--set", "butler=1", "--set", "butler.a=1"], "a group"),
    ],
)
def test_a_slip_in_converting_gets_a_message(tmp_path, words, says):
    (tmp_path / "in.pbn").write_bytes(EXPORTS["pbn"].write(Report.for_director(event([420, 170]).state), "en"))
    refused = topboard("convert", tmp_path / "in.pbn", ".", *words)
    assert (refused.returncode, says in refused.stderr) == (2, True)
