"""What a command would do, found by carrying it out on a copy of the state."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from dataclasses import replace

from typing_extensions import TypedDict

from topboard.log.protocol import Verdict
from topboard.model.result import Result
from topboard.model.sitting import Sitting
from topboard.tournament.registry import ENGINE, AnyCommand, command_from
from topboard.tournament.results.revision import Revision
from topboard.tournament.state import Tournament
from topboard.tournament.state.tournament import ScoreCache
from topboard.views.attention.items import AttentionItem
from topboard.views.attention.page import attention
from topboard.views.attention.results import is_only_swapped
from topboard.views.changes import OtherChange, other_changes
from topboard.views.history import MatchRulingChange, TotalChange, match_changes
from topboard.views.indexes import Indexes
from topboard.views.policy import Audience
from topboard.views.ranking import StandingsRow, standings_rows
from topboard.views.results import ResultChange, ResultView, result_change, result_view
from topboard.views.seating import SeatedTable, sitting_view


class RoundChange(TypedDict):
    round: int
    draft: bool
    before: list[SeatedTable]
    after: list[SeatedTable]


class StandingsChange(TypedDict):
    before: list[StandingsRow]
    after: list[StandingsRow]


class Preview(TypedDict):
    command: AnyCommand  # ready to send: it has an id, and names the versions that were previewed
    verdict: Verdict
    results: list[ResultChange]
    not_fitting: list[ResultView]
    seating: list[RoundChange]
    matches: list[TotalChange | MatchRulingChange]
    others: list[OtherChange]
    attention: list[AttentionItem]
    standings: StandingsChange


def preview(audience: Audience, data: Mapping[str, object]) -> Preview:
    state, who, command = audience.state, audience.who, command_from(data)
    if isinstance(command, Revision) and "seen" not in data:
        command = replace(command, seen=tuple(dict.fromkeys(result.version for result in command.affected(state))))
    after = _copy(state)
    verdict = ENGINE.handle(after, command, who)[0].verdict
    assert verdict is not None
    if verdict.status == "accepted":
        ENGINE.advance(after, who.at)
    else:
        after = state
    known = {item["id"] for item in attention(audience.indexes)}
    change = None if command.id in state.changes else after.changes.get(command.id)
    return {
        "command": command,
        "verdict": verdict,
        "results": [
            result_change(audience, old, new)
            for slot, new in after.results.items()
            if (old := state.results.get(slot)) is not new
        ],
        "not_fitting": [result_view(audience, result) for result in _no_longer_fitting(state, after)],
        "seating": list(_seating_changes(state, after)),
        "matches": match_changes(change) if change else [],
        "others": other_changes(change) if change else [],
        "attention": [item for item in attention(Indexes(after)) if item["id"] not in known],
        "standings": {
            "before": standings_rows(state, state.standings()) if audience.sees_live_ranking else [],
            "after": standings_rows(after, after.standings()) if audience.sees_live_ranking else [],
        },
    }


def _no_longer_fitting(state: Tournament, after: Tournament) -> Iterator[Result]:
    """Sides that the command itself swaps are no news."""
    for result in after.misfits():
        swapped_now = state.results.get(result.slot) is not result and is_only_swapped(after, result)
        if result.slot not in state.irregularities.misfits and not swapped_now:
            yield result


def _copy(state: Tournament) -> Tournament:
    """The many records that never change are shared."""
    shared = (
        *state.results,
        *state.results.values(),
        *state.entrants.values(),
        *state.verdicts.values(),
        *state.changes.values(),
        *state.seating.sittings(),
    )
    return deepcopy(replace(state, cache=ScoreCache()), {id(each): each for each in shared})


def _seating_changes(before: Tournament, after: Tournament) -> Iterator[RoundChange]:
    old, new = _rounds(before), _rounds(after)
    for number, draft in sorted(old.keys() | new.keys()):
        was, now = old.get((number, draft), ()), new.get((number, draft), ())
        if changed := set(was) ^ set(now):
            yield {
                "round": number,
                "draft": draft,
                "before": [sitting_view(sitting) for sitting in was if sitting in changed],
                "after": [sitting_view(sitting) for sitting in now if sitting in changed],
            }


def _rounds(state: Tournament) -> dict[tuple[int, bool], tuple[Sitting, ...]]:
    rounds = {(number, False): seated.sittings for number, seated in state.seating.rounds.items()}
    if draft := state.pending_draft:
        rounds[draft.sittings[0].round, True] = draft.sittings
    return rounds
