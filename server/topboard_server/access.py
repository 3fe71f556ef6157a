"""Who is asking. Codes are worked out from the director's key, so none is stored anywhere."""

import hmac
import secrets

from topboard.errors import RefusalError
from topboard.tournament.protocol import Stamp

_ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"  # Crockford's: nothing that reads as something else
_MISREAD = str.maketrans("OIL", "011")
_CODE_LENGTH = 10  # 50 bits
PROJECTOR = "screen"  # no table is called this: a table's name ends in a digit


def new_key() -> str:
    return secrets.token_urlsafe(24)


class Keys:
    def __init__(self, director_key: str) -> None:
        self._key = director_key.encode()

    def code(self, tournament: str, table: str, generation: int = 0) -> str:
        digest = hmac.digest(self._key, f"{tournament}\0{table}\0{generation}".encode(), "sha256")
        return f"{table}-{''.join(_ALPHABET[byte % 32] for byte in digest[:_CODE_LENGTH])}"

    def is_director(self, shown: str) -> bool:
        return hmac.compare_digest(shown.encode(), self._key)

    def holder(self, tournament: str, shown: str, generations: dict[str, int]) -> Stamp:
        """The table or projector whose code this is."""
        table, _, secret = shown.strip().rpartition("-")
        generation = generations.get(table, 0)
        typed = f"{table}-{secret.upper().translate(_MISREAD)}"
        if not hmac.compare_digest(typed.encode(), self.code(tournament, table, generation).encode()):
            raise RefusalError("bad_key", "This key or code is wrong, or has been replaced.")
        if table == PROJECTOR:
            return Stamp(role="projector", table=table, generation=generation)
        return Stamp(role="table", table=table, generation=generation)
