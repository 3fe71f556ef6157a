import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.workbooks import mutated, read_or_refused, xlsx
from topboard.errors import InputError
from topboard.formats.entries.lists import read_entries
from topboard.formats.entries.members import read_members
from topboard.model.entrant import Entrant, Player
from topboard.model.member import Member
from topboard.model.shapes import to_plain

HEADED = (
    "Klubbkveld\n\nParnr;Navn 1;Medlemsnr 1;Navn 2;Medlemsnr 2;Klubb;Kategori;Hcp;Betalt\n"
    "1;Åse Lie;0123;Bo Ek;4567;Fjord BK;junior, dame;2,5;ja\n2;Cy Dal;;Di Moe;890;;;-1;\n"
)
PAIRS = [("1", "", [("Åse Lie", "0123"), ("Bo Ek", "4567")]), ("2", "", [("Cy Dal", ""), ("Di Moe", "890")])]
MEMBERS = "Medlemsnr;Fornavn;Etternavn;Klubb\n0123;Åse;Lie;Fjord BK\n4567;Bo;Ek;Fjord BK\n;Cy;Dal;\n"
WORKBOOK = xlsx(
    [
        ["No.", "Player 1", "Player 2", "Member 1", "Member 2"],
        [1, "Åse Lie", "Bo Ek", "0123", 4567],
        [2, "Cy Dal", "Di Moe", None, 890],
    ]
)


def read(source, form="pairs"):
    return [(e.id, e.team, [(p.name, p.member) for p in e.players]) for e in read_entries(source, form).entrants]


def names(source, form):
    return [(number, team, [name for name, _ in players]) for number, team, players in read(source, form)]


@pytest.mark.parametrize(
    "source",
    [
        HEADED.encode("cp1252"),
        WORKBOOK,
        "Name 1,Name 2,Member 2,Member 1\nÅse Lie,Bo Ek,4567,0123\nCy Dal,Di Moe,890,",
        "Pair,First name,Surname,EBU no\n1,Åse,Lie,0123\n1,Bo,Ek,4567\n2,Cy,Dal,\n,Di,Moe,890",
        "#;Pair;Member 1;Member 2\n1;Åse Lie & Bo Ek;0123;4567\n2;Cy Dal & Di Moe;;890",
        "Club night - 3 May\n1. Åse Lie (0123) - Bo Ek (4567)\n2) Cy Dal og Di Moe (890)",
        "Spillere:\nÅse Lie 0123, Bo Ek 4567\n\nCy Dal / Di Moe 890",
        "1\tÅse Lie\t0123\tBo Ek\t4567\n2\tCy Dal\t\tDi Moe\t890",
        "```csv\nNo;Name;Member;Name;Member\n1.0;Åse Lie;0123;Bo Ek;4 567\n2.0;Cy Dal;;Di Moe;890,00\n```\n",
        "0123 Åse Lie \u2013 4567 Bo Ek\nCy Dal + Di Moe 890",
    ],
    ids=lambda source: repr(source[:14]),
)
def test_one_list_of_pairs_written_in_many_ways(source):
    assert read(source) == PAIRS


def test_clubs_categories_and_handicaps_are_read_and_unused_columns_named():
    listed = read_entries(HEADED, "pairs", "list.csv")
    assert [(e.club, e.categories, e.handicap) for e in listed.entrants] == [
        ("Fjord BK", ("junior", "dame"), 2.5),
        ("", (), -1),
    ]
    assert listed.notes == ["list.csv: these columns are not used: Betalt."]


@pytest.mark.parametrize(
    "source",
    [
        "Lag;Spiller 1;Spiller 2;Spiller 3;Spiller 4\nOwls;Al;Bo;Cy;Di\nRooks & Co",
        "Team,Name\nOwls,Al\n,Bo\nOwls,Cy\nOwls,Di\nRooks & Co,",
        "Team;Players\nOwls;Al, Bo, Cy, Di\nRooks & Co",
        "1. Owls: Al, Bo, Cy and Di\n2. Rooks & Co",
        "Owls\tAl\tBo\tCy\tDi\nRooks & Co",
    ],
)
def test_one_list_of_teams_written_in_many_ways(source):
    assert names(source, "teams") == [("1", "Owls", ["Al", "Bo", "Cy", "Di"]), ("2", "Rooks & Co", [])]


