"""PBN as its standard allows it, and as programs other than Ruter write it."""

import pytest

from topboard.errors import InputError
from topboard.exports.check import check
from topboard.exports.report import Report
from topboard.formats.event_file import SECTIONS_ASSUMED
from topboard.formats.pbn.syntax import parse_pbn
from topboard.formats.results import read_results, read_with_figures
from topboard.formats.script import tournament_of
from topboard.model.result import Artificial

SCORES = "PairId_NS;PairId_EW;Score_NS;Score_EW"
PLAY = "PairId_NS;PairId_EW;Contract;Declarer;Result"
BOTH = f"{PLAY};Score_NS;Score_EW"
PLUS, MINUS, AVERAGE = (Artificial(grade=grade) for grade in ("average_plus", "average_minus", "average"))


def tags(**values):
    return "".join(f'[{name} "{value}"]\n' for name, value in values.items())


def board(rows, columns=SCORES, number=1, **more):
    return tags(Board=number, **{"Scoring": "MP", **more}, ScoreTable=columns) + f"{rows}\n\n"


def read(text):
    return read_results(text.encode("utf-8-sig"), "x")


def percents(text):
    return {place.id: round(place.percent, 2) for place in tournament_of(read(text)).standings().places()}


def scores(text):
    return [(row.board, row.outcome.score) for row in read(text).rows]


def outcome(cells, columns=BOTH, **more):
    event = read(board(f"1 2 {cells}", columns, **more))
    return event.rows[0].outcome, event.notes


TWO = board("1 2 420 -", Event="A") + board("1 2 - 50", number=2, Event="A")


@pytest.mark.parametrize(
    "text",
    [
        TWO.replace("\n\n", "\n"),
        TWO.replace("\n", "\n\n"),
        TWO.replace("[ScoreTable", "\n[ScoreTable"),
        TWO.replace("[Scoring", '[Score "NS 420"]\n[Score "NS 420"]\n[Scoring'),
        TWO.replace("[Scoring", '[Score "NS 420"]\n[Score "NS 420"]\n[Scoring').replace("\n\n", "\n"),
        TWO.replace("[ScoreTable", '[Event "B"]\n[ScoreTable', 1),
        TWO.replace("[ScoreTable", '[Board "1"]\n[ScoreTable', 1),
        TWO.replace('[Board "2"]', '[\nBoard\n"2"\n]'),
        TWO.replace('[Board "2"]', "[Board 2]"),
        TWO.replace("[Scoring", '[Teacher\'s Note "x"]\n[Hint]\n[Note "1: open]\n[Scoring'),
        TWO.replace('EW"]\n', 'EW"] '),
        TWO.replace("1 2 ", "1 2\n"),
        f"From a letter:\n<PBN>\n{TWO.strip()}\n</PBN>\n",
        tags(Event="##A", Scoring="##MP") + "\n" + TWO.replace('[Scoring "MP"]\n', ""),
    ],
)
def test_each_result_stays_on_its_board_however_games_are_laid_out(text):
    assert (scores(text), read(text).notes) == ([(1, 420), (2, -50)], [])


def test_a_repeated_tag_is_ignored_unless_results_would_go_with_it():
    event = read(TWO.replace("[ScoreTable", '[Scoring "IMP;Cross"]\n[ScoreTable', 1))
    assert event.rules.method == "matchpoints"
    assert event.notes == ["Line 4 gives Scoring a second value in one game, and the first is used."]
    with pytest.raises(InputError, match="line 5: this game has another ScoreTable on line 3"):
        read(board(f"1 2 420 -\n{tags(ScoreTable=SCORES)}3 4 - 50"))


def test_inherited_values():
    sites = ["##Oslo", None, "#", "Bergen", None]
    text = "\n".join(tags(Board=n, **({"Site": site} if site else {})) for n, site in enumerate(sites, start=1))
    assert [game.get("Site") for game in parse_pbn(text).games] == ["Oslo"] * 3 + ["Bergen"] * 2


def test_a_line_may_hold_several_rows_but_a_short_row_is_not_filled_from_the_next():
    assert scores(board("1 2 420 - 3 4 - 50")) == [(1, 420), (1, -50)]
    with pytest.raises(InputError, match="line 5: ScoreTable has 4 columns, but this row has 2"):
        read(board("1 2 420 -\n3 4\n50 60"))


def test_widths_part_bare_names_and_blank_cells():
    columns = r"PairId_NS\2R;PairId_EW\2R;Score_NS\4R;Score_EW\4R;Names_NS\12L;Names_EW"
    rows = " 1  2  420      Ek-van Dam   Li-de Wit\n 3  4        50 Oak-Ashworthy Elm-Fir"
    event = read(board(rows, columns))
    assert [row.outcome.score for row in event.rows] == [420, -50]
    assert [each.names for each in event.entrants] == [["Ek-van Dam"], ["Li-de Wit"], ["Oak-Ashworthy"], ["Elm-Fir"]]
    with pytest.raises(InputError, match="this row has 3"):
        read(board(" 1  2  110", columns))


