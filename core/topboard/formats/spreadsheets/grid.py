"""A file as lines of cells, before anything is known of what they mean."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass

from topboard.errors import InputError
from topboard.formats.spreadsheets.limits import MAX_BYTES, MAX_CELLS, MAX_COLUMNS, MAX_ROWS
from topboard.formats.text import EncodingError, decode_text

_XLSX, _XLS = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_INVISIBLE = re.compile("[\ufeff\u200b\u2060\u00ad\x1a]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b\ud800-\udfff]")
_KEPT_AS_TEXT = re.compile(r'="([^"]*)"|\'([-=+@0-9].*)')  # how spreadsheets are told to keep zeros and signs
_FENCE = re.compile(r"^```\w*(?=\r?$)", re.MULTILINE)  # around text that is copied from a chat
_SEPARATOR_LINE = re.compile(r'"?sep=([,;\t|])"?[,;\t]*(?=[\r\n])', re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Line:
    number: int  # as an editor or a spreadsheet shows it
    cells: tuple[str, ...]  # trimmed, and without empty ones at the end


@dataclass(frozen=True, slots=True)
class Grid:
    """One way to read a file: a sheet of a workbook, or text split at one separator."""

    file: str
    lines: list[Line]  # without empty ones
    separator: str = ""  # none in a workbook
    fault: str = ""  # why the text cannot be read to its end in this way

    def error(self, line: int, cause: str) -> InputError:
        return InputError(f"{self.file}, line {line}: {cause}")


def read_grids(source: bytes | str, file: str) -> list[Grid]:
    """Each sheet of a workbook that holds anything; or the text split at tabs, at semicolons and at commas."""
    try:
        grids = _grids(source, file)
    except InputError as error:
        raise _in_file(file, error) from None
    if not (grids := [grid for grid in grids if grid.lines or grid.fault]):
        raise InputError(f"{file}: it is empty")
    return grids


def as_text(source: bytes | str, file: str, encoding: str | None) -> bytes | str:
    """Decoded, if the user has named a character set. A workbook states its own."""
    if not encoding or isinstance(source, str) or source.startswith((_XLSX, _XLS)):
        return source
    try:
        return decode_text(source, encoding)
    except InputError as error:
        raise _in_file(file, error) from None


def _in_file(file: str, error: InputError) -> InputError:
    return (EncodingError if isinstance(error, EncodingError) else InputError)(f"{file}: {error}")


def _grids(source: bytes | str, file: str) -> list[Grid]:
    if len(source) > MAX_BYTES:
        raise InputError(f"it is larger than {MAX_BYTES // 1_000_000} MB")
    if isinstance(source, bytes):
        if source.startswith(_XLSX):
            return _sheets(source, file)
        if source.startswith(_XLS):
            raise InputError("it is an old .xls workbook, or has a password; save it as a plain .xlsx or as CSV")
        source = decode_text(source)
    text = _FENCE.sub("", _INVISIBLE.sub("", source)).rstrip("\0")
    if _CONTROL.search(text):
        raise InputError("it is neither text nor an .xlsx workbook")
    if max(text.count("\n"), text.count("\r")) > MAX_ROWS:
        raise InputError(f"it has more than {MAX_ROWS:,} lines")
    if max(map(text.count, "\t;,|")) > MAX_CELLS:
        raise InputError(f"it has more than {MAX_CELLS:,} cells")
    if stated := _SEPARATOR_LINE.match(text):
        return [_split(text[stated.end() :], stated[1], file)]
    return [_split(text, separator, file) for separator in [each for each in "\t;," if each in text] or ["\t"]]


def _sheets(data: bytes, file: str) -> list[Grid]:
    from topboard.formats.spreadsheets.workbook import read_sheets  # openpyxl is slow to import

    sheets = read_sheets(data)
    return [
        Grid(
            f"{file}, sheet {title}" if len(sheets) > 1 else file,
            [line for number, cells in rows if (line := _line(number, cells)).cells],
        )
        for title, rows in sheets.items()
    ]


def _split(text: str, separator: str, file: str) -> Grid:
    # Spaces after a closing quote are harmless, but the strict reader would stop at them.
    text = re.sub(rf'(?<=[^\s{separator}])" +(?=[{separator}\r\n]|\Z)', '"', text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=True, strict=True)
    lines: list[Line] = []
    number = 1
    try:
        for cells in reader:
            if len(cells) > MAX_COLUMNS:
                return Grid(file, lines, separator, f"{file}, line {number}: more than {MAX_COLUMNS:,} columns")
            if (line := _line(number, cells)).cells:
                lines.append(line)
            number = reader.line_num + 1
    except csv.Error as error:
        cause = "a cell is too long" if "limit" in str(error) else "a quotation mark does not enclose a whole cell"
        return Grid(file, lines, separator, f"{file}, line {number}: {cause}")
    return Grid(file, lines, separator)


def _line(number: int, cells: list[str]) -> Line:
    tidy = [_tidy(cell) if cell else "" for cell in cells]
    while tidy and not tidy[-1]:
        tidy.pop()
    return Line(number, tuple(tidy))


def _tidy(cell: str) -> str:
    cell = " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", cell)).split())
    kept = _KEPT_AS_TEXT.fullmatch(cell)
    return (kept[1] or kept[2] or "") if kept else cell
