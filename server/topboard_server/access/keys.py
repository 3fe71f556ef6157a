"""Who is asking. Codes are worked out from the director's key, so none is stored anywhere."""

import hashlib
import hmac
import re
import secrets

from topboard.club.addresses import is_address
from topboard.club.record_set import ClubRecords
from topboard.errors import RefusalError
from topboard.log.protocol import Stamp
from topboard.tournament.room.links import LINK_SUFFIX, LinkHolder

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: nothing that reads as something else
_MISREAD = str.maketrans("OIL", "011")
_CODE_LENGTH = 10  # 50 bits
_AHEAD = 3  # generations: a log that has lost its tail may not know that a code was replaced
PROJECTOR = "screen"  # no table is called this: a table's name ends in a digit


def new_key() -> str:
    return secrets.token_urlsafe(24)


def new_staff_key(club: str) -> str:
    return f"staff.{club}.{secrets.token_hex(16)}"


def club_named(shown: str) -> str:
    """The club that this claims to be a staff key of; empty if it is not shaped like one."""
    match = re.fullmatch(r"staff\.([^.]+)\.[0-9a-f]{32}", shown)
    return match[1] if match and is_address(match[1]) else ""


def digest_of(key: str) -> str:
    """A key is 128 random bits, so a fast hash is enough."""
    return hashlib.sha256(_bytes(key)).hexdigest()


def staff_holding(records: ClubRecords, key: str) -> Stamp | None:
    digest = digest_of(key)
    holder = next((each for each in records.staff.values() if hmac.compare_digest(each.digest, digest)), None)
    if holder is None:
        return None
    # A publisher's key lives on another's laptop, and reads no more than the public does.
    return Stamp(
        role="viewer" if holder.role == "publisher" else "director", staff_role=holder.role, author=holder.name
    )


def is_weak(key: str) -> bool:
    """Only length and variety can be told from here. Every code is worked out from the key, and shares its fate."""
    return len(key) < 16 or len(set(key)) < 8


def table_named(shown: str) -> str:
    """The table that this claims to be the code of; empty if it is not shaped like a code."""
    match = re.fullmatch(rf"(.{{1,64}})-\w{{{_CODE_LENGTH}}}", shown.strip())
    return match[1] if match else ""


def _same(shown: str, secret: str) -> bool:
    """In constant time. Digests are compared, so that not even the secret's length shows."""
    return hmac.compare_digest(*(hashlib.sha256(_bytes(text)).digest() for text in (shown, secret)))


def _bytes(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


class Keys:
    def __init__(self, director_key: str) -> None:
        self._key = director_key
        self.weak = is_weak(director_key)

    def code(self, tournament: str, table: str, generation: int = 0) -> str:
        digest = hmac.digest(_bytes(self._key), _bytes(f"{tournament}\0{table}\0{generation}"), "sha256")
        return f"{table}-{''.join(_ALPHABET[byte % 32] for byte in digest[:_CODE_LENGTH])}"

    def card(self, records: ClubRecords, table: str) -> str:
        """The code on a club's permanent card. No tournament's id has a slash."""
        return self.code(f"club/{records.id}", table, records.settings.cards)

    def is_card(self, records: ClubRecords, table: str, secret: str) -> bool:
        return _same(f"{table}-{secret.upper().translate(_MISREAD)}", self.card(records, table))

    def is_director(self, shown: str) -> bool:
        return _same(shown, self._key)

    def holder(self, tournament: str, shown: str, generations: dict[str, int]) -> Stamp:
        """The table, projector or entrant whose code this is."""
        table, _, secret = shown.strip().rpartition("-")
        known = generations.get(table, 0)
        typed = f"{table}-{secret.upper().translate(_MISREAD)}"
        fitting = [n for n in range(known, known + _AHEAD + 1) if _same(typed, self.code(tournament, table, n))]
        if not fitting:
            raise RefusalError("bad_key", "This key or code is wrong, or has been replaced.")
        if table.endswith(LINK_SUFFIX):
            return LinkHolder(role="viewer", entrant=table.removesuffix(LINK_SUFFIX))
        if table == PROJECTOR:
            return Stamp(role="projector", table=table, generation=fitting[0])
        return Stamp(role="table", table=table, generation=fitting[0])
