"""A tournament's state with its indexes, for answering questions."""

from topboard.store.interface import Store
from topboard.store.replica import Replica
from topboard.views.indexes import Indexes


class Reader:
    def __init__(self, store: Store, tournament: str) -> None:
        self.replica = Replica(store, tournament)
        self.indexes = Indexes(self.replica.state)

    async def catch_up(self) -> Indexes:
        if await self.replica.catch_up() is not self.indexes.state:  # the log was replaced, or a snapshot read
            self.indexes = Indexes(self.replica.state)
        return self.indexes
