"""Making fingerprints of the deals, by which the players can check afterwards that none was changed."""

import hmac
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from typing import Literal

from topboard.log.engine import Work
from topboard.log.protocol import Fact, Step
from topboard.model.deal import Deal
from topboard.model.fingerprint import SALT_BYTES, fingerprint_of
from topboard.model.record import BoardNumber, Label, RoundNumber, record
from topboard.tournament.deals.boards import boards_due, boards_played
from topboard.tournament.state import Tournament
from topboard.tournament.state.deals import Deals, Fingerprint


@record
class DealsFingerprinted(Fact):
    type: Literal["deals_fingerprinted"] = "deals_fingerprinted"
    session: RoundNumber
    boards: tuple[BoardNumber, ...]
    salt: Label
    late: bool = False

    def apply(self, state: Tournament) -> None:
        deals = {board: state.deals.boards[self.session, board] for board in self.boards}
        digest = fingerprint_of(self.salt, {board: deal.pbn for board, deal in deals.items()})
        state.deals.fingerprints.append(Fingerprint(digest, self.salt, self.session, deals, self.late))


def note_time(state: Tournament, step: Step) -> Callable[[], None] | None:
    """A fingerprint was made when its step was, which work that falls due does not know."""
    if DealsFingerprinted not in map(type, step.facts):
        return None
    made, before = state.deals.fingerprints, len(state.deals.fingerprints)

    def note() -> None:
        made[before:] = [replace(each, at=step.stamp.at) for each in made[before:]]

    return note


def fingerprints_for(state: Tournament, new: Sequence[Deal], secret: str) -> Iterator[Fact]:
    """One for each session of the `new` deals, of all its boards that no fingerprint will then hold true for."""
    after = Deals(state.deals.boards | {(deal.session, deal.board): deal for deal in new})
    standing = (each for each in state.deals.fingerprints if not after.changed_since(each))
    uncovered = after.boards.keys() - {(each.session, board) for each in standing for board in each.deals}
    played = boards_played(state)
    for session in sorted({deal.session for deal in new}):
        if boards := [board for of, board in uncovered if of == session]:
            yield _fingerprinted(session, boards, secret, late=any((session, board) in played for board in boards))


def due_fingerprint(state: Tournament) -> Work | None:
    """A spare deal never opens, and would keep the salt secret for ever. So those that are seated get their own."""
    deals = state.deals
    for each in deals.fingerprints:
        if any(map(state.play_started, state.seating.sessions().get(each.session, ()))) or deals.changed_since(each):
            continue
        boards = each.deals.keys() & boards_due(state, each.session)
        same = (other for other in deals.fingerprints if (other.session, set(other.deals)) == (each.session, boards))
        if boards and all(map(deals.changed_since, same)):
            return _giving(_fingerprinted(each.session, boards, each.salt))
    return None


def _giving(fact: Fact) -> Work:
    return lambda: [fact]


def _fingerprinted(session: int, boards: Collection[int], secret: str, *, late: bool = False) -> Fact:
    """Each has a salt of its own, which says nothing of another's when it is made public."""
    salt = hmac.digest(secret.encode(errors="replace"), repr((session, sorted(boards))).encode(), "sha256")
    return DealsFingerprinted(session=session, boards=tuple(sorted(boards)), salt=salt[:SALT_BYTES].hex(), late=late)
