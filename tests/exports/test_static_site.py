"""What the pages of a static site hold."""

import re
from dataclasses import replace
from datetime import date, timedelta

import pytest

from tests.support.club import Office, evening
from tests.support.events import KINDS, random_event
from tests.support.hall import barometer, deal
from tests.support.random_director import EVENTS, RandomDirector
from tests.support.static_site import Page, check_links, holding
from tests.support.teams import match
from topboard.club.changes.office import ChangeSettings, FileEvent, SetSeries
from topboard.club.changes.people import AddPerson, PersonDetails
from topboard.club.series import SeriesRules
from topboard.exports.site.club_pages import club_pages
from topboard.exports.site.event_page import event_page
from topboard.exports.site.frame import Frame, visitor
from topboard.exports.site.paths import event_path, is_site_path, safe_name
from topboard.model.entrant import Entrant
from topboard.model.result import Outcome
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.drawing.knockout import StartKnockout
from topboard.tournament.event.publication import SetPublication
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.event.settings import CreateTournament, MakeFinal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.matches.commands import SubmitMatchTotal
from topboard.tournament.offline import play
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.seating.publishing import PublishSeating

FOUR = ("Ann Ace 7001", "Bo Void 7002"), ("Cy Slam", "Di Trump"), ("Ed Entry", "Flo Fit"), ("Gro Game", "Hal Hand")


def site_of(states, *changes, language="en"):
    office = Office()
    for event, state in states.items():
        office.file(event, state)
    for change in changes:
        office.do(change)
    audience, frame = visitor(office.club), Frame.of(office.club, language)
    listed = (event for event in states if office.club.records.is_listed(event))
    events = {event_path(event): event_page(audience, frame, event, states[event]) for event in listed}
    return events | dict(club_pages(audience, frame))


def entrants(count):
    return SetEntrants(entrants=tuple(Entrant(id=str(n), team=f"Side {n}") for n in range(1, count + 1)))


@pytest.mark.parametrize("language", ["en", "nb"])
def test_events_of_every_form_make_one_whole_site(language):
    states = {kind: random_event(kind, seed) for seed, kind in enumerate(KINDS)}
    states |= {"empty": play([CreateTournament(name="")]), "Unfinished/..": random_event("teams", 9, final=False)}
    numbers = {p.member for state in states.values() for each in state.entrants.values() for p in each.players}
    series = SetSeries(rules=SeriesRules(name="<img src=x>", scoring="places", points=(3, 1), absence="fixed"))
    files = site_of(states, series, ChangeSettings(version="", name="<script>"), language=language)
    check_links(files)
    assert all(map(is_site_path, files))
    assert holding(files, "|".join(number.lstrip("0") for number in numbers)) == []
    for kind in KINDS:
        page, state = Page(files[event_path(kind)]), states[kind]
        assert sum(each.startswith("entrant-") for each in page.ids) == len(state.entrants) - 1  # one is not ranked
        assert sum(each.startswith("board-") for each in page.ids) == 12  # six in each of two sessions
        assert any(link.startswith("../players/") for link in page.links)


@pytest.mark.parametrize("name", EVENTS)
def test_an_event_that_is_left_in_mid_play_has_a_page(name):
    director = RandomDirector(name, 1)
    for _ in range(12):
        director.act()
    check_links(site_of({"e": director.state}))


def test_a_ranking_a_ladder_and_master_points_have_the_right_figures():
    awards = SetPublication(settings={"awards": [{"points": [10, 4]}]})
    first, second = evening(*FOUR), evening(FOUR[1], FOUR[0], *FOUR[2:], day="2026-01-13")
    states = {name: play([each[0], awards, *each[1:]]) for name, each in (("a", first), ("b", second))}
    files = site_of(states, SetSeries(rules=SeriesRules(name="Winter", best=1)))
    check_links(files)
    assert [[row[0], row[1], *row[3:6]] for row in Page(files["events/a.html"]).rows["ranking"]] == [
        ["1=", "1", "2.00", "100.00", "7"],
        ["1=", "3", "2.00", "100.00", "7"],
        ["3=", "2", "0.00", "0.00", ""],
        ["3=", "4", "0.00", "0.00", ""],
    ]
    points = {row[1]: row[3] for row in Page(files["points.html"]).rows[""]}
    assert (points["Ed Entry"], points["Ann Ace"], "Gro Game" in points) == ("14", "7", False)
    (ladder,) = (Page(content) for path, content in files.items() if path.startswith("ladders/"))
    assert ladder.rows[""][:2] == [
        ["13 Jan 2026", "Club nightPlace 3 · With Bo Void · Not the best", "0.00%"],
        ["6 Jan 2026", "Club nightPlace 1 · With Bo Void", "100.00%"],
    ]


@pytest.mark.parametrize(("language", "words"), [("en", "Place 1= of 4"), ("nb", "Plass 1= av 4")])
def test_each_pair_has_its_review(language, words):
    page = site_of({"a": play(evening(*FOUR))}, language=language)["events/a.html"]
    assert (page.count(b'<details class="review">'), Page(page).text.count(words)) == (4, 2)


