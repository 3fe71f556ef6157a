"""What people call the columns of an entry list, in English and Norwegian."""

import re
from dataclasses import replace
from itertools import product

from topboard.formats.spreadsheets import Column, Row, Table

LOST_DIGITS = re.compile(r"[0-9](?:[.,][0-9]+)?E\+[0-9]+")  # as a spreadsheet shows a long number

_NOBODY = re.compile("[-\u2013\u2014]+")
_TOTALS = {"total", "totals", "totalt", "sum"}
_NUMBER = ["no", "nr", "number", "nummer", "num", "id"]
_PLAYER = ["player", "spiller"]
_NAME = ["name", "navn", "full name", "fullt navn", "deltaker"]
_SEATS = [
    "partner",
    "makker",
    "captain",
    "kaptein",
    "north",
    "south",
    "east",
    "west",
    "nord",
    "syd",
    "sør",
    "øst",
    "vest",
]
_DIRECTION = [
    *("dir", "ns/ew", "ns/øv", "retning", "startretning", "sitteretning"),
    *(
        f"{when} {what}"
        for when, what in product(("", "initial", "start", "starting"), ("direction", "seat", "seating"))
    ),
]
_FIRST = ["first name", "given name", "forename", "first", "fornavn"]
_LAST = ["last name", "family name", "surname", "last", "etternavn"]
_BODIES = ["member", "membership", "medlem", "medlems", "nbf", "ebu", "acbl", "wbf"]
_MEMBER = [*_BODIES, "mnr", "medl nr", *(f"{body} {word}" for body, word in product(_BODIES, _NUMBER))]
# A federation goes by its initials, such as ABF, SBU, DBV, FFB or PZBS, and a number may be called national.
_FEDERATION = (
    r"(?!club|klub|job|sub|hub|pub|lab|tab)([a-z]{1,3}b[abflsuv]i?|f[a-z]{1,2}b|nzb(ridge)?|aeb|b[fs]i|vbl)"
    r"|national(id)?|federation|forbunds?|licen[cs]e|lisens|masterpoints?"
)
_NATIONAL_NUMBER = rf"((player|spiller)[0-9]{{0,2}})?({_FEDERATION})(member(ship)?)?({'|'.join(_NUMBER)})[0-9]{{0,2}}"
_ENTRANT = ["pair", "par", "team", "lag", "start", "entry"]


def _each_player(name: str, words: list[str], others: tuple[str, ...] = ()) -> Column:
    """As in `Name`, `Name 2` and `Player 2 name`."""
    marks = ["", "a", "b", *map(str, range(1, 13))]
    forms = [f"{word} {mark}" for word, mark in product([*words, *others], marks)]
    for word, player, mark in product(words, [*_PLAYER, "partner", "makker"], marks):
        forms += [f"{player} {mark} {word}", f"{word} {player} {mark}", f"{player} {word} {mark}"]
    return Column(name, forms, required=False, repeats=True)


NAME = _each_player("name", _NAME, (*_PLAYER, *_SEATS, "names", "players", "spillere", "deltakere"))
FIRST_NAME = _each_player("first name", _FIRST)
LAST_NAME = _each_player("last name", _LAST)
MEMBER = replace(_each_player("member", _MEMBER), pattern=_NATIONAL_NUMBER)
CLUB = _each_player("club", ["club", "klubb", "clubs", "klubber"])
NUMBER = Column("number", [*_NUMBER, *(f"{who} {word}" for who, word in product(_ENTRANT, _NUMBER))], required=False)

ENTRY_COLUMNS = (
    NUMBER,
    NAME,
    MEMBER,
    CLUB,
    FIRST_NAME,
    LAST_NAME,
    Column("pair", ["par", "pairs"], required=False),  # its number or its names, as the cells show
    Column("team", ["lag", "teams"], required=False),  # likewise
    Column("team name", ["lagnavn"], required=False),
    Column("direction", _DIRECTION, required=False, repeats=True),
    Column("section", ["sect", "seksjon", "pulje"], required=False, repeats=True),
    Column("category", ["categories", "kategori", "class", "klasse", "strat", "stratum"], required=False, repeats=True),
    Column("handicap", ["hcp", "hcap", "handikap"], required=False),
    Column("carry-over", ["overført", "overføring"], required=False),
)
MEMBER_COLUMNS = (MEMBER, NAME, CLUB, NUMBER, FIRST_NAME, LAST_NAME)


def heads_entries(cell: str) -> bool:
    return any(
        each.heads(cell) for each in ENTRY_COLUMNS if each.name in ("name", "member", "pair", "team", "team name")
    )


def heads_a_list(cell: str) -> bool:
    """Alone on a line, `West` or `Player 1` is more likely someone's name."""
    return heads_entries(cell) and not re.search("[0-9]", cell) and cell.casefold() not in _SEATS


def put_players_in_order(table: Table) -> None:
    """So that `Member 2` goes with `Name 2` wherever it stands."""
    headings = table.header.cells if table.header else ()
    for places in table.places.values():
        marks = {place: re.search(r"[0-9]+|\b[AaBb]$", headings[place][:100]) for place in places}
        numbers = {place: int(mark[0], 12) for place, mark in marks.items() if mark}
        if len(numbers) == len(places):
            places.sort(key=numbers.__getitem__)
    if len(table.places.get("first name", ())) != len(table.places.get("last name", ())) and has_split_names(table):
        raise table.grid.error(table.header.number if table.header else 1, "first and last names do not pair up")


def has_split_names(table: Table) -> bool:
    return "first name" in table and "last name" in table


def numbers_in(row: Row, column: str) -> list[str]:
    """Entry or member numbers, without what a spreadsheet adds when it takes them for amounts: `4 567`, `12.0`."""
    texts = row.texts(column)
    for text in texts:
        if LOST_DIGITS.fullmatch(text):
            raise row.error(f"{column}: {text} has lost digits; format the column as text, and enter it again")
    amounts = [re.fullmatch(r"([0-9]+|[0-9]{1,3}(?:[ .,'][0-9]{3})+)(?:[.,]0{0,2})?", text) for text in texts]
    return [re.sub("[^0-9]", "", found[1]) if found else text for found, text in zip(amounts, texts, strict=True)]


def names_in(row: Row) -> list[str]:
    """One for each player's column, empty or not."""
    first, last, whole = (
        ["" if _NOBODY.fullmatch(text) else text for text in row.texts(column)]
        for column in ("first name", "last name", "name")
    )
    if first and last:
        return [" ".join(filter(None, parts)) for parts in zip(first, last, strict=True)]
    if whole and len(whole) == len(first or last):  # beside `Surname`, `Name` is the first name; and the reverse
        pairs = zip(first, whole, strict=True) if first else zip(whole, last, strict=True)
        return [b if b.startswith(f"{a} ") else a if a.endswith(f" {b}") else f"{a} {b}".strip() for a, b in pairs]
    return whole or first or last


def refuse_totals(table: Table) -> None:
    if table.rows and next(filter(None, table.rows[-1].cells), "").casefold().removesuffix(":") in _TOTALS:
        raise table.rows[-1].error("this looks like a line of totals, not an entry; take it out")
