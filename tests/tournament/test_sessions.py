"""Several sessions: the crossover, each session's own lists and file, and substitutes."""

import json
from collections import Counter
from dataclasses import replace

import pytest

from tests.support.room import Room, at_table
from tests.support.views import shown
from topboard.commands import (
    Adjust,
    EnterLate,
    GiveNames,
    SetEntrants,
    SetMovement,
    SetPublication,
    SetSessionDate,
    SetSubstitutes,
    Undo,
)
from topboard.exports.kinds import export
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.model.entrant import Entrant, Player, Substitute
from topboard.movements.plan import Movement
from topboard.views.names import names_of
from topboard.views.policy import Audience
from topboard.views.ranking import whole_ranking
from topboard.views.table import table_page

STAN = Player(name="Stan Din", member="900")


def seat(room, session, kind="mitchell", sections="", rounds=None, **options):
    movement = Movement(kind=kind, rounds=rounds, boards_per_round=1, session=session)
    return room.do(SetMovement(movement=movement, sections=tuple(sections), **{"crossover": True, **options}))


def meetings(room, session):
    return {frozenset(s.entrants) for s in room.state.seating.sittings() if s.session == session and not s.sit_out}


def listed(room, name=""):
    return shown(whole_ranking, room.state, list=name)["standings"]


def exported(room, kind, session=None):
    return export(Audience.director(room.indexes), kind, session=session).content


@pytest.fixture
def weekend():
    """Twelve pairs in two sections. The first session is played, and the second is seated."""
    room = Room(12)
    seat(room, 1, sections="AB")
    room.play_out()
    seat(room, 2, sections="AB")
    return room


@pytest.mark.parametrize(
    ("entrants", "form", "kind", "sections", "rounds", "again"),
    [
        (28, "pairs", "mitchell", "AB", None, 0),
        (27, "pairs", "mitchell", "AB", None, 0),
        (54, "pairs", "mitchell", "ABC", None, 0),
        (700, "pairs", "mitchell", [f"S{n}" for n in range(25)], 9, 0),
        (26, "pairs", "mitchell", "", 5, 0),
        # With k of the seven old North-South still so, k² + (7 - k)² meetings come again: 25 at the least.
        (14, "pairs", "mitchell", "", None, 25),
        # Six pairs of which three come from each section have met three and three: twice 6.
        (12, "pairs", "howell", "AB", None, 12),
        (8, "teams", "round_robin", "AB", None, 4),
    ],
)
def test_a_crossover_repeats_as_few_meetings_as_can_be(entrants, form, kind, sections, rounds, again):
    room = Room(entrants, form)
    for session in (1, 2):
        seat(room, session, kind, sections, rounds)
    assert len(meetings(room, 1) & meetings(room, 2)) == again
    assert max(Counter(s.entrants for s in room.state.seating.sittings() if s.sit_out).values(), default=1) <= 1


def test_three_sessions_in_two_sections_meet_each_other_line_once():
    room = Room(20)
    for session in (1, 2, 3):
        seat(room, session, sections="AB")
    assert len(meetings(room, 1) | meetings(room, 2) | meetings(room, 3)) == 3 * 50


def test_where_all_must_meet_again_the_order_is_new_and_the_stationary_stay():
    room = Room(10)
    for session in (1, 2):
        seat(room, session, "howell", stationary=("4",))
    first, second = ([{frozenset(s.entrants) for s in room.sittings(n + at)} for n in range(1, 10)] for at in (0, 9))
    assert sum(len(one & other) for one, other in zip(first, second, strict=True)) < 45 / 4
    assert {room.seat_of("4", number).table for number in range(1, 19)} == {1}


def test_a_copy_of_the_last_session_is_warned_of():
    room = Room(10)
    assert [seat(room, session, crossover=False).code for session in (1, 2)] == ["", "session_repeated"]
    assert seat(room, 2).code == ""


@pytest.mark.parametrize("later", [{"sections": "AB"}, {"kind": "howell"}, {"sections": "AB", "crossover": False}])
def test_a_later_session_changes_no_list_of_an_earlier_one(later):
    room = Room(13)
    seat(room, 1, sections="AB", rounds=3)
    room.play_out()
    before = [listed(room, name) for name in ("", "section/A", "section/B")]
    seat(room, 2, **{"rounds": 3 if "sections" in later else 9, **later})
    room.play_out()
    assert [listed(room, f"session/1{name}") for name in ("", "/section/A", "/section/B")] == before
    assert {row["field"] for row in before[0]} == {"NS", "EW"}
    assert {row["field"] for row in listed(room)} == ({"NS", "EW"} if "crossover" in later else {None})


def test_no_two_section_lists_overlap(weekend):
    for prefix in ("", "session/1/", "session/2/"):
        both = [row["id"] for section in "AB" for row in listed(weekend, f"{prefix}section/{section}")]
        assert sorted(both) == sorted(weekend.state.entrants)


def test_a_late_pair_joins_the_one_overall_list():
    room = Room(11)
    for session in (1, 2):
        seat(room, session, sections="AB")
    room.change(EnterLate(entrants=(Entrant(id="12"),), from_round=4))
    assert {row["field"] for row in listed(room)} == {None}


