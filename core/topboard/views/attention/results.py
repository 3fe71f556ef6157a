"""The results, and other commands, that wait for the director."""

from collections import Counter
from collections.abc import Iterator

from topboard.model.result import Result
from topboard.tournament.state import Tournament
from topboard.views.attention.items import AttentionItem, board_item, new_item, table_by_table
from topboard.views.policy import Audience
from topboard.views.results import command_view, result_view, slot_view

_UNFINISHED = {
    "skipped": ("skipped", "was skipped, and may need an award"),
    "pending": ("ruling_pending", "awaits a ruling"),
    "late_play": ("late_play", "is to be played later"),
}


def offered(state: Tournament) -> Iterator[AttentionItem]:
    for table, count in Counter(stamp.table for _, stamp in state.offered.values()).items():
        sender = f"Table {table}" if table else "The director's device"
        message = f"{sender} offers {count} results or other changes from after the backup. Take or leave them."
        yield new_item("offered", table, message, table=table, count=count)


def held(director: Audience) -> Iterator[AttentionItem]:
    state = director.state
    for command, stamp in table_by_table(state.held.values(), lambda held: held[1].table):
        why = state.verdicts[command.id]
        yield new_item(
            "held", command.id, why.reason, cause=why.code, table=stamp.table, command=command_view(director, command)
        )


def refused(director: Audience) -> Iterator[AttentionItem]:
    state = director.state
    for key, refused in table_by_table(
        reversed(state.irregularities.refused.items()), lambda each: each[1].stamp.table
    ):
        sent, at = command_view(director, refused.submitted), refused.stamp.at
        yield new_item(
            "refused",
            key,
            refused.reason,
            dismissable=True,
            **slot_view(refused.slot),
            cause=refused.code,
            command=sent,
            at=at,
        )


def changed_after_seeing(director: Audience) -> Iterator[AttentionItem]:
    state, words = director.state, "was changed or removed by the table after it could see the traveller"
    for old in table_by_table(state.irregularities.changed_after_seeing.values(), lambda result: result.table):
        before, after = (result_view(director, each)["outcome"] for each in (old, state.results[old.slot]))
        yield board_item(
            "changed_after_seeing", old.slot, words, dismissable=True, version=old.version, before=before, after=after
        )


def unfinished(state: Tournament) -> Iterator[AttentionItem]:
    for slot, result in state.irregularities.unfinished.items():
        code, words = _UNFINISHED[result.outcome.status]
        yield board_item(code, slot, words, version=result.version, ns=result.ns, ew=result.ew)


def left_out(state: Tournament) -> Iterator[AttentionItem]:
    for slot in sorted(state.irregularities.left_out):
        seated, latest = state.seating.rounds.get(slot.round), state.tables.latest_round.get(slot.table, 0)
        if seated and slot in seated.missing and slot.round < latest:
            yield board_item("left_out", slot, "has no result, and the table has gone on")


def is_only_swapped(state: Tournament, result: Result) -> bool:
    """Whether those who were seated there played it, though perhaps the other way round."""
    sitting = state.seating.sitting_for(result.slot)
    return sitting is not None and set(sitting.entrants) == {*result.ns, *result.ew}


def misfits(state: Tournament) -> Iterator[AttentionItem]:
    for result in state.misfits():
        if not is_only_swapped(state, result):
            words = "counts for others than the seating has"
            yield board_item(
                "not_as_seated",
                result.slot,
                words,
                dismissable=True,
                version=result.version,
                ns=result.ns,
                ew=result.ew,
            )
