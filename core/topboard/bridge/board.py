"""Seats, dealer and vulnerability (Law 2)."""

from typing import Literal

Seat = Literal["N", "E", "S", "W"]
Direction = Literal["NS", "EW"]
Vulnerability = Literal["None", "NS", "EW", "All"]

SEATS: tuple[Seat, ...] = ("N", "E", "S", "W")
_VULNERABILITIES: tuple[Vulnerability, ...] = ("None", "NS", "EW", "All")


def dealer(board: int) -> Seat:
    return SEATS[(board - 1) % 4]


def vulnerability(board: int) -> Vulnerability:
    lap, step = divmod(board - 1, 4)
    return _VULNERABILITIES[(lap + step) % 4]


def direction_of(seat: Seat) -> Direction:
    return "NS" if seat in "NS" else "EW"


def left_of(seat: Seat, steps: int = 1) -> Seat:
    """Clockwise. The first leads against that seat's contract (Law 41A)."""
    return SEATS[(SEATS.index(seat) + steps) % 4]