@pytest.mark.parametrize(
    "source", ["Name\nLie, Åse\n李明-Bo", "Name;Paid\nLie, Åse;yes\n李明-Bo;no", "1 Lie, Åse\n2 李明-Bo"]
)
def test_individuals(source):
    assert names(source, "individual") == [("1", "", ["Lie, Åse"]), ("2", "", ["李明-Bo"])]


def test_numbers_alone_get_their_names_from_the_member_list():
    members = read_members(MEMBERS).members
    listed = read_entries("Member 1,Member 2\n123,4567\n", "pairs", members=members)
    assert listed.entrants == [
        Entrant(
            id="1",
            players=(Player(name="Åse Lie", member="0123"), Player(name="Bo Ek", member="4567")),
            club="Fjord BK",
        )
    ]


CLUB = [
    Member(member=str(number), name=f"Member {chr(97 + (number - 101) % 26)}") for number in (7, 8, *range(101, 121))
]


def numbers(source, form="pairs", members=CLUB):
    entrants = read_entries(source, form, members=members).entrants
    return [(e.id, *(p.member or p.name for p in e.players)) for e in entrants]


@pytest.mark.parametrize("between", [" - ", "-", " \u2013 ", " ", ", ", ",", ";", "\t", " & ", "/", " + ", " og "])
def test_two_member_numbers_are_a_pair(between):
    source = "101 102\n103 104\n7 8".replace(" ", between)
    assert numbers(source) == [("1", "101", "102"), ("2", "103", "104"), ("3", "7", "8")]


@pytest.mark.parametrize(
    ("source", "form", "expected"),
    [
        ("101 Member a - 102 Member b", "pairs", [("1", "101", "102")]),
        ("101 Member a - Gus Guest", "pairs", [("1", "101", "Gus Guest")]),
        ("101 - Gus Guest\nGil Guest - 102", "pairs", [("1", "101", "Gus Guest"), ("2", "Gil Guest", "102")]),
        ("101\n102 - 103", "pairs", [("1", "101"), ("2", "102", "103")]),
        ("101.0,102.0", "pairs", [("1", "101", "102")]),
        ("121 - 102", "pairs", [("1", "121", "102")]),
        ("101 Al Ace - Bo Void", "pairs", [("101", "Al Ace", "Bo Void")]),
        ("101. 102 - 103\n102 104 105", "pairs", [("101", "102", "103"), ("102", "104", "105")]),
        ("7 - 101 - 102\n9 - 103", "pairs", [("7", "101", "102"), ("9", "103")]),
        ("Club night\n2026-01-15\n101 - 102\n103 - 104", "pairs", [("1", "101", "102"), ("2", "103", "104")]),
        ("101\n102\n5 103", "individual", [("1", "101"), ("2", "102"), ("5", "103")]),
        ("101 Member a\n102 Al Ace", "individual", [("1", "101"), ("102", "Al Ace")]),
        ("101 102 103 104 105", "teams", [("1", "101", "102", "103", "104", "105")]),
        ("7 101 102 103 104", "teams", [("7", "101", "102", "103", "104")]),
    ],
)
def test_a_first_number_is_the_entry_s_or_a_member_s(source, form, expected):
    assert numbers(source, form) == expected


def test_long_numbers_alone_are_members_even_with_no_member_list():
    assert numbers("101 - 102\n103 - 104", members=()) == [("1", "101", "102"), ("2", "103", "104")]


@pytest.mark.parametrize("form", ["pairs", "individual"])
@pytest.mark.parametrize(
    "lines",
    [
        ["Al Ace", "Bo Void", "Cy Club", "Di Deuce", "Ed Entry", "Fi Finesse", "Gus Guest"],
        ["Al Ace", "Bo Void"],
        ["Al Ace", "West", "Bo Void"],
        ["Player 1", "Player 2", "Player 3"],
    ],
)
def test_one_name_on_each_line_loses_none(lines, form):
    for above in ([], ["Club night:"], ["Club night", "Names"]):
        assert [who for _, who in numbers("\n".join([*above, *lines]), form)] == lines


def test_a_title_stands_out_from_the_list_and_is_noted():
    for source in ("Club night\nAl - Bo\nCy - Di", "Club night\nNames\nAl - Bo\nCy - Di"):
        listed = read_entries(source, "pairs", "x")
        assert [each.names for each in listed.entrants] == [["Al", "Bo"], ["Cy", "Di"]]
        assert listed.notes == ["x, line 1: left out as a title."]
    assert numbers("Al\nBo\nCy - Di") == [("1", "Al"), ("2", "Bo"), ("3", "Cy", "Di")]