def test_a_knockout_names_its_stages():
    state = play([CreateTournament(name="Cup", form="teams"), entrants(4), StartKnockout()])
    for number in (1, 2):
        for tie in [each for each in state.fixtures.values() if each.first_round == number]:
            better, worse = sorted(tie.teams)
            play([SubmitMatchTotal(match=tie.label, home=better, away=worse, home_imps=30, away_imps=12)], state)
    page = Page(site_of({"cup": play([MakeFinal()], state)})["events/cup.html"])
    assert [(row[0], row[3]) for row in page.rows["ranking"]] == [
        ("1", "Winner"),
        ("2", "Final"),
        ("3=", "Semi-final"),
        ("3=", "Semi-final"),
    ]
    assert page.rows["matches"][-1] == ["1 Side 1", "2 Side 2", "30 – 12"]


@pytest.mark.parametrize("when", ["live", "completed_boards", "completed_rounds", "final"])
def test_sites_that_differ_only_in_what_is_hidden_are_the_same(when):
    def site(score, hands, *more):
        def result(table, board, score):
            return SubmitResult(round=board, table=str(table), board=board, outcome=Outcome(score=score))

        commands = [
            CreateTournament(name="Tonight", date="2026-01-06"),
            entrants(4),
            PublishSeating(sittings=tuple(barometer(2, 2))),
            ChangeReveal(reveal={"public": {"when": when}}),
            SetDeals(deals=(deal(1), replace(deal(2), hands=dict(zip(hands, deal(2).hands.values(), strict=True))))),
            *(result(1, 1, 420), result(2, 1, 170), result(1, 2, score)),
        ]
        return site_of({"e": play([*commands, *more])})

    files = site(620, "NESW")
    assert files == site(-100, "ESWN")
    assert site(620, "NESW", MakeFinal(force=True)) != site(-100, "ESWN", MakeFinal(force=True))
    text = Page(files["events/e.html"]).text
    assert "Provisional results" in text
    assert ("420" in text, "kept back" in text) == (when != "final", when == "final")
    assert "Provisional" in Page(files["index.html"]).text


def test_a_match_with_a_late_play_shows_none_of_its_boards():
    sittings = (*match("1", "2", (1, 2)), *match("3", "4", (1, 2), table=3))
    state = play([CreateTournament(name="League", form="teams"), entrants(4), PublishSeating(sittings=sittings)])
    for sitting in sittings:
        for slot in sitting.slots:
            late = (sitting, slot.board) == (sittings[0], 2)
            outcome = Outcome(status="late_play") if late else Outcome(score=1430 if "1" in sitting.entrants else 660)
            play([SubmitResult(**slot._asdict(), outcome=outcome)], state)
    files = site_of({"e": state})
    assert (holding(files, "660"), holding(files, "1430")) == (["events/e.html"], [])


def test_a_private_player_and_an_unlisted_event_leave_no_trace():
    def site(*changes):
        secret = evening(("Una Unseen", "Bo Void 7002"), *FOUR[1:], name="Committee night", day="2026-02-03")
        states = {"open": play(evening(*FOUR)), "secret1234": play(secret), "live": play(evening(*FOUR, final=False))}
        return site_of(states, SetSeries(rules=SeriesRules(name="Winter", added=("secret1234",))), *changes)

    private = AddPerson(details=PersonDetails(name="Ann Ace", member="7001", private=True))
    files = site(private, FileEvent(event="secret1234", unlisted=True))  # the events' logs have not heard of her wish
    check_links(files)
    for trace in (r"Ann|Ace\b", "secret1234", "Committee", "Unseen", "3 Feb"):
        assert holding(site(), trace)
        assert holding(files, trace) == []
    assert "N.N. – Bo Void" in Page(files["events/open.html"]).text


def test_a_large_club_has_a_page_for_each_season_and_loses_no_row():
    days = [date(2025, 1, 7) + timedelta(weeks=n) for n in range(70)]
    crowd = [(f"North {chr(97 + n % 26)}{'x' * (n // 26)}", f"South {n * 'y'}") for n in range(1, 31)]
    states = {f"e{n}": play(evening(*(FOUR if n else crowd), day=str(day))) for n, day in enumerate(days)}
    files = site_of(states, ChangeSettings(version="", season_starts=9), SetSeries(rules=SeriesRules(name="All")))
    check_links(files)

    def events_on(path):
        return len({re.sub("#.*", "", link) for link in Page(files[path]).links if "events/" in link})

    before = sum(day < date(2025, 9, 1) for day in days)
    assert [events_on(f"seasons/{year}.html") for year in (2024, 2025)] == [before, 70 - before]
    assert events_on("events.html") == 70 - before
    (ann,), (ladder,) = holding(files, "<h1>Ann Ace"), holding(files, "^ladders/")
    assert events_on(ann) == 69
    assert len(holding(files, "^players/")) == sum(each.startswith("line-") for each in Page(files[ladder]).ids) == 68


def test_any_id_gives_a_name_of_its_own_that_windows_takes():
    ids = ["a", "A", "a.", "a ", "a/b", "..", "con", "CON", "lpt1", "å", "Å", "a:b?", "\ud800", "x" * 200, "x" * 201]
    names = [safe_name(each) for each in ids]
    names.append(safe_name(names[1]))
    assert len(set(names)) == len(ids) + 1
    assert all(re.fullmatch(r"[a-z0-9_-]{1,64}", name) for name in names)
    assert not {"con", "lpt1"} & set(names)
