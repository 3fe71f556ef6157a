"""Where things are in a USEBIO file: straight under EVENT, or under SESSION and SECTION."""

from collections.abc import Iterator
from dataclasses import dataclass

from topboard.formats.usebio.tree import Element
from topboard.model.record import MAX_BOARD, MAX_ROUNDS

# The children of a TRAVELLER_LINE that name North-South and then East-West.
SEAT_TAGS = {
    "pairs": ("NS_PAIR_NUMBER", "EW_PAIR_NUMBER"),
    "individual": ("N_PLAYER_NUMBER", "S_PLAYER_NUMBER", "E_PLAYER_NUMBER", "W_PLAYER_NUMBER"),
}


@dataclass(frozen=True, slots=True)
class Scope:
    element: Element
    session: int = 1
    section: str = ""


def event_element(root: Element) -> Element:
    if root.tag != "USEBIO":
        raise root.error(f"this XML is not USEBIO: it starts with {root.tag[:40]}")
    events = root.all("EVENT")
    if not events:
        raise root.error("there are no results in it: USEBIO has no EVENT")
    if len(events) > 1:
        raise events[1].error("this is a second EVENT; keep each event in a file of its own")
    return events[0]


def scopes(event: Element) -> Iterator[Scope]:
    """Sections go unnamed if there is only one."""
    several = len({each.get("SECTION_ID") or each for each in event.below("SECTION")}) > 1
    sessions = event.all("SESSION")
    ids = [each.get("SESSION_ID") for each in sessions]
    numbered = all(each.isascii() and each.isdigit() and len(each) < 4 and 0 < int(each) <= MAX_ROUNDS for each in ids)
    if len(sessions) > MAX_ROUNDS:
        raise event.error(f"an event has at most {MAX_ROUNDS} sessions")
    holders = [Scope(event), *(Scope(e, int(ids[n]) if numbered else n + 1) for n, e in enumerate(sessions))]
    for holder in holders:
        yield holder
        for place, section in enumerate(holder.element.all("SECTION"), start=1):
            name = section.get("SECTION_ID") or str(place)
            if len(name) > 16:
                raise section.error("a SECTION_ID has at most 16 characters")
            yield Scope(section, holder.session, name if several else "")


def board_number(board: Element) -> int:
    number = board.whole("BOARD_NUMBER", 1, MAX_BOARD)
    if number is None:
        raise board.error("this BOARD has no BOARD_NUMBER")
    return number
