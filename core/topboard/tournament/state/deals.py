"""The deals. They are secret: whatever shows one must first ask who may see it."""

from dataclasses import dataclass, field

from topboard.model.deal import Deal


@dataclass(frozen=True, slots=True)
class Fingerprint:
    """Of some of a session's deals, as they were then. The salt is as secret as they are."""

    digest: str
    salt: str
    session: int
    deals: dict[int, Deal]  # by board, in order
    late: bool  # whether one of them had been played already
    at: float = 0.0


@dataclass(slots=True)
class Deals:
    boards: dict[tuple[int, int], Deal] = field(default_factory=dict)  # by session and board
    fingerprints: list[Fingerprint] = field(default_factory=list)  # oldest first; none is ever taken back

    def get(self, session: int, board: int) -> Deal | None:
        return self.boards.get((session, board))

    def in_order(self) -> list[Deal]:
        return [self.boards[key] for key in sorted(self.boards)]

    def changed_since(self, fingerprint: Fingerprint) -> list[int]:
        """Its boards that now have other cards, or none."""
        now = ((then, self.get(fingerprint.session, board)) for board, then in fingerprint.deals.items())
        return [then.board for then, deal in now if deal is None or deal.hands != then.hands]
