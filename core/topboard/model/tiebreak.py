"""The tie-breaks that a director can choose."""

from typing import Literal

from topboard.model.record import record


@record
class Tiebreak:
    name: Literal["koya", "direct_encounter", "buchholz", "sonneborn_berger", "wins", "imp_quotient"]