def test_categories_ignore_letter_case():
    room = Room(3)
    spelt = zip(room.state.entrants.values(), ("Senior", "senior", "SENIOR"), strict=True)
    room.do(SetEntrants(entrants=tuple(replace(each, categories=(name,)) for each, name in spelt)))
    assert shown(whole_ranking, room.state)["lists"] == ["category/Senior"]
    assert len(listed(room, "category/senior")) == 3


@pytest.mark.parametrize("kind", ["pbn", "usebio"])
def test_a_sessions_file_is_that_session_alone(weekend, kind):
    weekend.do(SetSessionDate(session=2, date="2027-02-07"))
    weekend.do(SetPublication(settings={"event_code": "77"}))
    weekend.do(SetSubstitutes(entrant="3", substitutes=(Substitute(player=STAN, place=2, session=2),)))
    weekend.do(Adjust(entrant="1", amount=-1, round=2))
    weekend.play_out()
    for session in (1, 2):
        alone = tournament_of(read_results(exported(weekend, kind, session), "file"))
        own = [(row["id"], row["field"], row["rank"], row["score"]) for row in listed(weekend, f"session/{session}")]
        assert [(p.id, p.field, p.rank, p.score) for p in alone.standings().places()] == own
        assert (alone.publication.event_code, STAN in alone.entrants["3"].players) == (f"77-{session}", session == 2)
    assert alone.date == "2027-02-07"
    whole = tournament_of(read_results(exported(weekend, kind), "file"))
    assert (whole.session_dates, whole.entrants) == (weekend.state.session_dates, weekend.state.entrants)
    assert [shown(whole_ranking, whole, list=f"session/{n}")["standings"] for n in (1, 2)] == [
        listed(weekend, f"session/{n}") for n in (1, 2)
    ]


def test_a_substitute_is_named_for_its_rounds_alone(weekend):
    first, second = weekend.state.entrants["3"].names
    weekend.do(
        SetSubstitutes(id="s", entrant="3", substitutes=(Substitute(player=STAN, from_round=3, through_round=5),))
    )
    named = names_of(weekend.state, "3")["3"]
    assert named["by_round"] == {number: ["Stan Din", second] for number in "345"}
    rows = [next(row for row in listed(weekend, name) if row["id"] == "3") for name in ("", "session/1", "session/2")]
    assert [(row["names"][0], row["substitutes"]) for row in rows] == [
        (first, ["Stan Din"]),
        (first, ["Stan Din"]),
        ("Stan Din", [first]),  # two of its three rounds
    ]
    assert "with Stan Din" in exported(weekend, "html").decode()
    assert json.loads(exported(weekend, "json"))["entrants"][2]["substitutes"][0]["through_round"] == 5
    weekend.do(Undo(version="s"))
    assert weekend.rebuilt().entrants["3"].substitutes == ()


def test_a_new_name_at_a_table_on_the_second_evening_is_a_substitutes(weekend):
    here = weekend.seat_of("3", 4)
    weekend.do(GiveNames(entrant="3", players=(Player(name="Ann Ace", member="1"), Player(name="Bo Void", member="2"))))
    ann, bo = weekend.state.entrants["3"].players

    def name(*players):
        weekend.do(GiveNames(entrant="3", players=players), at_table(here.table_id))
        entrant = weekend.state.entrants["3"]
        return entrant.names, [(each.player, each.place, each.session) for each in entrant.substitutes]

    assert name(bo, ann) == (["Ann Ace", "Bo Void"], [])
    assert name(ann, replace(bo, name="Stan Din"))[1] == [(Player(name="Stan Din"), 2, 2)]
    assert name(STAN, ann) == (["Ann Ace", "Bo Void"], [(STAN, 2, 2)])
    assert table_page(weekend.indexes, here.table_id)["entrants"]["3"]["players"] == (ann, STAN)
    assert name(replace(ann, name="Anne Ace"), bo) == (["Anne Ace", "Bo Void"], [])


@pytest.mark.parametrize(
    ("substitutes", "says"),
    [
        ([{"session": 2}, {"from_round": 6}], "in the same place for 3 at once"),
        ([{"from_round": 3, "through_round": 2}], "comes before the first"),
        ([{"player": Player(name=" ")}], "needs a name"),
    ],
)
def test_substitutes_that_make_no_sense_are_refused(weekend, substitutes, says):
    given = tuple(Substitute(**{"player": STAN, **each}) for each in substitutes)
    assert says in weekend.send(SetSubstitutes(entrant="3", substitutes=given)).reason


def test_a_name_of_only_spaces_is_no_name():
    room = Room(2)
    room.do(SetEntrants(entrants=(Entrant(id="1", team=" ", players=(Player(name="  "), STAN)),)))
    room.do(GiveNames(entrant="2", players=(Player(name="\t "),)))
    assert names_of(room.state, "12") == {"1": {"names": ["Stan Din"], "team": ""}, "2": {"names": [], "team": ""}}
