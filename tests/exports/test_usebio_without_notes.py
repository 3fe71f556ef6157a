"""Topboard's USEBIO as another program would read it: with the notes taken out, it gives the same standings."""

import random
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.support.room import Room
from tests.support.usebio import Scored, without_notes
from topboard.draws.plan import MonradPlan
from topboard.exports.kinds import export_named
from topboard.exports.report import Report
from topboard.model.match import MatchRuling
from topboard.model.result import Artificial, Outcome
from topboard.model.shapes import to_plain
from topboard.movements.plan import Movement
from topboard.tournament.drawing.monrad import StartMonrad
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.matches.commands import RuleOnMatch
from topboard.tournament.results.adjustments import Adjust

BY_VP = {"pairs_by_vp": True}
# The form, the movement or what a Swiss does with an odd field, and rules that the file can say.
EVENTS = {
    "mitchell": ("pairs", "mitchell", {}),
    "howell": ("pairs", "howell", {"matchpoint_scale": "1/0.5/0"}),
    "monrad": ("pairs", "bye", {"matchpoint_scale": "zero_based"}),
    "butler": ("pairs", "howell", {"method": "butler"}),
    "cross_imps": ("pairs", "mitchell", {"method": "cross_imps"}),
    "individual": ("individual", "individual", {}),
    "swiss_pairs": ("pairs", "bye", {"matches": BY_VP}),
    "swiss_butler": ("pairs", "bye", {"method": "butler", "matches": BY_VP}),
    "swiss_teams": ("teams", "bye", {}),
    "short_triangle": ("teams", "short_triangle", {}),
    "long_triangle": ("teams", "long_triangle", {"matches": {"scale": "wbf_discrete"}}),
    "round_robin": ("teams", "round_robin", {"matches": {"scale": "imps"}}),
    "multiple_teams": ("teams", "american_whist", {}),
    "point_a_board": ("teams", "round_robin", {"method": "board_a_match", "matches": {"board_win": 1}}),
}
FLAT = ("mitchell", "howell", "monrad", "butler", "cross_imps")
FILES = [(name, "usebio") for name in EVENTS] + [(name, "usebio-flat") for name in FLAT]
AWARDS = [Artificial(grade=grade) for grade in ("average_plus", "average", "average_minus")]


def played(name, seed, preset="standard"):
    rng = random.Random(f"{name}{seed}")
    form, how, rules = EVENTS[name]
    rules = {**rules, "sit_out": "none"}  # a file has no sit-outs but a Swiss's byes
    room = Room(8 if form == "individual" else 7 if form == "teams" else rng.choice([9, 10]), form, preset, **rules)
    if how in ("bye", "short_triangle", "long_triangle"):
        room.do(StartMonrad(plan=MonradPlan(rounds=2 if "long" in how else 3, boards_per_round=4, seed="1", odd=how)))
    else:
        room.do(SetMovement(movement=Movement(kind=how, boards_per_round=2)))
    while slots := sorted(slot for each in room.state.seating.rounds.values() for slot in each.missing):
        for slot in slots:
            room.do(room.result(*slot, outcome(rng, form)))
    room.do(Adjust(entrant="1", amount=-1.5))
    room.do(SetEntrants(entrants=(replace(room.state.entrants["2"], carry_over=2.25),)))
    if form == "pairs":
        room.do(SetEntrants(entrants=(replace(room.state.entrants["3"], ranked=bool(seed % 2)),)))
    if bye := next((label for label, each in room.state.fixtures.items() if not each.away and seed % 2), None):
        room.do(RuleOnMatch(match=bye, ruling=MatchRuling(points={room.state.fixtures[bye].home: 13})))
    return room.state


def outcome(rng, form):
    contract = rng.choice(["1NT", "2H", "3NT", "4S", "4HX", "PASS"])
    usual = Outcome(contract=contract, declarer=rng.choice("NESW"), tricks=rng.randint(7, 11), lead="DT")
    awards = AWARDS + [Artificial(percent=70), Artificial(percent=35)] * (form != "teams")
    award = Outcome(ns_award=rng.choice(awards), ew_award=rng.choice(awards))
    return rng.choice([usual] * 15 + [award, Outcome(score=0), Outcome(score=-110), Outcome(status="not_played")])


def written(state, name="usebio"):
    return export_named(name).write(Report.for_director(state), "en")


def standings(state):
    """A total at matchpoints depends on the scale, and the percentage does not."""
    places = state.standings().places()
    return {p.id: (p.field, p.rank, round(p.score if p.percent is None else p.percent, 4)) for p in places}


@pytest.mark.parametrize(("name", "layout"), FILES)
def test_the_file_alone_gives_the_same_standings(name, layout):
    for seed in range(4):
        state = played(name, seed)
        data = written(state, layout)
        bare, noted = Scored(without_notes(data)), Scored(data)
        assert b"topboard" not in without_notes(data)
        assert standings(bare.state) == standings(state), seed
        assert noted.report.places == state.standings().places()
        assert (bare.differences, noted.differences) == ([], []), seed


@pytest.mark.parametrize("preset", ["nordic", "ebu", "acbl"])
@pytest.mark.parametrize(("name", "layout"), FILES)
def test_conventions_that_the_file_cannot_say_only_need_to_be_given(name, layout, preset):
    state = played(name, len(preset), preset)
    bare = Scored(without_notes(written(state, layout)), **to_plain(state.rules))
    assert standings(bare.state) == standings(state)


@pytest.mark.parametrize("name", ["swiss_teams", "short_triangle", "swiss_pairs", "round_robin", "multiple_teams"])
def test_a_swiss_is_written_as_one_and_stays_one(name):
    data = written(played(name, 0))
    swiss = name not in ("round_robin", "multiple_teams")
    for each in (data, written(Scored(data).state), written(Scored(without_notes(data)).state)):
        event = ElementTree.fromstring(each).find("EVENT")
        assert event.get("EVENT_TYPE") == "SWISS_" * swiss + EVENTS[name][0].upper()
        assert event.findtext("BOARDS_PER_ROUND") == ("4" if swiss else None)


def test_wins_or_draws_are_counted_as_ebuscore_counts_them(corpus):
    data = (corpus / "results" / "ebuscore-teams-point-a-board.xml").read_bytes()
    theirs, ours = (
        {team.get("TEAM_ID"): team.findtext("WINS_OR_DRAWS") for team in root.iterfind(".//PARTICIPANTS/TEAM")}
        for root in map(ElementTree.fromstring, (data, written(Scored(data).state)))
    )
    assert (ours, len(ours)) == (theirs, 8)
