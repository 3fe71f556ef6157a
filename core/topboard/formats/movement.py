"""A club's own movement, from a table with one line for each table in each round."""

import re

from topboard.errors import InputError
from topboard.formats.spreadsheets import Column, Row, read_table
from topboard.model.record import MAX_BOARD, MAX_ROUNDS
from topboard.model.rules import Form
from topboard.model.shapes import from_plain
from topboard.model.sitting import Sitting
from topboard.movements.plan import Movement

_COLUMNS = [
    Column("round", ["runde", "rnd"]),
    Column("table", ["bord", "tbl"]),
    Column("ns", ["north-south", "ns pair", "nord-syd", "nord-sør"]),
    Column("ew", ["east-west", "ew pair", "øv", "øst-vest"]),
    Column("boards", ["board", "spill"], required=False),
    Column("set", ["board set", "sett"], required=False),
    Column("segment", required=False),
]
_NOBODY = ("", "-", "–", "0", "bye")
_MOST_BOARDS = 200  # at one sitting


def read_movement(source: bytes | str, form: Form, boards_per_round: int = 3, file: str = "the movement") -> Movement:
    """`boards_per_round` is the size of a set, where the table numbers sets and not boards."""
    table = read_table(source, _COLUMNS, file)
    if "boards" not in table and "set" not in table:
        raise InputError(f"{file}: there is no column `boards` (such as 1-3) or `set`.")
    sittings: dict[tuple[int, int, int], Sitting] = {}
    for row in table.rows:
        ns, ew = _side(row, "ns", form), _side(row, "ew", form)
        number, at = _within(row, "round", MAX_ROUNDS), _within(row, "table", 99_999)
        segment = _within(row, "segment", MAX_ROUNDS, 1)
        if (number, at, segment) in sittings:
            raise row.error(f"table {at} comes twice in round {number}")
        boards = _boards(row, boards_per_round)
        if ns and ew and not boards:
            raise row.error("no boards are given")
        if ns or ew:
            sittings[number, at, segment] = Sitting(
                round=number, table=at, ns=ns, ew=ew, boards=boards, segment=segment
            )
    if not any(not s.sit_out for s in sittings.values()):
        raise InputError(f"{file}: nobody plays in this movement.")
    size = min(max(len(s.boards) for s in sittings.values()), 64)
    listed = [sittings[key] for key in sorted(sittings)]
    return from_plain(Movement, {"kind": "custom", "boards_per_round": size, "sittings": listed})


def _within(row: Row, column: str, most: int, default: int | None = None) -> int:
    if not 1 <= (value := row.whole(column, default)) <= most:
        raise row.error(f"{column} must be from 1 to {most}, not {value}")
    return value


def _side(row: Row, column: str, form: Form) -> tuple[str, ...]:
    text = row.text(column)
    if text.casefold() in _NOBODY:
        return ()
    if form != "individual":
        return (str(_within(row, column, 99_999)),)
    if not (players := re.fullmatch(r"([0-9]{1,5})(?:\s*[-+&/ ]\s*([0-9]{1,5}))?", text)):
        raise row.error(f"{column}: {text[:40]!r} is not two players' numbers, such as 3+8")
    if not players[2] and all(row.text(side).casefold() not in _NOBODY for side in ("ns", "ew")):
        raise row.error(f"{column} needs two players, such as 3+8")
    return tuple(str(int(player)) for player in players.groups() if player)


def _boards(row: Row, size: int) -> tuple[int, ...]:
    text = row.text("boards")
    if not text:
        last = _within(row, "set", MAX_BOARD // size) * size if row.text("set") else 0
        return tuple(range(last - size + 1, last + 1)) if last else ()
    boards: list[int] = []
    for part in re.split(r"[,;+\s]+", re.sub(r"\s*[-–—−]\s*", "-", text[:2000])):
        span = re.fullmatch(r"([0-9]{1,4})(?:-([0-9]{1,4}))?", part)
        if not span or not 1 <= int(span[1]) <= int(span[2] or span[1]):
            hint = "If a spreadsheet has made a date of it, use a column `set`"
            raise row.error(f"boards: {text[:40]!r} is not like 1-3 or 1 2 3. {hint}")
        boards += range(int(span[1]), int(span[2] or span[1]) + 1)
        if len(boards) > _MOST_BOARDS or len(set(boards)) < len(boards):
            raise row.error(f"boards: {text[:40]!r} repeats a board or has more than {_MOST_BOARDS}")
    return tuple(boards)
