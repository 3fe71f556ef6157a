"""Bytes to text, as programs and people really save it."""

import codecs
import re

from topboard.errors import InputError

MAX_BYTES = 50_000_000


def decode_text(data: bytes) -> str:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than {MAX_BYTES // 1_000_000} MB")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        try:
            return data.decode("utf-16")
        except UnicodeDecodeError:
            raise InputError("the file starts as UTF-16 but is damaged") from None
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError:
        # cp1252 leaves five bytes undefined; Latin-1 agrees with it on every letter that it has.
        try:
            return data.decode("cp1252")
        except UnicodeDecodeError:
            return data.decode("latin-1")


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, which also breaks at characters that occur inside names."""
    return re.split(r"\r\n|\r|\n", text)
