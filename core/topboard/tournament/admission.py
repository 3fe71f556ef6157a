"""What is asked of every command before it is decided, or held."""

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Stamp
from topboard.tournament.event.settings import CreateTournament
from topboard.tournament.state import Tournament

MAX_HELD_PER_TABLE = 250


def admit(state: Tournament, command: Command, stamp: Stamp) -> None:
    if stamp.role not in command.roles:
        raise RefusalError("forbidden", f"A {stamp.role} may not send this command.")
    if stamp.role == "table" and stamp.generation < state.tables.generations.get(stamp.table, 0):
        raise RefusalError("revoked", f"The director has replaced the code of table {stamp.table}.")
    if not state.created and not isinstance(command, CreateTournament):
        raise RefusalError("no_tournament", "The tournament has not been created.")
    if state.final and not command.when_final:
        raise RefusalError("final", "The results are final. The director can reopen them.")


def admit_held(state: Tournament, command: Command, stamp: Stamp) -> None:
    if stamp.role == "table" and not _may_wait(state, command, stamp):
        raise RefusalError("too_many_held", f"Table {stamp.table} has too many results waiting. Call the director.")


def _may_wait(state: Tournament, command: Command, stamp: Stamp) -> bool:
    if command.id in state.held:
        return state.held[command.id][1].table == stamp.table
    return sum(held.table == stamp.table for _, held in state.held.values()) < MAX_HELD_PER_TABLE
