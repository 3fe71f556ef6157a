"""Contracts and what they score (Law 77)."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import product

from topboard.bridge.board import Seat, Vulnerability, direction_of
from topboard.errors import InputError

PASSED_OUT = "PASS"
GAME_LEVELS = {"C": 5, "D": 5, "H": 4, "S": 4, "NT": 3}  # undoubled
HIGHEST_SCORE = 7600  # thirteen down, redoubled and vulnerable

# No trumps is SA in French and Dutch, BA in Polish and UT in Danish. Other languages' suit letters clash.
_CONTRACT = re.compile(r"([1-7])(?:NT|N|SA|BA|UT|([CDHS]))(X{0,2})")
_PASS = re.compile(r"P|AP|PO|P/O|(ALL|ALLE|RUND|ROND)?PAS(S|SE|SED|SET|SO)?(OUT|GÉNÉRAL|GENERAL)?|4PASS|DURCHGEPASST")
_CARD = re.compile(r"([CDHS])([2-9TJQKA])")
_SUIT_LETTERS = str.maketrans("♣♦♥♠*×", "CDHSXX", " ")


@dataclass(frozen=True, slots=True)
class Contract:
    level: int
    strain: str  # C, D, H, S or NT
    doubles: int = 0  # 1 doubled, 2 redoubled

    def __str__(self) -> str:
        return f"{self.level}{self.strain}{'X' * self.doubles}"

    def score(self, tricks: int, *, vulnerable: bool) -> int:
        """The declaring side's score for taking `tricks` tricks."""
        over = tricks - 6 - self.level
        return self._made(over, vulnerable) if over >= 0 else -self._penalty(-over, vulnerable)

    def _made(self, overtricks: int, vulnerable: bool) -> int:
        per_trick = 20 if self.strain in ("C", "D") else 30
        below_line = (per_trick * self.level + (10 if self.strain == "NT" else 0)) << self.doubles
        bonus = 50 if below_line < 100 else 500 if vulnerable else 300
        if self.level >= 6:
            bonus += (self.level - 5) * (750 if vulnerable else 500)
        if self.doubles:
            per_trick = self.doubles * (200 if vulnerable else 100)
        return below_line + bonus + 50 * self.doubles + overtricks * per_trick

    def _penalty(self, down: int, vulnerable: bool) -> int:
        if not self.doubles:
            return down * (100 if vulnerable else 50)
        doubled = 300 * down - 100 if vulnerable else max(200 * down - 100, 300 * down - 400)
        return doubled * self.doubles


def is_passed_out(text: str) -> bool:
    """Whether it says that all four passed, in one of several languages."""
    return bool(_PASS.fullmatch(re.sub(r"[ ._-]", "", text.upper())))


@lru_cache(maxsize=512)
def parse_contract(text: str) -> Contract | None:
    """Read table notation such as `4SX` or `3N`. A pass-out gives None."""
    if is_passed_out(text):
        return None
    found = _CONTRACT.fullmatch(text.upper().translate(_SUIT_LETTERS))
    if not found:
        raise InputError(
            f"{text!r} is not a contract: give a level 1-7, then C, D, H, S or NT, then X or XX if doubled."
        )
    level, strain, doubles = found.groups()
    return Contract(int(level), strain or "NT", len(doubles))


def parse_card(text: str) -> str:
    """A card as suit then rank (`DT`), from either order and with `10` for the ten."""
    plain = text.upper().translate(_SUIT_LETTERS).replace("10", "T")
    for card in (plain, plain[::-1]):
        if _CARD.fullmatch(card):
            return card
    raise InputError(f"{text!r} is not a card: give a suit and a rank, such as HK or D10.")


def north_south_score(contract: Contract, declarer: Seat, tricks: int, vulnerability: Vulnerability) -> int:
    if not 0 <= tricks <= 13:
        raise InputError(f"Declarer cannot take {tricks} tricks: a board has 13.")
    side = direction_of(declarer)
    score = contract.score(tricks, vulnerable=vulnerability in (side, "All"))
    return score if side == "NS" else -score


@cache
def possible_scores(vulnerability: Vulnerability) -> frozenset[int]:
    """All that North-South can score on such a board, a pass-out included."""
    contracts = [Contract(*each) for each in product(range(1, 8), ("C", "H", "NT"), range(3))]
    declarers: tuple[Seat, ...] = ("N", "E")
    every = product(contracts, declarers, range(14))
    return frozenset(
        {0, *(north_south_score(contract, seat, tricks, vulnerability) for contract, seat, tricks in every)}
    )