def test_names_are_parted_by_a_semicolon_and_can_stand_for_numbers():
    rows = ['"Ek, Ann;Li, Bo" "Oak;Ash" 420', '"Ash;Oak" "Ek, Ann;Li, Bo" 50']
    event = read("".join(board(row, "Names_NS;Names_EW;Score_NS", n) for n, row in enumerate(rows, start=1)))
    assert [(each.id, each.names) for each in event.entrants] == [("1", ["Ek, Ann", "Li, Bo"]), ("2", ["Oak", "Ash"])]
    assert [row.ns for row in event.rows] == [("1",), ("2",)]


@pytest.mark.parametrize(
    "text",
    [
        board("A 1 2 450 - 4 0\nA 3 4 420 - 2 2\nB 1 2 - 100 0 4", f"Section;{SCORES};MP_NS;MP_EW"),
        board("1 2 450 - 4 0\n3 4 420 - 2 2", f"{SCORES};MP_NS;MP_EW", Section="A")
        + board("1 2 - 100 0 4", f"{SCORES};MP_NS;MP_EW", Section="B"),
    ],
)
def test_sections_that_share_numbers_are_kept_apart_without_totals(text):
    assert percents(text) == {"A1": 100, "B2": 100, "A3": 50, "A4": 50, "A2": 0, "B1": 0}
    assert read(text).notes == [SECTIONS_ASSUMED]
    found = check(
        read_with_figures(text.encode(), "x", None, None).figures(), Report.for_director(tournament_of(read(text)))
    )
    assert (found.compared, found.differences) == (6, [])


def test_a_pair_that_moves_to_another_section_stays_one_pair():
    text = "".join(
        board(f"{one} 1 2 450 -\n{other} 3 4 420 -", f"Section;{SCORES}", number)
        for number, one, other in ((1, "A", "B"), (2, "B", "A"))
    )
    assert percents(text) == {"1": 100, "4": 100, "2": 0, "3": 0}


def test_a_mitchell_in_which_no_number_meets_itself_has_two_winners():
    got = percents(board("1 2 450 -\n2 3 420 -\n3 1 170 -"))
    assert got == {"1NS": 100, "2NS": 50, "3NS": 0, "1EW": 100, "3EW": 50, "2EW": 0}


@pytest.mark.parametrize("names", [(1, 2), ("Afternoon", "Evening")])
def test_sessions_with_the_same_boards_and_rounds_are_not_compared(names):
    rows = ("1 1 2 450 -\n1 3 4 420 -", "1 1 2 110 -\n1 3 4 90 -")
    text = "".join(board(each, f"Round;{SCORES}", Session=name) for each, name in zip(rows, names, strict=True))
    assert percents(text) == {"1": 100, "4": 100, "2": 0, "3": 0}
    assert [(row.session, row.round) for row in read(text).rows] == [(1, 1), (1, 1), (2, 2), (2, 2)]


@pytest.mark.parametrize(
    ("marking", "score", "says"),
    [("NS", 620, "file's vulnerability"), ("Both", 620, "file's"), ("Love", 420, None), ("red", 420, "cannot be read")],
)
def test_a_contract_is_scored_as_the_board_was_marked(marking, score, says):
    got, notes = outcome("4S N 10", PLAY, Vulnerable=marking)
    assert (got.score, [says in note for note in notes]) == (score, [True] * bool(says))


@pytest.mark.parametrize(
    ("cells", "score"),
    [
        *((f"{word} - - - -", 0) for word in ("PO", "Pass", "AP", '"All Pass"', "Rundpass", "passe", "PAS")),
        ("- - - PASS PASS", 0),
        ("- - Pass - -", 0),
        ("4S ^S ^10 - -", 420),
        ('4S N "EW 3" - -', 420),
        ("4S N +1 - -", 450),
        ("3SA Ø = - -", -400),
        ("4Sx-2 V - - -", 300),
        ("4S N 10 420 0", 420),
        ("4S N 9 0 50", -50),
        ("4S N 9 −50 50", -50),
        ("4S N 10 420.0 -", 420),
        ("4S N 10 ^170 -", 170),
        ("NP - - 0 0", None),
    ],
)
def test_spellings_of_a_score(cells, score):
    got, notes = outcome(cells)
    assert (got.score, got.ns_award, notes) == (score, None, [])


