"""All that the director must attend to. Pages translate an item's `code` and fill in its `details`."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import Unpack

from typing_extensions import TypedDict

from topboard.model.sitting import Slot
from topboard.tournament.matches.bracket import bracket
from topboard.tournament.recovery.adoption import lost_seatings
from topboard.tournament.registry import AnyCommand
from topboard.tournament.seating.guessed import guessed_tables
from topboard.tournament.state import Tournament
from topboard.views.indexes import Indexes
from topboard.views.policy import Audience
from topboard.views.results import SlotView, WithheldResult, command_view, slot_view
from topboard.views.tiebreaks import tiebreak_advice

MOST_OF_A_KIND = 200
_UNFINISHED = {
    "skipped": ("skipped", "was skipped, and may need an award"),
    "pending": ("ruling_pending", "awaits a ruling"),
    "late_play": ("late_play", "is to be played later"),
}


class AttentionDetails(TypedDict, total=False):
    round: int
    table: str
    board: int
    version: str | None
    ns: Sequence[str]
    ew: Sequence[str]
    draw: str
    tables: list[str]
    results: int | list[SlotView]
    adjustments: list[str]
    matches: list[str]
    may_redraw: bool
    match: str
    home: str | None
    away: str | None
    cause: str
    command: AnyCommand | WithheldResult
    at: float
    entrant: str
    played_in: int
    met_in: int


class AttentionItem(TypedDict):
    id: str
    code: str
    message: str
    details: AttentionDetails | dict[str, str | int]  # advice brings the details of its verdict
    dismissable: bool


class AttentionPage(TypedDict):
    items: list[AttentionItem]


def attention(indexes: Indexes) -> list[AttentionItem]:
    """What holds up the room comes first."""
    state, director = indexes.state, Audience.director(indexes)
    kinds = (
        _seatings(state),
        _ties(state),
        _corrections(state),
        _held(director),
        _refused(director),
        _unfinished(state),
        _left_out(state),
        _repeats(indexes),
        _misfits(state),
        _advice(indexes),
    )
    dismissed = state.irregularities.dismissed
    return [
        item
        for kind in kinds
        for item in islice((i for i in kind if not (i["dismissable"] and i["id"] in dismissed)), MOST_OF_A_KIND)
    ]


def _item(
    code: str, key: object, message: str, *, dismissable: bool = False, **details: Unpack[AttentionDetails]
) -> AttentionItem:
    return {"id": f"{code}/{key}", "code": code, "message": message, "details": details, "dismissable": dismissable}


def _at(
    code: str, slot: Slot, words: str, *, dismissable: bool = False, **details: Unpack[AttentionDetails]
) -> AttentionItem:
    message = f"Board {slot.board} at table {slot.table} in round {slot.round} {words}."
    key = "/".join(map(str, (*slot, details.get("version") or "")))
    details.update({"round": slot.round, "table": slot.table, "board": slot.board})
    return _item(code, key, message, dismissable=dismissable, **details)


def _seatings(state: Tournament) -> Iterator[AttentionItem]:
    for (number, draw), held in sorted(lost_seatings(state).items()):
        message = f"Round {number} was played under a seating that has been lost. Adopt it to take its results."
        yield _item("seating_lost", f"{number}/{draw}", message, round=number, draw=draw, results=len(held))
    for number, draw in state.adopted_draws.items():
        if tables := guessed_tables(state, number):
            message = f"Check who sits at these tables in round {number}, which are guessed: {', '.join(tables)}."
            yield _item("seating_guessed", f"{number}/{draw}", message, dismissable=True, round=number, tables=tables)
    if draft := state.pending_draft:
        number = draft.sittings[0].round
        yield _item("draft_ready", number, f"Round {number} waits to be published.", round=number, draw=draft.draw)


def _ties(state: Tournament) -> Iterator[AttentionItem]:
    plan, number = state.knockout, state.seating.last_round
    for tie in bracket(state, plan, state.scorer).get(number, ()) if plan else ():
        if tie.tied:
            message, draw = (
                f"{tie.home} and {tie.away} are level: add extra boards, or name a winner.",
                state.seating.rounds[number].draw,
            )
            yield _item(
                "match_tied", tie.match, message, round=number, draw=draw, match=tie.match, home=tie.home, away=tie.away
            )


def _corrections(state: Tournament) -> Iterator[AttentionItem]:
    draft = state.pending_draft
    for number, basis in state.draw_bases.items():
        seated = state.seating.rounds.get(number)
        current = seated or (draft if number == state.seating.last_round + 1 else None)
        if current is None or (seated and not seated.missing):
            continue
        made = {each.id for each in state.adjustments.values() if each.round <= basis.through_round}
        fines = sorted((made - basis.adjustments) | (basis.adjustments - state.adjustments.keys()))
        changed = (state.fixtures.get(label) for label in state.match_book.changes[basis.match_changes :])
        matches = [fixture.label for fixture in changed if fixture and fixture.last_round <= basis.through_round]
        if basis.through_round and (basis.corrected or fines or matches):
            versions = sum(len(state.replaced[slot]) for slot in basis.corrected) + len(fines) + len(matches)
            may = not state.play_started(number)
            remedy = "It can be redrawn until play starts." if may else "Play has started, so the draw stays."
            yield _item(
                "corrected_after_draw",
                f"{number}/{current.draw}/{versions}",
                f"The standings that round {number} was drawn on have changed. {remedy}",
                dismissable=True,
                round=number,
                draw=current.draw,
                may_redraw=may,
                results=[slot_view(slot) for slot in islice(basis.corrected, 20)],
                adjustments=fines,
                matches=sorted(set(matches)),
            )


def _held(director: Audience) -> Iterator[AttentionItem]:
    state = director.state
    for command, stamp in state.held.values():
        why = state.verdicts[command.id]
        yield _item(
            "held", command.id, why.reason, cause=why.code, table=stamp.table, command=command_view(director, command)
        )


def _refused(director: Audience) -> Iterator[AttentionItem]:
    state = director.state
    for key, refused in reversed(state.irregularities.refused.items()):
        sent, at = command_view(director, refused.submitted), refused.stamp.at
        yield _item(
            "refused",
            key,
            refused.reason,
            dismissable=True,
            **slot_view(refused.slot),
            cause=refused.code,
            command=sent,
            at=at,
        )


def _unfinished(state: Tournament) -> Iterator[AttentionItem]:
    for slot, result in state.irregularities.unfinished.items():
        code, words = _UNFINISHED[result.outcome.status]
        yield _at(code, slot, words, version=result.version, ns=result.ns, ew=result.ew)


def _left_out(state: Tournament) -> Iterator[AttentionItem]:
    for slot in sorted(state.irregularities.left_out):
        if (seated := state.seating.rounds.get(slot.round)) and slot in seated.missing:
            yield _at("left_out", slot, "has no result, and the table has gone on")


def _repeats(indexes: Indexes) -> Iterator[AttentionItem]:
    state, found = indexes.state, indexes.repeats
    for slot, (who, earlier) in found.boards.items():
        result = state.results.get(slot)
        got = result.outcome if result else None
        if got is None or not (got.ns_award or got.ew_award or got.status == "not_played"):
            words = f"needs an award: {who} played it in round {earlier.round}"
            version = result.version if result else None
            yield _at(
                "needs_award", slot, words, dismissable=True, entrant=who, played_in=earlier.round, version=version
            )
    for s, first in found.meetings:
        message = f"{s.ns[0]} and {s.ew[0]} are to meet in round {s.round}, but have met in round {first}."
        details: AttentionDetails = {"round": s.round, "table": s.table_id, "ns": s.ns, "ew": s.ew, "met_in": first}
        yield _item("already_met", f"{s.round}/{s.table_id}", message, dismissable=True, **details)


def _misfits(state: Tournament) -> Iterator[AttentionItem]:
    for result in state.misfits():
        sitting = state.seating.sitting_for(result.slot)
        if sitting is None or set(sitting.entrants) != {*result.ns, *result.ew}:  # a swap is no news
            words = "counts for others than the seating has"
            yield _at(
                "not_as_seated",
                result.slot,
                words,
                dismissable=True,
                version=result.version,
                ns=result.ns,
                ew=result.ew,
            )


def _advice(indexes: Indexes) -> Iterator[AttentionItem]:
    for key, advice in indexes.state.advice.items():
        yield {**_item("advice", key, advice.message, dismissable=True), "code": advice.code, "details": advice.details}
    for code, message in indexes.per_epoch("tie-break advice", lambda: tiebreak_advice(indexes.state)).items():
        yield _item(code, "", message, dismissable=True)
