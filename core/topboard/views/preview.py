"""What a command would do, found by carrying it out on a copy of the state."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import replace
from typing import Any

from topboard.log.protocol import Stamp
from topboard.model.shapes import to_plain
from topboard.model.sitting import Sitting
from topboard.tournament.registry import ENGINE, command_from
from topboard.tournament.results.revision import Revision
from topboard.tournament.state import Tournament
from topboard.tournament.state.tournament import ScoreCache
from topboard.views.attention import attention
from topboard.views.reveal import LIVE, ranking_rule
from topboard.views.seating import sitting_view
from topboard.views.standings import standings_rows
from topboard.views.withheld import for_director


def preview(state: Tournament, data: dict[str, Any], who: Stamp) -> dict[str, Any]:
    """`command` in the answer is ready to send: it has an id, and names the versions that were previewed."""
    command = command_from(data)
    if isinstance(command, Revision) and "seen" not in data:
        command = replace(command, seen=tuple(dict.fromkeys(result.version for result in command.affected(state))))
    after = _copy(state)
    verdict = ENGINE.handle(after, command, who)[0].verdict
    if verdict is None or verdict.status != "accepted":
        after = state
    else:
        ENGINE.advance(after, who.at)
    misfits = {result.slot for result in state.misfits()}
    known = {item["id"] for item in attention(state)}
    plain, ranked = for_director(state), ranking_rule(state, "director") == LIVE
    return {
        "command": to_plain(command),
        "verdict": to_plain(verdict),
        "results": [
            {**slot._asdict(), "before": old and plain(old), "after": plain(new)}
            for slot, new in after.results.items()
            if (old := state.results.get(slot)) is not new
        ],
        "not_fitting": [plain(r) for r in after.misfits() if r.slot not in misfits],
        "seating": list(_seating_changes(state, after)),
        "attention": [item for item in attention(after) if item["id"] not in known],
        "standings": {
            "before": standings_rows(state, state.standings()) if ranked else [],
            "after": standings_rows(after, after.standings()) if ranked else [],
        },
    }


def _copy(state: Tournament) -> Tournament:
    """The many records that never change are shared."""
    shared = (
        *state.results,
        *state.results.values(),
        *state.entrants.values(),
        *state.verdicts.values(),
        *state.seating.sittings(),
    )
    return deepcopy(replace(state, cache=ScoreCache()), {id(each): each for each in shared})


def _seating_changes(before: Tournament, after: Tournament) -> Iterator[dict[str, Any]]:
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