@pytest.mark.parametrize(
    ("cells", "awards"),
    [
        ("A A A - -", (AVERAGE, AVERAGE)),
        ("AVE - - 0 0", (AVERAGE, AVERAGE)),
        ("- - - Middels -", (AVERAGE, AVERAGE)),
        ("- - - Ave+ Ave-", (PLUS, MINUS)),
        ("- - - MOY- MOY+", (MINUS, PLUS)),
        ("A+/A+ - - - -", (PLUS, PLUS)),
        ("- - 40/60 - -", (MINUS, PLUS)),
        ("- - - A6050 -", (PLUS, AVERAGE)),
        ("- - - ^60 ^40", (Artificial(percent=60), Artificial(percent=40))),
    ],
)
def test_spellings_of_an_average(cells, awards):
    got, notes = outcome(cells)
    assert ((got.ns_award, got.ew_award), notes) == (awards, [])


@pytest.mark.parametrize(
    ("scoring", "unit", "real", "awarded", "expected"),
    [
        ("MP", "Percentage", "75 25", "^60 ^40", (2.4, 1.6)),
        ("MP", "MP", "3 1", "^2.4 ^2.0", (2.4, 2)),
        ("MP2", "MP", "? ?", "^1.2 ^0.8", (1.2, 0.8)),
        ("IMP;Butler", "IMP", "1 -1", "^2 ^-3", (2, -3)),
        ("IMP;Cross", "IMP", "1 -1", "^4 ^-6", (4, -6)),
    ],
)
def test_points_after_a_caret_are_awarded_as_they_stand(scoring, unit, real, awarded, expected):
    rows = f"1 2 420 - {real}\n3 4 400 - {real}\n5 6 - - {awarded}"
    state = tournament_of(read(board(rows, f"{SCORES};{unit}_NS;{unit}_EW", Scoring=scoring)))
    got = {place.id: place.score for place in state.standings().places()}
    assert (got["5"], got["6"]) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize(
    ("cells", "says"),
    [("4Z N 10 420 -", "cannot be read"), ("4S N 14 420 -", "cannot be read"), ("4S N 9 420 -", "does not fit")],
)
def test_a_doubtful_contract_beside_a_sound_score_is_a_warning(cells, says):
    got, (note,) = outcome(cells)
    assert (got.score, "line 4" in note, says in note) == (420, True, True)


def test_a_doubtful_contract_alone_is_refused_and_a_lone_average_is_warned_of():
    with pytest.raises(InputError, match="line 4: '4Z' is not a contract"):
        outcome("4Z N 10 - -")
    got, (note,) = outcome("- - - A+ -")
    assert (got.ns_award, got.ew_award, "the opposite" in note) == (PLUS, MINUS, True)


@pytest.mark.parametrize(("scoring", "best"), [("IMP", 8), ("", 4)])
def test_a_method_that_is_not_stated_is_assumed_and_can_be_given(scoring, best):
    event = read(board("1 2 420 -\n3 4 170 -\n5 6 - 50", Scoring=scoring))
    assert event.notes[0].startswith("The file does not say how")
    assert tournament_of(event).standings().places()[0].score == best
    event.change_rules("standard", {"method": "butler"})
    assert tournament_of(event).standings().places()[0].score == 6  # 420 against the middle score


def test_a_modifier_that_is_not_applied_is_named():
    assert "'ascherman'" in read(board("1 2 420 -", Scoring="MP;Ascherman")).notes[0]


@pytest.mark.parametrize(("program", "total"), [("Magic Contest France - and so on", 11.4), ("Magic Contest", 11.33)])
def test_the_french_magic_contest_adds_tenths(program, total):
    """By Neuberg, the best of three results where four are due is 5 × 4 / 3 - 1."""
    rows = "1 2 420 -\n3 4 170 -\n5 6 110 -\n7 8 A A"
    event = read(board(rows, Application=program) + board(rows, number=2))
    assert round(tournament_of(event).standings().places()[0].score, 2) == total


def room(name, number=1, **more):
    return tags(Board=number, Room=name, Scoring="IMP", **more) + "\n"


def match(text):
    return [(m.home, m.home_imps, m.away_imps) for m in tournament_of(read(text)).scorer.matches()]


OWLS, GAME = {"HomeTeam": "Owls", "VisitTeam": "Larks"}, {"Contract": "4S", "Declarer": "N", "Result": 10}


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (room("Open", Score="NS 420", **OWLS) + room("Closed", Score="NS 170"), ("Owls", 6, 0)),
        (room("Open", Score="NS 420") + room("Closed", Score="NS 170"), ("Home", 6, 0)),
        (room("Open", **GAME, **OWLS) + room("Closed", Contract="Pass"), ("Owls", 9, 0)),
        (room("Open", **GAME, **OWLS, Vulnerable="All") + room("Closed", Score="0"), ("Owls", 12, 0)),
        (room("Open", Contract="4Z", Score="EW 420", **OWLS) + room("Closed", Score="NS 0"), ("Owls", 0, 9)),
    ],
)
def test_a_match_with_a_game_for_each_room(text, expected):
    assert match(text) == [expected]


def test_several_matches_need_their_teams():
    with pytest.raises(InputError, match="HomeTeam and VisitTeam are missing"):
        read((room("Open", Score="NS 420") + room("Closed", Score="NS 170")) * 2)
