"""A fingerprint of deals: the SHA-256 of a text that holds them and a secret salt.

Without the salt, a player who has seen most of the cards could try the rest against it. Published fingerprints rest on
this text, so it can never change.
"""

import re
from collections.abc import Mapping
from hashlib import sha256

from topboard.errors import InputError

SALT_BYTES = 16

_HEADING = "Topboard-deals-1"
_SALT = re.compile(r"Salt ([0-9a-f]{32})")
_BOARD = re.compile(r"Board ([1-9][0-9]{0,3}) (N:[AKQJT2-9. ]{67})")


def fingerprint_text(salt: str, deals: Mapping[int, str]) -> str:
    """`deals` has each board's `Deal.pbn`."""
    lines = [[_HEADING], ["Salt", salt], *(["Board", str(board), deals[board]] for board in sorted(deals))]
    return "".join(" ".join(words) + "\n" for words in lines)


def fingerprint_of(salt: str, deals: Mapping[int, str]) -> str:
    return sha256(fingerprint_text(salt, deals).encode()).hexdigest()


def read_fingerprint_text(text: str) -> tuple[str, dict[int, str]]:
    """The salt and the deals. Line ends and blank lines do not matter, since mail and editors change them."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), start=1) if line.strip()]
    if len(lines) < 3 or lines[0][1] != _HEADING or not (salt := _SALT.fullmatch(lines[1][1])):
        raise InputError("this is not a fingerprint's text, which has a heading, a salt and then the boards")
    deals: dict[int, str] = {}
    for number, line in lines[2:]:
        if not (board := _BOARD.fullmatch(line)) or int(board[1]) in deals:
            raise InputError(f"line {number}: a new board and its cards should stand here")
        deals[int(board[1])] = board[2]
    return salt[1], deals
