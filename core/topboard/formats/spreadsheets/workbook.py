"""The cells of an xlsx workbook, as the text that a spreadsheet shows."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from typing import Any

import openpyxl

from topboard.errors import InputError
from topboard.formats.spreadsheets.limits import MAX_CELLS, MAX_ROWS, MAX_SHEETS, MAX_UNZIPPED_BYTES

Rows = list[tuple[int, list[str]]]


def read_sheets(data: bytes) -> dict[str, Rows]:
    """The visible sheets that hold anything, by title."""
    try:
        with warnings.catch_warnings(action="ignore"):  # of styles and extensions, which hold no values
            return _read(data)
    except InputError:
        raise
    except Exception:  # zipfile, zlib, the XML parser and openpyxl each have their own
        raise InputError("it is damaged, or not an .xlsx workbook; save it again as .xlsx or as CSV") from None


def _read(data: bytes) -> dict[str, Rows]:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        # zipfile never gives more of a part than its stated size.
        if sum(part.file_size for part in parts) > MAX_UNZIPPED_BYTES:
            raise InputError(f"it unzips to more than {MAX_UNZIPPED_BYTES // 1_000_000} MB")
        has_formulas = False
        tags = 0
        for part in parts:
            if part.filename.endswith(".xml"):
                xml = archive.read(part)
                has_formulas |= bool(re.search(rb"<(\w+:)?f[ >]", xml))
                tags += xml.count(b"<")
                if xml.count(b"</row>") > MAX_ROWS:
                    raise InputError(f"it has more than {MAX_ROWS:,} lines")
        if tags > 2 * MAX_CELLS:
            raise InputError("it has too many cells")
    values = {title: rows for title, rows in _sheets(data, data_only=True) if rows}
    if has_formulas:
        for title, rows in _sheets(data, data_only=False):
            _require_values(title, rows, dict(values.get(title, [])))
    return values


def _sheets(data: bytes, *, data_only: bool) -> Iterator[tuple[str, Rows]]:
    with closing(openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)) as book:
        sheets: list[Any] = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        if len(sheets) > MAX_SHEETS:
            raise InputError(f"it has more than {MAX_SHEETS} sheets")
        seen = 0
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs state them wrongly
            rows = []
            for number, cells in enumerate(sheet.iter_rows(), 1):
                if (seen := seen + len(cells) + 1) > MAX_CELLS:
                    raise InputError("it has too many cells")
                if any(texts := [_text(cell) for cell in cells]):
                    rows.append((number, texts))
            yield sheet.title, rows


def _require_values(title: str, formulas: Rows, values: dict[int, list[str]]) -> None:
    for number, cells in formulas:
        shown = values.get(number, [""] * len(cells))
        for formula, value in zip(cells, shown, strict=False):
            if formula.startswith("=") and not value:
                raise InputError(
                    f"sheet {title}, line {number}: the formula {formula[:40]} has no saved value; "
                    "open the workbook in a spreadsheet and save it again"
                )


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return " " if cell.data_type == "str" else ""  # a formula whose value is the empty text
    if isinstance(value, bool) or not isinstance(value, int | float):
        return str(value)
    shape = cell.number_format or ""
    if "%" in shape:
        return f"{value * 100:.12g}%"
    if value == int(value):
        return str(int(value)).zfill(len(shape) if set(shape) == {"0"} else 0)
    text = f"{value:.12f}".rstrip("0")
    return text + "0" if re.search(r"\.\d{3}$", text) else text  # so that it cannot be taken for thousands
