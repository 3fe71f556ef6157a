"""Numbers as people write them: 1.5, 1,5, 1½, 1 1/2."""

import re
from collections.abc import Callable, Iterable

from topboard.errors import InputError

_SIGNS = str.maketrans("\u2212\u2013\u2044", "--/")
_FRACTIONS = {"½": 0.5, "1/2": 0.5, "¼": 0.25, "1/4": 0.25, "¾": 0.75, "3/4": 0.75}
_FRACTION = re.compile(r"([0-9]{0,12}) ?([½¼¾])|(?:([0-9]{1,12}) )?(1/2|[13]/4)")
_DECIMAL = re.compile(r"[0-9]{1,12}[.,]?|[0-9]{0,12}([.,])[0-9]{1,20}")
_EXPONENT = re.compile(r"[0-9](?:[.,][0-9]{1,20})?[Ee](?:\+?0?[0-9]|-[0-9]{1,2})")
_EITHER = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([ .,'])[0-9]{3}(?:\2[0-9]{3}){0,2})(?:(?!\2)[.,]([0-9]{1,20}))?")


def parse_number(text: str, decimal_mark: Callable[[], str]) -> float:
    """`decimal_mark` is asked only about a number such as 1,234, and gives "" if the file does not show it."""
    signed = text.translate(_SIGNS).removesuffix("%").strip()
    sign = -1 if signed.startswith("-") else 1
    digits = signed[1:].lstrip() if signed.startswith(("+", "-")) else signed
    if fraction := _FRACTION.fullmatch(digits):
        return sign * (int(fraction[1] or fraction[3] or 0) + _FRACTIONS[fraction[2] or fraction[4]])
    if (either := _EITHER.fullmatch(digits)) and decimal_mark() != either[1]:
        whole = digits.replace(either[1], "")
        raise InputError(f"{text!r} may be decimals or thousands; write {digits}0 or {whole}")
    if _DECIMAL.fullmatch(digits) or _EXPONENT.fullmatch(digits):
        return sign * float(digits.replace(",", ".")) + 0.0
    if grouped := _GROUPED.fullmatch(digits):
        return sign * float(f"{grouped[1].replace(grouped[2], '')}.{grouped[3] or 0}")
    raise InputError(f"{text[:40]!r} is not a number")


def decimal_mark_of(cells: Iterable[str]) -> str:
    """The mark that these cells use where it can only be a decimal mark, if they agree."""
    bare = (cell.translate(_SIGNS).strip("+-% ") for cell in cells)
    marks = {found[1] for cell in bare if (found := _DECIMAL.fullmatch(cell)) and not _EITHER.fullmatch(cell)}
    return marks.pop() if len(marks := marks - {None}) == 1 else ""
