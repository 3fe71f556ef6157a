"""Lists with a direction, a federation's own headings, spare columns, or headings that Topboard does not know."""

import pytest

from tests.support.workbooks import xlsx
from topboard.errors import InputError
from topboard.formats.entries.columns import MEMBER_COLUMNS
from topboard.formats.entries.layout import Layout, UnknownColumnsError, sample_of
from topboard.formats.entries.lists import read_entries
from topboard.formats.entries.members import read_members
from topboard.formats.entries.people import read_people

CZECH = "Hájek 2025\nČíslo;Příjmení;Jméno;Obec\n11;Čáp;Jiří;Brno\n12;Volavka;Věra;Zlín\n"
MEMBERS = [("11", "Jiří Čáp"), ("12", "Věra Volavka")]


def entries(source, form="pairs", **layout):
    return {e.id: e.team or " - ".join(e.names) for e in read_entries(source, form, layout=Layout(**layout)).entrants}


def members(source, **layout):
    """As both readers of a member list have them."""
    listed = [(each.member, each.name) for each in read_members(source, layout=Layout(**layout)).members]
    assert [(each.member, each.name) for each in read_people(source, layout=Layout(**layout)).people] == listed
    return listed


@pytest.mark.parametrize(
    "source",
    [
        "PairNumber,Name,Initial Seating\n1,Ann,1-NS\n1,Bob,1-NS\n1,Cy,1-EW\n1,Di,1-EW",
        "Pair;Direction;Name 1;Name 2\n1;N/S;Ann;Bob\n1;e-w;Cy;Di",
        "Parnr;Retning;Navn\n1;Nord;Ann\n1;Øst;Cy\n1;Syd;Bob\n1;Vest;Di",
        "No;Seat;Names\n1;A1 NS;Ann - Bob\n1;A1 ØV;Cy - Di",
    ],
)
def test_a_number_that_both_directions_have_gets_its_direction(source):
    assert entries(source) == {"1NS": "Ann - Bob", "1EW": "Cy - Di"}


def test_a_section_or_a_direction_is_added_only_where_numbers_repeat():
    heading = "Section;Pair;Direction;Names\n"
    assert list(entries(heading + "A;1;NS;Ann - Bob\nB;1;EW;Cy - Di")) == ["A1", "B1"]
    read = read_entries(heading + "A;1;NS;Ann - Bob\nB;2;EW;Cy - Di", "pairs")
    assert [each.id for each in read.entrants] == ["1", "2"]
    assert read.notes == ["the pasted text: these columns are not used: Section, Direction."]
    with pytest.raises(InputError, match="line 3: number 1 is also given on line 2"):
        entries(heading + "A;1;NS;Ann - Bob\nA;1;later;Cy - Di")


@pytest.mark.parametrize(
    "heading",
    ["ABF No", "abf number", "NZB #", "SBU No.", "DBV-Nr", "FFB no", "PZBS ID", "CBAI No", "National ID Number"],
)
def test_any_federations_number_is_the_member_number(heading):
    assert members(f"Name,{heading},Mob No,Club No\nAnn Lee,100011,5550100,4") == [("100011", "Ann Lee")]
    (pair,) = read_entries(f"Name 1,{heading} 1,Name 2,{heading} 2\nAnn,11,Bob,22", "pairs").entrants
    assert [each.member for each in pair.players] == ["11", "22"]


def test_the_clubs_own_member_number_goes_before_a_federations():
    assert members("ABF No,Name,Member no\n100011,Ann Lee,7") == [("7", "Ann Lee")]


@pytest.mark.parametrize("units", ["-;;;-", "-;-;-;-", ";(text);(text);[%]", "---;---;---;---", ";;;%"])
def test_a_row_of_units_is_no_entry(units):
    assert entries(f"No;Name 1;Name 2;Handicap\n{units}\n1;Ann;Bob;2\n2;Cy;-;") == {"1": "Ann - Bob", "2": "Cy"}


@pytest.mark.parametrize("source", ["1,1,Owls\n2,2,Larks", "1;4;Owls\n2;3;Larks", "1\tOwls\t55.5\n2\tLarks\t44.5"])
def test_a_spare_number_is_never_taken_for_a_name(source):
    with pytest.raises(UnknownColumnsError, match=r"line 1: it is unclear what [\d.]+ stands for"):
        entries(source, "teams")


def test_a_spare_number_that_passes_for_a_members_is_noted():
    for source, form in (("1;4;Ann;Bob\n2;3;Cy;Di", "pairs"), ("1,4,Ann\n2,3,Cy", "individual")):
        assert "a number such as 4 is taken as a member number" in read_entries(source, form).notes[0]
    assert read_entries("1;104;Ann;105;Bob\n2;103;Cy;106;Di", "pairs").notes == []


def test_the_user_says_which_column_is_which():
    assert entries("1,1,Owls\n2,2,Larks", "teams", columns="number,-,team-name") == {"1": "Owls", "2": "Larks"}
    assert entries("Hráč;Hráčka\nAnn;Bob", columns="name, name", first_line=2) == {"1": "Ann - Bob"}
    with pytest.raises(UnknownColumnsError):
        read_members(CZECH)
    for source in (CZECH, xlsx([line.split(";") for line in CZECH.splitlines()]), CZECH.split("\n", 2)[2]):
        assert members(source, columns="member,last name,first name") == MEMBERS
    assert members(CZECH.encode("cp1250"), columns="member,last name,first name", encoding="cp1250") == MEMBERS


def test_chosen_columns_go_before_the_headings():
    assert members("No,Name,Member\n11,Jiří Čáp,yes", columns="member,name") == MEMBERS[:1]


def test_a_workbook_needs_no_character_set():
    assert members(xlsx([["Member", "Name"], *MEMBERS]), encoding="cp1251") == MEMBERS


def test_a_sample_shows_the_top_of_the_list():
    sample = sample_of(CZECH.replace("Obec", "Club").encode("cp1250"), MEMBER_COLUMNS, "list", "cp1250")
    assert (sample.columns, sample.first_line) == (["-", "-", "-", "club"], 3)
    assert sample.lines[2].cells == ("11", "Čáp", "Jiří", "Brno")


@pytest.mark.parametrize(
    ("layout", "cause"),
    [
        ({"columns": "member,shoe size"}, "cannot be 'shoe size': choose from member, name"),
        ({"columns": "-,-"}, "at least one"),
        ({"columns": "member,-,-,-,name"}, "no column 5"),
        ({"columns": "number,number,name"}, "Only one column can be 'number'"),
        ({"columns": "member,name", "first_line": 9}, "holds no members"),
        ({"first_line": 2}, "only together with its columns"),
    ],
)
def test_a_layout_that_does_not_fit_is_refused(layout, cause):
    with pytest.raises(InputError, match=cause):
        members(CZECH, **layout)
