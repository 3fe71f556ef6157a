"""Whatever a director does, and in whatever order, nothing breaks and nothing is lost."""

from dataclasses import fields
from functools import partial

import pytest

from tests.support.random_director import EVENTS, SEEDS, RandomDirector
from tests.support.views import DIRECTOR, pages_of, parameters_of, shown
from topboard.errors import InputError
from topboard.exports.kinds import EXPORTS
from topboard.exports.pbn import write_pbn
from topboard.exports.report import Report
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.log.protocol import Stamp
from topboard.movements import completion
from topboard.movements.checker import faults
from topboard.store.entries import unpack_steps
from topboard.views.entrant import entrant_summary
from topboard.views.indexes import Indexes
from topboard.views.policy import Audience
from topboard_server.api.routes.queries import QUERIES
from topboard_workers.pages.touched import tables_touched


def touched_by(entries):
    touched = [tables_touched(fact) for entry in entries for step in unpack_steps(*entry) for fact in step.facts]
    return None if None in touched else {table for tables in touched for table in tables}


def versions(state):
    return {*state.results.values(), *(result for earlier in state.replaced.values() for result in earlier)}


def owed_by_the_absent(state, sitting):
    """A board that nobody will ever enter."""
    absent = any(state.attendance.absence(who, sitting.round) for who in sitting.entrants)
    return absent and any(
        s not in state.results for s in state.seating.rounds[sitting.round].missing & {*sitting.slots}
    )


def due_refusal(path, state, who, params):
    """The code with which this question is rightly refused, if any."""
    if path == "exports/{format}" and who is not DIRECTOR:
        return "forbidden" if params["format"] == "json" else None if state.final else "hidden"
    for_teams = ("matches", "matches/{match}", "cross-table", "bracket", "butler", "entrants/{entrant}/comparisons")
    if path in for_teams and state.form != "teams":
        return "malformed"
    if path == "entrants/{entrant}/review" and state.form == "teams":
        return "malformed"
    if path == "carry-over" and (state.rules.matches.knockout or state.rules.totals_per_board):
        return "malformed"
    if path == "boards/{board}" and not Audience(Indexes(state), who).sees_board(1, params["board"]):
        return "hidden"
    return "not_found" if path == "members/{number}" else None


def ask_everything(director, fresh):
    """Indexes that have followed the event give the same answers as those of a state that is read from its log."""
    state, pick = director.state, director.rng.choice
    values = {"entrant": director.anyone(), "board": pick([1, 2, 3, 4]), "match": pick([*state.fixtures] or ["1"])}
    values |= {"number": "1", "find": "a", "percent": 50, "tables": 4}
    values |= {"format": pick(list(EXPORTS)), **pick([{}, {"round": director.near()}])}
    for query in QUERIES:
        params = {each.name: values[each.name] for each in parameters_of(query.view) if each.name in values}
        for who in (DIRECTOR, Stamp(role=query.roles[0], table="1")):
            ask = partial(shown, query.view, who=who, **params)
            if code := due_refusal(query.path, state, who, params):
                with pytest.raises(InputError) as refusal:
                    ask(director.room.indexes)
                assert getattr(refusal.value, "code", "malformed") == code, query.path
            else:
                assert ask(director.room.indexes) == ask(fresh), query.path


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("event", EVENTS)
def test_any_commands_in_any_order(event, seed, monkeypatch):
    monkeypatch.setattr(completion, "_STEPS", 3000)
    director = RandomDirector(event, seed)
    room, state = director.room, director.state
    pages, kept = room.pages.build(), set()
    for turn in range(1, 31):
        logged = len(room.log)
        director.act()
        tables = touched_by(room.log[logged:])
        pages = {**({} if tables is None else pages), **room.pages.build(tables)}
        assert kept <= (kept := versions(state)), "a result was discarded"
        if not any(data["type"] in ("record_sitting", "swap_sides") for data in director.sent):
            found = faults(state.seating.sittings(), state.form)
            assert [fault.message for fault in found if fault.kind != "rematch"] == [], director.sent[-1]
            assert [s for s in state.seating.sittings() if owed_by_the_absent(state, s)] == [], director.sent[-1]
        who = next(iter(state.entrants))  # its places in earlier rounds are kept
        assert shown(entrant_summary, room.indexes, entrant=who) == shown(entrant_summary, state, entrant=who)
        if turn % 6 == 0:
            ask_everything(director, Indexes(room.rebuilt()))
            fresh = room.rebuilt()  # which no page or answer has been made from
            for name in (each.name for each in fields(state) if each.compare):
                assert getattr(fresh, name) == getattr(state, name), name
            for through in (None, director.near()):
                assert state.standings(through).places() == fresh.standings(through).places()
                assert state.scorer.matches(through) == fresh.scorer.matches(through)
            assert pages == pages_of(fresh)
    director.finish()
    assert state.plan is None or state.seating.last_round == state.plan.rounds
    saved = tournament_of(read_results(write_pbn(Report.for_director(state)), "saved.pbn"))
    assert saved.standings().places() == state.standings().places()
