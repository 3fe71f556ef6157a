"""Results as the director sees them. One who is playing gets no outcome for a board that is still to be played."""

from collections.abc import Callable, Sequence
from typing import Literal

from typing_extensions import TypedDict

from topboard.errors import InputError
from topboard.log.protocol import Command
from topboard.model.record import number_order
from topboard.model.result import Outcome, Result
from topboard.model.sitting import Slot
from topboard.tournament.bridgemates.incoming import EnterFromUnit
from topboard.tournament.registry import AnyCommand
from topboard.tournament.results.entry import SubmitResult
from topboard.views.policy import Audience


class SlotView(TypedDict):
    round: int
    table: str
    board: int


class ResultView(SlotView):
    ns: Sequence[str]
    ew: Sequence[str]
    outcome: Outcome | None
    version: str
    by: Literal["table", "director"]
    author: str  # as in the history
    at: float
    session: int
    section: str


class ResultChange(SlotView):
    before: ResultView | None
    after: ResultView


class WithheldResult(SlotView):
    """A `submit_result` without its outcome."""

    id: str
    type: Literal["submit_result"]
    outcome: None
    draw: str | None
    replaces: str | None
    ns: Sequence[str] | None
    ew: Sequence[str] | None
    accepted_before: bool


class SheetRow(SlotView):
    session: int
    segment: int | None
    draw: str | None
    ns: Sequence[str]
    ew: Sequence[str]
    version: str | None
    outcome: Outcome | None
    hidden: bool
    due: bool


class EntrySheet(TypedDict):
    lines: list[SheetRow]


class OfferedCommand(TypedDict):
    table: str  # empty for the director
    command: AnyCommand | WithheldResult


class OfferedCommands(TypedDict):
    commands: list[OfferedCommand]  # in the order that they came


def slot_view(slot: Slot) -> SlotView:
    return {"round": slot.round, "table": slot.table, "board": slot.board}


def slot_filter(round: int | None, table: str | None, board: int | None) -> Callable[[Slot], bool]:
    """None stands for any."""
    return lambda slot: round in (None, slot.round) and table in (None, slot.table) and board in (None, slot.board)


def result_view(audience: Audience, result: Result) -> ResultView:
    shown = result.outcome.status == "deleted" or audience.sees_board_of(result)
    return {
        **slot_view(result.slot),
        "ns": result.ns,
        "ew": result.ew,
        "outcome": result.outcome if shown else None,
        "version": result.version,
        "by": result.by,
        "author": audience.state.authors.get(result.version, "") if result.by == "director" else "",
        "at": result.at,
        "session": result.session,
        "section": result.section,
    }


def result_change(audience: Audience, before: Result | None, after: Result) -> ResultChange:
    return {
        **slot_view(after.slot),
        "before": result_view(audience, before) if before else None,
        "after": result_view(audience, after),
    }


def command_view(audience: Audience, command: Command) -> Command | WithheldResult:
    if isinstance(command, EnterFromUnit):
        command = command.as_submitted(audience.state)
    if not isinstance(command, SubmitResult):
        return command
    seated = audience.state.seating.rounds.get(command.round)
    if audience.sees_board(seated.sittings[0].session if seated else 0, command.board):
        return command
    return {
        **slot_view(command.slot),
        "id": command.id,
        "type": command.type,
        "outcome": None,
        "draw": command.draw,
        "replaces": command.replaces,
        "ns": command.ns,
        "ew": command.ew,
        "accepted_before": command.accepted_before,
    }


def entry_sheet(
    audience: Audience,
    round: int | None = None,
    table: str | None = None,
    board: int | None = None,
    session: int | None = None,
) -> EntrySheet:
    if board is None and (round is None or table is None):
        raise InputError("Give `round` and `table`, or `board`.")
    state, wanted = audience.state, slot_filter(round, table, board)
    due = [slot for sitting in state.seating.sittings() for slot in sitting.slots if wanted(slot)]
    slots = dict.fromkeys([*due, *filter(wanted, state.results)])  # a board may have been played out of turn
    lines: list[SheetRow] = []
    for slot in sorted(slots, key=lambda slot: (slot.round, number_order(slot.table))):
        result, sitting = state.results.get(slot), state.seating.sitting_for(slot)
        seats = result if result and result.outcome.status != "deleted" else sitting
        if seats is None or session not in (None, seats.session):
            continue
        seated, outcome = (
            state.seating.rounds.get(slot.round),
            result_view(audience, result)["outcome"] if result else None,
        )
        lines.append(
            {
                **slot_view(slot),
                "session": seats.session,
                "segment": sitting.segment if sitting else None,
                "draw": seated.draw if seated else None,
                "ns": seats.ns,
                "ew": seats.ew,
                "version": result.version if result else None,
                "outcome": outcome,
                "hidden": result is not None and outcome is None,
                "due": seated is not None and slot in seated.missing,
            }
        )
    return {"lines": lines}


def offered_commands(audience: Audience) -> OfferedCommands:
    offered = audience.state.offered.values()
    return {"commands": [{"table": by.table, "command": command_view(audience, command)} for command, by in offered]}
