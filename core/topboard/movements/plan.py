"""What a director asks for when choosing a movement."""

from typing import Annotated, Literal

from annotated_types import Interval, Len

from topboard.model.record import BoardNumber, RoundNumber, record
from topboard.model.rules import Form
from topboard.model.sitting import Sitting

Kind = Literal[
    "mitchell",
    "mitchell_switched",
    "web",
    "hesitation",
    "howell",
    "barometer",
    "round_robin",
    "double_round_robin",
    "american_whist",
    "individual",
    "rainbow",
    "custom",
]
SectionName = Annotated[str, Len(0, 16)]

KINDS: dict[Form, tuple[Kind, ...]] = {
    "pairs": ("mitchell", "mitchell_switched", "web", "hesitation", "howell", "barometer"),
    "teams": ("round_robin", "double_round_robin", "american_whist"),
    "individual": ("individual", "rainbow"),
}
PER_TABLE: dict[Form, int] = {"pairs": 2, "teams": 1, "individual": 4}
TITLES: dict[Kind, str] = {
    "mitchell": "Mitchell",
    "mitchell_switched": "Arrow-switched Mitchell",
    "web": "Web Mitchell",
    "hesitation": "Hesitation Mitchell",
    "howell": "Howell",
    "barometer": "Barometer",
    "round_robin": "Round robin",
    "double_round_robin": "Double round robin",
    "american_whist": "American Whist",
    "individual": "Whist schedule",
    "rainbow": "Rainbow",
    "custom": "Club's own movement",
}


@record
class Movement:
    kind: Kind
    rounds: RoundNumber | None = None  # None plays the whole movement
    boards_per_round: Annotated[int, Interval(ge=1, le=64)] = 3
    first_board: BoardNumber = 1
    copies: Annotated[int, Interval(ge=1, le=10_000)] | None = None  # for each section; None: what it is meant for
    winners: Literal[1, 2] | None = None  # None: two for a plain or web Mitchell, otherwise one
    section: SectionName = ""
    session: RoundNumber = 1
    phantom: Annotated[int, Interval(ge=1, le=1000)] | None = None  # the number left out at a half table
    redeal: bool = False  # a round robin's boards are dealt again for each match, so every round has the same numbers
    # A custom movement, whole: its sides are numbers from 1, and its rounds start at 1.
    sittings: Annotated[tuple[Sitting, ...], Len(0, 20_000)] = ()

    @property
    def two_winners(self) -> bool:
        return self.winners == 2 or (self.winners is None and self.kind in ("mitchell", "web"))


def form_of(kind: Kind) -> Form:
    return next((form for form, kinds in KINDS.items() if kind in kinds), "pairs")
