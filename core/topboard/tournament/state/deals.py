"""The deals. They are secret: whatever shows one must first ask who may see it."""

from dataclasses import dataclass, field

from topboard.model.deal import Deal


@dataclass(slots=True)
class Deals:
    boards: dict[tuple[int, int], Deal] = field(default_factory=dict)  # by session and board

    def get(self, session: int, board: int) -> Deal | None:
        return self.boards.get((session, board))

    def in_order(self) -> list[Deal]:
        return [self.boards[key] for key in sorted(self.boards)]
