import pytest

from tests.support.workbooks import xlsx, zipped
from topboard.errors import InputError
from topboard.formats.spreadsheets import Column, read_table

COLUMNS = [Column("name", ["navn"]), Column("points", ["poeng"]), Column("member", ["medlemsnr"], required=False)]
CLEAN = "name;points;member\nBjørn Ås;1,5;007\nÆsa;2;\n"


def read(source):
    rows = read_table(source, COLUMNS, "list.csv").rows
    return [(row.text("name"), row.number("points"), row.text("member")) for row in rows]


@pytest.mark.parametrize(
    "source",
    [
        CLEAN,
        *(CLEAN.encode(each) for each in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")),
        CLEAN.replace(";", "\t").replace("\n", "\r"),
        "sep=;\r\n" + CLEAN,
        'name, points, member\n"Bjørn Ås" , "1,5", ="007"\nÆsa,2',
        "Club night, 3 May\n\n;;\n;Medlemsnr.; NAVN ;Poeng;Paid\n;007;Bjørn\u00a0A\u030as;1½;yes\n\n;;Æsa;2,00\n",
        xlsx([["Title"], [], ["Navn", "Poeng", "member"], ["Bjørn Ås", 1.5, 7], ["Æsa", 2]], formats={"C4": "000"}),
        xlsx([["Notes"]], [["name", "points", "member"], ["Bjørn Ås", "1 1/2", "007"], ["Æsa", 2.0]]),
    ],
    ids=lambda source: repr(source[:12]),
)
def test_ordinary_variations_read_alike(source):
    assert read(source) == [("Bjørn Ås", 1.5, "007"), ("Æsa", 2, "")]


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("½", 0.5),
        ("-2½", -2.5),
        ("\u22123", -3),
        (",5", 0.5),
        ("1 234,5", 1234.5),
        ("1,234.5", 1234.5),
        ("55 %", 55),
        ("1.25E+01", 12.5),
    ],
)
def test_numbers(text, value):
    assert read(f"name;points\nA;{text}")[0][1] == value


def test_three_decimals_are_taken_where_they_cannot_be_thousands():
    assert read("name;points\nA;1,234\nB;0,5")[0][1] == 1.234
    assert read(xlsx([["name", "points"], ["A", 1.234]]))[0][1] == 1.234


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("name;points\n\nA;1,234", "list.csv, line 3: points: '1,234' may be decimals or thousands"),
        ("name;points\nA;nan", "line 2: points: 'nan' is not a number"),
        ("name;points\nA;11/2", "not a number"),
        ("name;points\n#REF!;1", "line 2: name holds the spreadsheet's error"),
        ("name,points\nA,1,5", "line 2: 3 cells, but 2 columns"),
        ('name,points\nA,1\n"B,2\nC,3', "line 3: a quotation mark"),
        ("name,navn,points\nA,B,1", "line 1: both 'name' and 'navn'"),
        ("name,score\nA,1", "line 1: the header has no column for points"),
        ("A,1", "no line names the columns, such as name, points"),
        (b" \n", "list.csv: it is empty"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\r", "list.csv: "),
        (b"\xd0\xcf\x11\xe0", "old .xls"),
        ("a\n" * 100_001, "more than 100,000 lines"),
        ("a," * 20_000, "line 1: more than 16,384 columns"),
        (b"a" * 10_000_001, "larger than 10 MB"),
        (zipped({"xl/sharedStrings.xml": b" " * 50_000_001}), "unzips to more than 50 MB"),
        (zipped({"xl/sharedStrings.xml": b" " * 10}), "damaged"),
        (xlsx([["name", "points"], ["A", "=1+1"]]), "line 2: the formula =1\\+1 has no saved value"),
        (xlsx([["name", "points"]], [["name", "points"]]), "both hold such a table"),
    ],
    ids=lambda each: repr(each[:12]),
)
def test_what_is_ambiguous_or_broken_is_refused_with_its_cause(source, message):
    with pytest.raises(InputError, match=message):
        read(source)
