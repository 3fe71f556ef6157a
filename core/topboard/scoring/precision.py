"""Arithmetic that gives the same answer whatever the order of arrival.

Board values are held as whole billionths, so taking one out of a total leaves no trace.
"""

import math
from typing import TypeVar, cast

T = TypeVar("T")

UNIT = 10**9
LEVEL = 1e-7  # closer than this, two percentages or scores are equal
_NOISE = 1e-7


def to_units(value: float) -> int:
    return round(value * UNIT)


def rounded(value: float, decimals: int | None) -> float:
    """Halves go away from zero, also where binary floats fall just short of the half."""
    if decimals is None:
        return value
    scale: int = 10**decimals
    return math.copysign(math.floor((abs(value) + _NOISE / 10) * scale + 0.5), value) / scale + 0.0


def tidied(data: T) -> T:
    """Plain data with every float at six decimals, which hides the last bits of float arithmetic."""
    if isinstance(data, dict):
        return cast("T", {key: tidied(value) for key, value in data.items()})
    if isinstance(data, list | tuple):
        return cast("T", [tidied(value) for value in data])
    return cast("T", round(float(data), 6) + 0.0) if isinstance(data, float) else data
