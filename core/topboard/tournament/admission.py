"""What is asked of every command before it is decided, or held."""

from topboard.errors import RefusalError
from topboard.log.going_back import SettleOffered
from topboard.log.held import GONE_BACK, GiveUpHeld, NotYetKnownError
from topboard.log.protocol import Command, Stamp
from topboard.tournament.event.prizes import RevealPrizes
from topboard.tournament.event.settings import CreateTournament, check_not_final
from topboard.tournament.room.calls import AnswerCall, CallDirector, CancelCall, DismissSuspect
from topboard.tournament.room.clock import AddTime, PauseClock, StartClock
from topboard.tournament.room.codes import RevokeCode
from topboard.tournament.room.dismissal import Dismiss
from topboard.tournament.room.links import ShowLink
from topboard.tournament.room.tables import ClaimTable, DismissTakeover
from topboard.tournament.state import Tournament

MAX_HELD_PER_TABLE = 250

# After going back to a backup, the tablets keep their tables and a revoked code stays revoked.
_STILL_WANTED = (ClaimTable, RevokeCode)
# These belonged to their moment, and the director is not asked about them.
_OF_THE_MOMENT = (
    *(CallDirector, CancelCall, AnswerCall, StartClock, PauseClock, AddTime, ShowLink, RevealPrizes),
    *(Dismiss, DismissSuspect, DismissTakeover, GiveUpHeld, SettleOffered),
)


def admit(state: Tournament, command: Command, stamp: Stamp) -> None:
    if stamp.role not in command.roles:
        raise RefusalError("forbidden", f"A {stamp.role} may not send this command.")
    if stamp.role == "table" and stamp.generation < state.tables.generations.get(stamp.table, 0):
        raise RefusalError("revoked", f"The director has replaced the code of table {stamp.table}.")
    if not state.created and not isinstance(command, CreateTournament):
        raise RefusalError("no_tournament", "The tournament has not been created.")
    if not command.when_final:
        check_not_final(state)
    if command.id in state.discarded and not isinstance(command, _STILL_WANTED):
        error = RefusalError if isinstance(command, _OF_THE_MOMENT) else NotYetKnownError
        raise error(GONE_BACK, "The director has gone back to a backup from before this was sent.")


def admit_held(state: Tournament, command: Command, stamp: Stamp) -> None:
    if stamp.role == "table" and command.id not in state.discarded and not _may_wait(state, command, stamp):
        raise RefusalError("too_many_held", f"Table {stamp.table} has too many results waiting. Call the director.")


def _may_wait(state: Tournament, command: Command, stamp: Stamp) -> bool:
    if command.id in state.held:
        return state.held[command.id][1].table == stamp.table
    return sum(held.table == stamp.table for _, held in state.held.values()) < MAX_HELD_PER_TABLE
