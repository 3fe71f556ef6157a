"""The WBF's scales of 2013. `drawn` is 10 for a whole match and 5 for half of one."""

import math

_RATIO = ((math.sqrt(5) - 1) / 2) ** 3


def continuous(boards: float, drawn: int = 10) -> list[int]:
    """The winner's VPs in hundredths for each margin, up to the first that takes them all."""
    blitz = 15 * math.sqrt(boards)
    shares = (min(1.0, (1 - _RATIO ** (margin / blitz)) / (1 - _RATIO)) for margin in range(math.ceil(blitz) + 1))
    points = [math.floor(100 * drawn * (1 + share) + 0.5) for share in shares]
    # Rounding must not make an IMP worth more than the one before it.
    margin = 1
    while margin < len(points) - 1:
        if points[margin + 1] - points[margin] > points[margin] - points[margin - 1]:
            points[margin] += 1
            margin = max(1, margin - 1)
        else:
            margin += 1
    return points[: points.index(200 * drawn) + 1]


def discrete(boards: float, drawn: int = 10) -> list[int]:
    """The largest margin that is worth a draw, one VP more, and so on to one VP short of them all."""
    blitz = 15 * math.sqrt(boards)
    limits = [math.floor(blitz * math.log(1 - (1 - _RATIO) * (k + 0.5) / drawn, _RATIO)) for k in range(drawn)]
    # No band may be wider than the next. The draw's band runs to both sides of zero.
    band = 0
    while band < drawn - 1:
        width = limits[band] - limits[band - 1] if band else 2 * limits[0] + 1
        if width > limits[band + 1] - limits[band]:
            limits[band] -= 1
            band = 0
        else:
            band += 1
    return limits
