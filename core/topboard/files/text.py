"""Bytes to text, as programs and people really save it."""

import codecs
import re

from topboard.errors import InputError

MAX_BYTES = 50_000_000


def decode_text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than {MAX_BYTES // 1_000_000} MB")
    if wide := _wide_encoding(data):
        try:
            return data.decode(wide)
        except UnicodeDecodeError:
            raise InputError(f"the file starts as {wide[:6].upper()} but is damaged") from None
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # cp1252 leaves five bytes undefined; Latin-1 agrees with it on every letter that it has.
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            return data.decode("latin-1")


def _wide_encoding(data: bytes) -> str | None:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # With no mark, the zero halves of digits, spaces and line ends give it away, in any script.
    start = data[:4096].rstrip(b"\0")
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if max(even, odd) > max(len(start) // 40, 4 * min(even, odd)):
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, which also breaks at characters that occur inside names."""
    return re.split(r"\r\n|\r|\n", text)
