"""Whatever a director does, and in whatever order, nothing breaks and nothing is lost."""

import os
from contextlib import suppress
from dataclasses import fields

import pytest

from tests.support.random_director import EVENTS, RandomDirector
from tests.support.room import DIRECTOR
from topboard.discovery import modules_of
from topboard.errors import InputError
from topboard.files.exports import EXPORTS
from topboard.files.pbn.write import write_pbn
from topboard.files.report import Report
from topboard.files.results import read_results
from topboard.files.script import tournament_of
from topboard.log.protocol import Stamp
from topboard.movements.checker import faults
from topboard.store.entries import unpack_steps
from topboard.views.touched import tables_touched
from topboard.wire.codec import pack, unpack

SEEDS = range(*map(int, os.environ.get("TOPBOARD_SEEDS", "1").split("-")))  # more, as 20 or 20-40, for a longer search
RENDERERS = [module.render for module in modules_of("topboard.views.pages")]
QUERIES = [query for module in modules_of("topboard.views.queries") for query in module.QUERIES]


def pages_of(state, tables=None):
    return {name: pack(page) for render in RENDERERS for name, page in render(state, tables).items()}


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


def ask_everything(director):
    state, pick = director.state, director.rng.choice
    params = {"entrant": director.anyone(), "board": pick("1234"), "match": pick([*state.fixtures] or ["1"])}
    params |= {"number": "1", "find": "a", "percent": "50", "tables": "4"}
    params |= {"format": pick(list(EXPORTS)), **pick([{}, {"round": str(director.near())}])}
    for query in QUERIES:
        for who in (DIRECTOR, Stamp(role=query.roles[0], table="1")):
            with suppress(InputError):
                query.answer(state, who, params)


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("event", EVENTS)
def test_any_commands_in_any_order(event, seed):
    director = RandomDirector(event, seed)
    room, state = director.room, director.state
    # One counts renderings. Where boards travel, the other is not redone as later tables play them.
    not_kept_up = ("edition",) if state.plan else ("edition", "ranking/before")
    pages, kept = pages_of(state), set()
    for turn in range(1, 31):
        logged = len(room.log)
        director.act()
        tables = touched_by(room.log[logged:])
        pages = {**({} if tables is None else pages), **pages_of(state, tables)}
        assert kept <= (kept := versions(state)), "a result was discarded"
        if not any(data["type"] in ("record_sitting", "swap_sides") for data in director.sent):
            found = faults(state.seating.sittings(), state.form)
            assert [fault.message for fault in found if fault.kind != "rematch"] == [], director.sent[-1]
            assert [s for s in state.seating.sittings() if owed_by_the_absent(state, s)] == [], director.sent[-1]
        if turn % 6 == 0:
            ask_everything(director)
            fresh = room.rebuilt()
            for name in (each.name for each in fields(state) if each.compare and not each.name.startswith("_")):
                assert getattr(fresh, name) == getattr(state, name), name
            for through in (None, director.near()):
                assert state.standings(through).places() == fresh.standings(through).places()
                assert state.scorer.matches(through) == fresh.scorer.matches(through)
            for name, page in pages_of(fresh).items():
                assert name.endswith(not_kept_up) or unpack(pages[name]) == unpack(page), name
    director.finish()
    assert state.plan is None or state.seating.last_round == state.plan.rounds
    saved = tournament_of(read_results(write_pbn(Report(state)), "saved.pbn"))
    assert saved.standings().places() == state.standings().places()
