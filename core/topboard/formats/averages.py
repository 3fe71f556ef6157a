"""An artificial score that a file gives as a percentage."""

from topboard.model.result import Artificial, Average

GRADES: dict[float, Average] = {60: "average_plus", 50: "average", 40: "average_minus"}  # Law 12C2(a)


def artificial(percent: float) -> Artificial:
    """The usual three are grades, which a better or worse session may move. Any other stands as it is."""
    return Artificial(grade=GRADES[percent]) if percent in GRADES else Artificial(percent=float(percent))
