"""Between one tournament and its club: what the club tells it, and the summary that it gives back."""

import asyncio
import logging
import time

from topboard.club.addresses import club_of
from topboard.club.link import awaiting_handicaps, frozen_handicaps, linked_players
from topboard.log.protocol import Fact, Stamp, Step
from topboard.store.clubs import Clubs
from topboard.store.entries import as_stored
from topboard.store.interface import StoreError
from topboard.store.replica import Replica
from topboard.store.summaries import summarise, write_summary
from topboard.tournament.deals.commands import DealsRemoved, DealsSet
from topboard.tournament.event.publication import PublicationSet
from topboard.tournament.event.sessions import SessionDated
from topboard.tournament.event.settings import Described, FinalitySet
from topboard.tournament.field.entrants import NamesGiven
from topboard.tournament.field.members import MembersSet
from topboard.tournament.field.register import ClubConsulted, PlayersLinked
from topboard.tournament.registry import ENGINE
from topboard.views.club.summary import event_day, progress_of

log = logging.getLogger("topboard.worker")

# Besides these, only what raises the state's `epoch` concerns the club. So a result costs it next to nothing.
_ABOUT_PLAYERS = (NamesGiven, PlayersLinked, ClubConsulted, FinalitySet)
_IN_THE_SUMMARY = (*_ABOUT_PLAYERS, Described, SessionDated, PublicationSet, MembersSet, DealsSet, DealsRemoved)


class ClubLink:
    def __init__(self, clubs: Clubs, replica: Replica) -> None:
        self._clubs, self._replica = clubs, replica
        self._club = club_of(replica.tournament)
        self.reset()

    def reset(self) -> None:
        self._consulted: object = None
        self._summed_up: object = None

    async def consult(self) -> list[Step]:
        """Apply what the club has to say. It is committed with what called for it, so no name shows in between."""
        state, steps = self._replica.state, list[Step]()
        if state.created and self._consulted != self._version(_ABOUT_PLAYERS):
            for ask in (self._players, self._handicaps):
                try:
                    step = as_stored(Step(Stamp(role="system", at=time.time()), await ask()))
                except StoreError:
                    raise
                except Exception:  # a fault in the club's records must not stop results being taken
                    log.exception("the club of %s could not be consulted", self._replica.tournament)
                    continue
                steps += ENGINE.take(state, step) if step.facts else []
            self._consulted = self._version(_ABOUT_PLAYERS)
        return steps

    async def sum_up(self) -> None:
        replica, state = self._replica, self._replica.state
        version = self._version(_IN_THE_SUMMARY), state.round_in_play, progress_of(state)
        if version != self._summed_up:
            try:
                if not await write_summary(replica):
                    await summarise(replica.store, replica.tournament)
            except StoreError:
                raise
            except Exception:
                log.exception("%s could not be summed up for its club", replica.tournament)
            self._summed_up = version

    def _version(self, kinds: tuple[type[Fact], ...]) -> list[int]:
        state = self._replica.state
        return [state.epoch, *(state.applied[kind] for kind in kinds)]

    async def _players(self) -> list[Fact]:
        records, replica = await self._clubs.records(self._club), self._replica
        if not records.people:
            return []
        return await asyncio.to_thread(lambda: linked_players(records.register, replica.tournament, replica.state))

    async def _handicaps(self) -> list[Fact]:
        tournament, state = self._replica.tournament, self._replica.state
        if not awaiting_handicaps(state):
            return []
        club = await self._clubs.club(self._club)
        return await asyncio.to_thread(frozen_handicaps, club, tournament, state, event_day(state))
