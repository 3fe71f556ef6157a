"""Naming a file that is no results file of Topboard's, by how it begins."""

import re

from topboard.errors import InputError

_HEAD = 65_536  # bytes
_PBN = re.compile(rb'%[ \t]*+PBN|\[[ \t]*+\w++[ \t]*+"')
_USEBIO = re.compile(rb"<(\w{1,40}:)?USEBIO\b", re.IGNORECASE)

_EXPORT = "have the scoring program save the event as PBN or USEBIO"
_UNPACK = "unpack it, and choose the results file in it"
_AS_DEALS = "it has deals, but no results"

# A pattern for the start, the name, and what to do instead. The first that fits counts.
_BINARY = (
    (rb"Topboard backup, format", "a backup of Topboard's", "restore it instead"),
    (rb"SQLite format 3\0", "an SQLite database", _EXPORT),
    (rb"..\x03AC3", "a game file of ACBLscore", "choose the evening's .bws file, if Bridgemates were used"),
    (rb"%PDF-", "a PDF document", _EXPORT),
    (rb"PK\x03\x04.*(xl/(workbook|worksheets)|opendocument\.spreadsheet)", "a spreadsheet", _EXPORT),
    (rb"PK\x03\x04.*(word/document|opendocument\.text)|\{\\rtf", "a word processor's document", _EXPORT),
    (rb"\xd0\xcf\x11\xe0", "an old Excel or Word document", _EXPORT),
    (
        rb"PK\x03\x04|PK\x05\x06|\x1f\x8b|BZh[1-9]1AY|\xfd7zXZ|7z\xbc\xaf|Rar!\x1a|.{257}ustar[\0 ]",
        "an archive",
        _UNPACK,
    ),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|....ftyp(hei|avif)", "a picture", _EXPORT),
    (rb"[0-9]{78}|\x06[AKQJT2-9]{0,13}\x03[AKQJT2-9]{0,13}\x04", "a dealing machine's file", _AS_DEALS),
)
_MARKUP = (
    (rb".{0,2000}?<(!DOCTYPE html|html|head|body|table)\b", "a web page", _EXPORT),
    (rb".{0,2000}?<[a-z]", "XML of another kind", _EXPORT),
)
_TEXT = (
    (rb"\[Document\]", "a dealing machine's file", _AS_DEALS),
    (rb"%\s*\{?RB[NX]\b", "a file in Richard's Bridge Notation (RBN)", "convert it to PBN"),
    (rb"(vg|pn|qx|md|st|mn|rs|ah)\|[^|]*\|\s*[a-z]{2}\|", "a LIN file from Bridge Base Online", "convert it to PBN"),
    (rb'\{\s*"[^"\r\n]*"\s*:|\[\s*[{\["]', "a JSON file", _EXPORT),
    (
        rb"([^\r\n]*+[\r\n]++){0,3}([^%;\r\n][^,;\t\r\n]*+[,;\t][^\r\n]*+[\r\n]*+){2}",
        "a table in CSV or the like",
        _EXPORT,
    ),
)


def name_of_format(data: bytes) -> str | None:
    """As in `this is a PDF document`. None for PBN, USEBIO and Access, sound or broken, and for what is not known."""
    found = _recognised(data)
    return found[0] if found else None


def refuse_other_formats(data: bytes) -> None:
    if found := _recognised(data):
        raise InputError(f"this is {found[0]}, not a results file in PBN, USEBIO or Bridgemate's format: {found[1]}")


def _recognised(data: bytes) -> tuple[str, str] | None:
    head = data[:_HEAD]
    text = head.replace(b"\0", b"").lstrip(b"\xef\xbb\xbf\xfe\xff \t\r\n")  # the patterns are ASCII, so UTF-16 fits too
    for start, name, advice in _BINARY:
        if re.match(start, head, re.DOTALL):
            return name, advice
    ours, others = (_USEBIO, _MARKUP) if text.startswith(b"<") else (_PBN, _TEXT)
    for start, name, advice in () if is_access(data) or ours.search(text) else others:
        if re.match(start, text, re.DOTALL | re.IGNORECASE):
            return name, advice
    return None


def is_access(data: bytes) -> bool:
    return data.startswith((b"\0\1\0\0Standard Jet DB", b"\0\1\0\0Standard ACE DB"))
