"""The IMP scale (Law 78B)."""

from bisect import bisect_right

# fmt: off
THRESHOLDS = (
    20, 50, 90, 130, 170, 220, 270, 320, 370, 430, 500, 600,
    750, 900, 1100, 1300, 1500, 1750, 2000, 2250, 2500, 3000, 3500, 4000,
)
# fmt: on


def imps(difference: float) -> int:
    won = bisect_right(THRESHOLDS, abs(difference))
    return won if difference >= 0 else -won
