"""Bytes to text, as programs and people really save it."""

import codecs
import re
from contextlib import suppress
from types import MappingProxyType

from charset_normalizer import from_bytes

from topboard.errors import InputError

MAX_BYTES = 50_000_000
_WESTERN = "cp1252"  # with a second 8-bit set to choose from, the library misreads short Nordic names
_MOST_MESS = 1.0  # the library's own limit takes a list of accented names for noise
# Python also has codecs that are no character sets, such as hex and punycode.
_CHARACTER_SET = re.compile(r"utf-(8|16|32).*|(cp|iso8859-|mac-|koi8-|gb|big5|euc_|shift_jis).*|ascii")
_DECLARED = re.compile(rb'%[ \t]*Content-type:[^\r\n]{0,100}?charset[ \t]*=[ \t]*"?([\w-]{1,40})', re.IGNORECASE)


class EncodingError(InputError):
    """The file may be read once its character set is named."""

    details = MappingProxyType({"needs": "encoding"})


def check_size(data: bytes) -> None:
    if len(data) > MAX_BYTES:
        raise InputError(f"the file is larger than {MAX_BYTES // 1_000_000} MB")


def codec_named(encoding: str) -> str:
    """As in a browser, Latin-1 stands for Windows-1252, which is what programs that claim it write."""
    with suppress(LookupError, ValueError):
        if _CHARACTER_SET.fullmatch(name := codecs.lookup(encoding).name):
            return _WESTERN if name == "iso8859-1" else name
    raise InputError(f"{encoding[:40]!r} is not a known character set, such as utf-8 or windows-1250")


def decode_text(data: bytes, encoding: str | None = None) -> str:
    """`encoding` is the character set that the user names."""
    check_size(data)
    if encoding:
        return _decoded_as(data, encoding)
    possible = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", _eight_bit_set(data)]
    readings = from_bytes(
        data, steps=1, chunk_size=len(data), cp_isolation=possible, threshold=_MOST_MESS, preemptive_behaviour=False
    )
    # The library ranks by looks, but bytes are hardly ever sound UTF-8 by chance.
    text = min(readings, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if text is None:
        raise EncodingError("it is not text in UTF-8, UTF-16 or Windows-1252; name its character set")
    return str(text)


def _decoded_as(data: bytes, encoding: str) -> str:
    try:
        return data.decode(codec_named(encoding)).removeprefix("\ufeff")
    except UnicodeDecodeError as error:
        line = len(lines_of(error.object[: error.start].decode(codec_named(encoding), "replace")))
        raise EncodingError(f"line {line}: this is not text in {encoding}; name another character set") from None


def _eight_bit_set(data: bytes) -> str:
    """The one that a PBN file declares. An editor may since have saved the file as Unicode, so that stays possible."""
    found, name = _DECLARED.search(data[:4096]), _WESTERN
    with suppress(InputError):
        name = codec_named(found[1].decode()) if found else name
    return _WESTERN if name.startswith(("utf", "ascii")) else name


def lines_of(text: str) -> list[str]:
    """Unlike `str.splitlines`, which also breaks at characters that occur inside names."""
    return re.split(r"\r\n|\r|\n", text)
