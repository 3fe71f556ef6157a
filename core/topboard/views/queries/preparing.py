"""What the director's page asks while an event is being set up."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from topboard.log.protocol import Stamp
from topboard.model.record import number_order
from topboard.model.reveal import Reveal
from topboard.model.shapes import to_plain
from topboard.tournament.drawing.clearing import play_has_begun
from topboard.tournament.room.clock import clock_of
from topboard.tournament.state import Tournament
from topboard.views.query import Query


def stages(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    rounds: dict[int, set[int]] = defaultdict(set)
    for sitting in state.seating.sittings():
        rounds[sitting.session].add(sitting.round)
    chosen, knockout = state.movements.chosen.values(), state.knockout
    return {
        "plan": state.plan and to_plain(state.plan),
        "knockout": knockout and to_plain(knockout),
        "movements": [to_plain(replace(m, rounds=m.rounds or len(rounds[m.session]) or None)) for m in chosen],
        "sessions": sorted(session for session, seated in rounds.items() if seated),
        "begun": play_has_begun(state),
    }


def template(state: Tournament, who: Stamp, params: Mapping[str, str]) -> object:
    """What belongs to one evening is left behind: its knockout, its carry-over, who directed and played."""
    rules = replace(state.rules, matches=replace(state.rules.matches, knockout=False, knockout_from=1))
    reveal: Reveal = replace(state.reveal, playing_director=None)
    clock, projectors = clock_of(state), state.projectors
    entrants = [
        replace(each, carry_over=0.0, carry_over_boards=0.0, carry_over_percent=None, field=None, ranked=True)
        for each in sorted(state.entrants.values(), key=lambda each: number_order(each.id))
    ]
    return {
        "event": {"form": state.form, "club": state.club, "rules": to_plain(rules)},
        "settings": [
            {"type": "change_reveal", "reveal": to_plain(reveal)},
            {"type": "set_publication", "settings": to_plain(state.publication)},
            {"type": "set_members", "members": [to_plain(each) for each in state.members.values()]},
            {"type": "set_clock", "length": clock.length, "automatic": clock.automatic, "changeover": clock.changeover},
            *({"type": "set_projector", "name": name, "programme": to_plain(p)} for name, p in projectors.items()),
        ],
        "entrants": [{"type": "set_entrants", "entrants": [to_plain(each) for each in entrants]}] if entrants else [],
        "wishes": _wishes(state),
    }


def _wishes(state: Tournament) -> dict[str, Any]:
    """The next field may be of another size, so the adviser is asked afresh."""
    if plan := state.plan:
        kind, tables = ("swiss", len(state.entrants)) if state.form == "teams" else ("monrad", len(state.entrants) // 2)
        return {"kind": kind, "boards": plan.rounds * plan.boards_per_round, "copies": max(tables, 1)}
    first = [each for each in state.movements.chosen.values() if each.session == 1]
    if not first:
        return {}
    rounds = len({sitting.round for sitting in state.seating.sittings() if sitting.session == 1})
    copies = sum(each.copies or 1 for each in first)
    return {"kind": first[0].kind, "boards": rounds * first[0].boards_per_round, "copies": copies}


QUERIES = [
    Query("stages", "The movements, Monrad and knockout that have been chosen, and whether play has begun", stages),
    Query("template", "The settings and commands that make a new event like this one", template),
]
