"""Where a club publishes to, and with what key."""

from dataclasses import field
from urllib.parse import parse_qs

from topboard.club.addresses import FIRST_CLUB, is_address
from topboard.errors import InputError, RefusalError
from topboard.model.record import record
from topboard_server.access.keys import club_named
from topboard_server.hosting.addresses import origin_of

PUBLISH_KEY_VARIABLE = "TOPBOARD_PUBLISH_KEY"
PAIRINGS = "/pairings"  # by club; they hold keys, and are in no backup


@record
class Pairing:
    origin: str  # of the public server
    club: str  # the club's address there; empty if each of this server's clubs keeps its own
    key: str = field(repr=False)

    def of(self, club: str) -> "Pairing | None":
        """What the command line's pairing means for one club. One club there takes one club from here."""
        if self.club:
            return self if club == FIRST_CLUB else None
        return Pairing(origin=self.origin, club=club, key=self.key)


def pairing_from_link(link: str) -> Pairing:
    address, _, fragment = link.strip().partition("#")
    key = parse_qs(fragment).get("publish", [""])[0]
    if not (club_named(key) and (found := _pairing(address, key))):
        reason = "This is not a pairing link. Ask the public server's owner for one, and paste the whole of it."
        raise RefusalError("bad_pairing", reason)
    return found


def pairing_from_flag(url: str, key: str) -> Pairing:
    if "#" in url:
        raise InputError(
            f"Give --publish-to the address alone, and put the key after `#publish=` in {PUBLISH_KEY_VARIABLE}."
        )
    found = _pairing(url, key.strip())
    if found is None:
        raise InputError("--publish-to is the address of a Topboard or of a club on it, such as https://example.org.")
    if not found.key:
        raise InputError(f"--publish-to needs a publisher's key of that server, or its own, in {PUBLISH_KEY_VARIABLE}.")
    return found


def _pairing(url: str, key: str) -> Pairing | None:
    """A publisher's key names its club, whatever the address does."""
    base, of_club, club = url.rstrip("/").rpartition("/c/")
    if not (of_club and is_address(club) and origin_of(base)):
        base, club = url, ""
    origin = origin_of(base)
    return Pairing(origin=origin, club=club_named(key) or club, key=key) if origin else None
