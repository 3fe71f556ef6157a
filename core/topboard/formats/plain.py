"""Text and figures as the files that Topboard writes hold them."""

import re
from datetime import date

from topboard.scoring.precision import rounded

# Controls and line breaks, halves of surrogate pairs, and the two characters that XML forbids.
_UNFIT = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")
_YEAR_FIRST = re.compile(r"(\d{4})[-./]?(\d\d)[-./]?(\d\d)", re.ASCII)
_DAY_FIRST = re.compile(r"(\d\d?)[-./](\d\d?)[-./](\d{4})", re.ASCII)


def one_line(text: str, *, strip: bool = True) -> str:
    fit = _UNFIT.sub(" ", text)
    return " ".join(fit.split()) if strip else fit


def split_names(text: str) -> list[str]:
    """PBN joins names with a spaced hyphen, which a word processor turns into a dash."""
    return [" ".join(name.split()) for name in re.split(r"\s[-–—]\s", text)] if text else []


def plain_number(text: str) -> str:
    """Pair 07 is pair 7."""
    return (text.lstrip("0") or "0") if text.isascii() and text.isdigit() else text


def figure(value: float | None, decimals: int = 2) -> str:
    return "" if value is None else f"{rounded(value, decimals):.{decimals}f}"


def short_figure(value: float | None) -> str:
    """With no trailing zeros."""
    return figure(value).rstrip("0").rstrip(".")


def day_of(text: str) -> date | None:
    """A date with the year first, or else the day first as in USEBIO."""
    year_first, day_first = _YEAR_FIRST.fullmatch(text), _DAY_FIRST.fullmatch(text)
    parts = year_first.groups() if year_first else day_first.groups()[::-1] if day_first else None
    try:
        return date(*map(int, parts)) if parts else None
    except ValueError:
        return None
