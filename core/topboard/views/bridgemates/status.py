"""How the link stands, for the director."""

from typing import Literal

from typing_extensions import TypedDict

from topboard.model.record import Text, record
from topboard.tournament.state import Tournament

LEASE_S = 3.0  # a link that has said nothing for so long counts as gone

LinkState = Literal[
    "starting",
    "linked",
    "off",
    "final",
    "not_seated",
    "unplayable",  # the units have not been started, for the `reason` given
    "no_connector",
    "unknown_event",  # Bridgemate's software no longer has the session
    "rejected",  # results come in, but it has refused something that was sent
]


@record
class LinkStatus:
    state: LinkState
    reason: Text = ""


class BridgematesPage(TypedDict):
    on: bool
    pin: str
    session: int | None  # that the units have been started with


def bridgemates_page(state: Tournament) -> BridgematesPage:
    used = state.bridgemates
    session = used.units.load.session if used.units and used.units.loaded else None
    return {"on": used.on, "pin": used.pin, "session": session}
