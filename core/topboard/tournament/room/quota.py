"""How much one table's code may add to the log. Beyond that the code is replaced, and the director is told."""

from topboard.log.protocol import Fact, Step
from topboard.tournament.event.advice import Advice
from topboard.tournament.room.codes import CodeRevoked
from topboard.tournament.state import Tournament

MAX_COMMANDS = 1000
COMMANDS_PER_BOARD = 20  # more, for each board that the table has entered
# A device offers all its commands again whenever it reconnects, and each answer takes a little room in the log.
REPEATS_PER_COMMAND = 250


def count_traffic(state: Tournament, step: Step) -> None:
    """Before the step is applied. The count is in repeats."""
    table, tables, verdict = step.stamp.table, state.tables, step.verdict
    if step.stamp.role != "table" or verdict is None or step.stamp.generation < tables.generations.get(table, 0):
        return
    repeat = state.verdict_key(verdict.id, table) in state.verdicts
    tables.traffic[table] += 1 if repeat else REPEATS_PER_COMMAND
    allowed = MAX_COMMANDS + COMMANDS_PER_BOARD * len(tables.entered.get(table, ()))
    if tables.traffic[table] > allowed * REPEATS_PER_COMMAND:
        tables.over_quota.add(table)


def cut_off(state: Tournament) -> list[Fact]:
    table = min(state.tables.over_quota)
    message = f"Table {table} has sent far more than play calls for, so its code has been replaced."
    return [
        CodeRevoked(table=table, generation=state.tables.generations.get(table, 0) + 1),
        Advice(code="table_cut_off", message=message, details={"table": table}),
    ]
