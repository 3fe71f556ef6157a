"""Bytes to text, as programs and people really save it."""

import re

from charset_normalizer import from_bytes

from topboard.errors import InputError

MAX_BYTES = 50_000_000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252"]  # with more, short Nordic names are misread
_MOST_MESS = 1.0  # the library's own limit takes a list of accented names for noise


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than {MAX_BYTES // 1_000_000} MB")


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """`encoding` is the character set that the user or the file names."""
    check_size(data)
    text = from_bytes(
        data, steps=1, chunk_size=len(data), cp_isolation=[encoding] if encoding else _ENCODINGS, threshold=_MOST_MESS
    ).best()
    if text is None:
        raise InputError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return str(text)


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, which also breaks at characters that occur inside names."""
    return re.split(r"\r\n|\r|\n", text)
