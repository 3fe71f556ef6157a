"""Who may watch which page. A page's name says whose it is."""

from topboard.log.protocol import Stamp


def may_watch(who: Stamp, page: str) -> bool:
    if who.role == "director":
        return True
    audience, _, rest = page.partition("/")
    if audience == "table":
        return who.role == "table" and rest == who.table
    if audience == "tables":
        return who.role == "table"
    if audience == "projector":
        return who.role == "projector"
    return audience != "director"