def test_doubts_are_noted_for_the_preview():
    members = [Member(member="123", name="Åse Lie")]
    notes = read_entries("1. Al Roe (123) - Bo Ek\n3. Bo Ek\nCy - Di", "pairs", "x", members=members).notes
    assert notes == [
        "x, line 3: no number, so it gets 2.",
        "x, line 1: the member list has Åse Lie for 123, not Al Roe.",
        "x, line 2: Bo Ek is also on line 1.",
        "x, line 2: pair 3 has only one player.",
    ]


def test_a_list_keeps_a_seat_s_ranking_list_but_gives_nobody_another_s_handicap():
    present = [
        Entrant(id=n, players=(Player(name=name),), field="NS", handicap=3) for n, name in (("1", "Al"), ("2", "Bo"))
    ]
    listed = read_entries("Al - Cy\nDi - Ed\nFi - Gus", "pairs", present=present)
    assert [(e.field, e.handicap) for e in listed.entrants] == [("NS", 3), ("NS", 0), (None, 0)]
    assert listed.replaces == ["1", "2"]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("1. Al - Bo\n1. Cy - Di", "line 2: number 1 is also given on line 1"),
        ("Al;Bo;Fjord BK", "line 1: 3 players are too many"),
        ("Al - Bo, Fjord BK", "line 1: 3 players are too many"),
        ("Name 1;Name 2;Member\nAl;Bo;123", "do not pair up"),
        ("Names;Member\nAl - Bo;123", "line 2: 2 names but fewer member numbers"),
        ("No;Name;Hcp\n1;Al;2\n1;Bo;3", "line 3: the handicap differs from line 2"),
        ("Names;Hcp\nAl - Bo;high", "line 2: handicap: 'high' is not a number"),
        ("Names;Hcp\nAl - Bo;9999999", "line 2: handicap"),
        ("No;Club\n1;Fjord BK", "line 1: the header has no column for names"),
        ("Member 1;Name 2;Member 2\n123;Bo;456", "do not pair up"),
        ("Name;Member\nAl;1.23457E+11", "line 2: member: .* has lost digits"),
        ("No;Names;Hcp\n1;Al - Bo;2\nTotal;;2", "line 3: this looks like a line of totals"),
        ("1.23457E+11;4567", "line 1: .* has lost digits"),
        ("No;Names\n", "holds no entries"),
    ],
)
def test_an_unclear_list_is_refused(source, message):
    with pytest.raises(InputError, match=message):
        read_entries(source, "pairs")


@pytest.mark.parametrize(
    "source", [MEMBERS, "0123,Åse Lie\n4567,Bo Ek", "Åse Lie\t0123\nBo Ek\t4567", "Nr;Navn\n0123;Åse Lie\n4567;Bo Ek"]
)
def test_member_lists(source):
    assert [(m.member, m.name) for m in read_members(source).members] == [("0123", "Åse Lie"), ("4567", "Bo Ek")]


def test_one_number_for_two_members_is_refused():
    with pytest.raises(InputError, match="line 3: number 7 belongs to Al on line 2"):
        read_members("Member,Name\n007,Al\n7,Bo")


SAMPLES = [
    HEADED.encode(),
    HEADED.encode("utf-16"),
    WORKBOOK,
    b"1. Al (12) - Bo\n2. Owls: Cy, Di",
    b"Team,Name\nA,Al\n,Bo",
]


@given(mutated(SAMPLES), st.sampled_from(["pairs", "teams", "individual"]))
def test_a_damaged_entry_list_gives_entrants_or_names_the_file(data, form):
    listed = read_or_refused(lambda: read_entries(data, form, "list.csv"), "list.csv")
    if listed is not None:
        assert len({entrant.id for entrant in listed.entrants}) == len(listed.entrants) > 0
        json.dumps(to_plain(listed), allow_nan=False, ensure_ascii=False).encode()


@given(mutated([MEMBERS.encode(), b"0123,Al\n4567,Bo", xlsx([["Member", "Name"], [1, "Al"]])]))
def test_a_damaged_member_list_gives_members_or_names_the_file(data):
    members = read_or_refused(lambda: read_members(data, "members.csv").members, "members.csv")
    if members is not None:
        assert members
        assert all(member.name and member.member for member in members)


def test_a_captain_is_one_of_the_players():
    (team,) = read_entries("Team,Captain,Player 2,Player 3,Player 4\nOwls,Al,Bo,Cy,Di", "teams", "teams.csv").entrants
    assert team.names == ["Al", "Bo", "Cy", "Di"]
