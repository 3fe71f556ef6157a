"""Who may do what. Whatever does not name a role is closed to it."""

from functools import cache
from typing import Literal

from topboard.log.protocol import Command, Role, StaffRole, Stamp
from topboard.tournament.matches.commands import SetLineUp, SubmitMatchTotal
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.results.mishaps import MoveResult, RecordSitting, SwapSides

AccessRole = Role | StaffRole | Literal["server"]  # `server` holds the server's own key
Roles = tuple[AccessRole, ...]

READERS: Roles = ("director", "reader")
STAFF: Roles = ("director", "scorer", "reader")
_ALSO: dict[AccessRole, Roles] = {"server": ("owner", "director"), "owner": ("director",)}
_OF_A_SCORER = (SubmitResult, SwapSides, RecordSitting, MoveResult, SubmitMatchTotal, SetLineUp)


def role_of(who: Stamp) -> AccessRole:
    return who.staff_role or ("server" if who.role == "director" else who.role)


def may(who: Stamp, roles: Roles) -> bool:
    """What is open to a viewer is open to all. An owner may do what a director may, and the server's key both."""
    return _is_among(role_of(who), roles)


@cache
def _is_among(role: AccessRole, roles: Roles) -> bool:
    return any(each in roles for each in ("viewer", role, *_ALSO.get(role, ())))


def senders_of(kind: type[Command]) -> Roles:
    return (*kind.roles, "scorer") if kind in _OF_A_SCORER else kind.roles
