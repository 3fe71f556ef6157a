"""All that the director must attend to. Pages translate an item's `code` and fill in its `details`."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from typing import Any

from topboard.model.sitting import Slot
from topboard.tournament.matches.bracket import bracket
from topboard.tournament.recovery.adoption import lost_seatings
from topboard.tournament.results.repeats import replays
from topboard.tournament.seating.guessed import guessed_tables
from topboard.tournament.state import Tournament
from topboard.views.tiebreaks import tiebreak_advice
from topboard.views.withheld import for_director

Item = dict[str, Any]

MOST_OF_A_KIND = 200
_UNFINISHED = {
    "skipped": ("skipped", "was skipped, and may need an award"),
    "pending": ("ruling_pending", "awaits a ruling"),
    "late_play": ("late_play", "is to be played later"),
}


def attention(state: Tournament) -> list[Item]:
    """What holds up the room comes first."""
    dismissed = state.irregularities.dismissed
    kinds = (_seatings, _ties, _corrections, _held, _refused, _unfinished, _left_out, _replays, _astray, _advice)
    return [
        item
        for kind in kinds
        for item in islice((i for i in kind(state) if not (i["dismissable"] and i["id"] in dismissed)), MOST_OF_A_KIND)
    ]


def _item(code: str, key: object, message: str, *, dismissable: bool = False, **details: object) -> Item:
    return {"id": f"{code}/{key}", "code": code, "message": message, "details": details, "dismissable": dismissable}


def _at(code: str, slot: Slot, words: str, *, dismissable: bool = False, **details: object) -> Item:
    message = f"Board {slot.board} at table {slot.table} in round {slot.round} {words}."
    key = "/".join(map(str, (*slot, details.get("version") or "")))
    return _item(code, key, message, dismissable=dismissable, **slot._asdict(), **details)


def _seatings(state: Tournament) -> Iterator[Item]:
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


def _ties(state: Tournament) -> Iterator[Item]:
    plan, number = state.knockout, state.seating.last_round
    for tie in bracket(state, plan).get(number, ()) if plan else ():
        if tie.tied:
            message, draw = (
                f"{tie.home} and {tie.away} are level: add extra boards, or name a winner.",
                state.seating.rounds[number].draw,
            )
            yield _item(
                "match_tied", tie.match, message, round=number, draw=draw, match=tie.match, home=tie.home, away=tie.away
            )


def _corrections(state: Tournament) -> Iterator[Item]:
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
                results=[slot._asdict() for slot in islice(basis.corrected, 20)],
                adjustments=fines,
                matches=sorted(set(matches)),
            )


def _held(state: Tournament) -> Iterator[Item]:
    plain = for_director(state)
    for command, stamp in state.held.values():
        why = state.verdicts[command.id]
        yield _item("held", command.id, why.reason, cause=why.code, table=stamp.table, command=plain(command))


def _refused(state: Tournament) -> Iterator[Item]:
    plain = for_director(state)
    for key, refused in reversed(state.irregularities.refused.items()):
        sent = refused.submitted
        details = {**refused.slot._asdict(), "cause": refused.code, "command": plain(sent), "at": refused.stamp.at}
        yield _item("refused", key, refused.reason, dismissable=True, **details)


def _unfinished(state: Tournament) -> Iterator[Item]:
    for slot, result in state.irregularities.unfinished.items():
        code, words = _UNFINISHED[result.outcome.status]
        yield _at(code, slot, words, version=result.version, ns=result.ns, ew=result.ew)


def _left_out(state: Tournament) -> Iterator[Item]:
    for slot in sorted(state.irregularities.left_out):
        if (seated := state.seating.rounds.get(slot.round)) and slot in seated.missing:
            yield _at("left_out", slot, "has no result, and the table has gone on")


def _replays(state: Tournament) -> Iterator[Item]:
    found = replays(state)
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
        details = {"round": s.round, "table": s.table_id, "ns": s.ns, "ew": s.ew, "met_in": first}
        yield _item("already_met", f"{s.round}/{s.table_id}", message, dismissable=True, **details)


def _astray(state: Tournament) -> Iterator[Item]:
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


def _advice(state: Tournament) -> Iterator[Item]:
    for key, advice in state.advice.items():
        yield {**_item("advice", key, advice.message, dismissable=True), "code": advice.code, "details": advice.details}
    held = state.part(_TiebreakAdvice)
    if held.epoch != state.epoch:
        held.epoch, held.messages = state.epoch, tiebreak_advice(state)
    for code, message in held.messages.items():
        yield _item(code, "", message, dismissable=True)


@dataclass(slots=True)
class _TiebreakAdvice:
    """It reads the whole seating, so it is kept until that or the rules change."""

    epoch: int = -1
    messages: dict[str, str] = field(default_factory=dict)
