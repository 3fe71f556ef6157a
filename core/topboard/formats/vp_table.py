"""A VP table of the user's own, from CSV, xlsx or pasted text."""

import re

from topboard.errors import InputError
from topboard.formats.spreadsheets import Column, Row, read_table
from topboard.model.match_rules import Band
from topboard.model.shapes import from_plain
from topboard.scoring.victory_points.scales import check_own_table

_COLUMNS = (
    Column("margin", ["imps", "imp", "imp from", "imp margin", "from", "difference", "differanse", "fra"]),
    Column("winner", ["winner vp", "won", "vinner"]),
    Column("loser", ["loser vp", "lost", "taper"]),
    Column("boards", ["spill"], required=False),
)


def read_vp_table(source: bytes | str, file: str = "the pasted text") -> tuple[Band, ...]:
    bands = tuple(_band(row) for row in read_table(source, _COLUMNS, file).rows)
    if not bands:
        raise InputError(f"{file}: the table has no lines")
    try:
        check_own_table(bands)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    return bands


def _band(row: Row) -> Band:
    """A margin may be written as a range, `3-4` or `21+`; where it starts is what counts."""
    span = re.fullmatch(r"([0-9]{1,6}) ?(?:\+|[-\N{EN DASH}] ?[0-9]*)", row.text("margin"))
    band = {
        "margin": int(span[1]) if span else row.whole("margin"),
        "winner": row.number("winner"),
        "loser": row.number("loser"),
        "boards": row.whole("boards") if row.text("boards") else None,
    }
    try:
        return from_plain(Band, band)
    except InputError as error:
        raise row.error(str(error)) from None
