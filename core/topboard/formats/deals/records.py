"""BRI, DGE and DUP: a record of fixed length for each board, from board 1. DUP's holds both of the others."""

import re
from collections.abc import Sequence

from topboard.bridge.board import SEATS, Seat
from topboard.errors import InputError
from topboard.formats.deal_file import DealFile, WrittenDeal, deal_file
from topboard.model.deal import PACK, Deal, checked_hands, hand_of

_RECORD, _DUP_RECORD = 128, 156  # bytes
_NUMBERS = 78  # two digits for each of North's, East's and South's cards
_HANDS = 68  # 52 ranks and 16 suit signs
_SIGNS = "\x06\x03\x04\x05"  # ♠ ♥ ♦ ♣ in the character set of DOS
_HAND = re.compile("".join(f"{sign}([^{_SIGNS}]*)" for sign in _SIGNS))


def read_bri(data: bytes) -> DealFile:
    return deal_file(_records(data, _RECORD), _from_numbers)


def read_dge(data: bytes) -> DealFile:
    return deal_file(_records(data, _RECORD), _from_signs)


def read_dup(data: bytes) -> DealFile:
    records = _records(data, _DUP_RECORD)
    stated = records[0].cards[-3:-1].strip()
    if re.fullmatch(r"[0-9]+", stated) and int(stated) > len(records):
        raise InputError(f"the file is cut short: it has {len(records)} of its {int(stated)} boards")
    return deal_file(records, _from_both)


def write_bri(deals: Sequence[Deal]) -> bytes:
    return "".join((_numbers(deal) + " " * 32).ljust(_RECORD, "\0") for deal in deals).encode()


def write_dge(deals: Sequence[Deal]) -> bytes:
    return "".join(_signs(deal).ljust(_RECORD, "\0") for deal in deals).encode()


def write_dup(deals: Sequence[Deal]) -> bytes:
    """The machine's settings and the number of boards end the first record."""
    records = [_numbers(deal) + _signs(deal) for deal in deals]
    records[0] += f"YN1  0 {len(deals):02} "
    return "".join(record.ljust(_DUP_RECORD, "\0") for record in records).encode()


def write_blind_dup(deals: Sequence[Deal]) -> bytes:
    """Spaces stand for the first board's hands, and its cards are given by their numbers alone."""
    whole = write_dup(deals)
    return whole[:_NUMBERS] + b" " * _HANDS + whole[_NUMBERS + _HANDS :]


def _records(data: bytes, size: int) -> list[WrittenDeal]:
    whole, rest = divmod(len(data), size)
    if data[len(data) - rest :].strip(b"\x1a\r\n\0 "):  # an end-of-file mark or padding may follow
        raise InputError(f"the file is cut short or damaged: board {whole + 1} has {rest} of its {size} bytes")
    return [WrittenDeal(data[start : start + size].decode("latin-1")) for start in range(0, whole * size, size)]


def _from_numbers(record: str) -> dict[Seat, str]:
    numbers = [record[start : start + 2] for start in range(0, _NUMBERS, 2)]
    for number in numbers:
        if not (re.fullmatch(r"[0-9]{2}", number) and 1 <= int(number) <= len(PACK)):
            raise InputError(f"cards are numbered from 01 to 52, not {number!r}")
    cards = [PACK[int(number) - 1] for number in numbers]
    return {seat: hand_of(cards[13 * place : 13 * place + 13]) for place, seat in enumerate(SEATS[:3])}


def _from_signs(record: str) -> dict[Seat, str]:
    hands = _HAND.findall(record[:_HANDS])
    if len(hands) != 4:
        raise InputError(f"the deal has {len(hands)} hands, not 4")
    return {seat: ".".join(suits) for seat, suits in zip(SEATS, hands, strict=True)}


def _from_both(record: str) -> dict[Seat, str]:
    """A blind file has spaces in place of the hands that the machine would show."""
    hands, shown = checked_hands(_from_numbers(record)), record[_NUMBERS : _NUMBERS + _HANDS]
    if shown.strip(" \0") and checked_hands(_from_signs(shown)) != hands:
        raise InputError("its two copies of the cards differ")
    return hands


def _numbers(deal: Deal) -> str:
    holders = [deal.holder(card) for card in PACK]
    return "".join(f"{n:02}" for seat in SEATS[:3] for n, holder in enumerate(holders, start=1) if holder == seat)


def _signs(deal: Deal) -> str:
    return "".join(
        sign + ranks for seat in SEATS for sign, ranks in zip(_SIGNS, deal.hands[seat].split("."), strict=True)
    )
