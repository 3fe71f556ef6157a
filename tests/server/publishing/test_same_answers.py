"""A copy gives a viewer what the hall does, whatever the form of the event and whatever has happened in it."""

import secrets
from dataclasses import replace
from datetime import date

import pytest

from tests.support.club import evening
from tests.support.publishing import PUBLIC_KEY, club_paths, event_paths, running, same_everywhere, seen
from tests.support.random_director import EVENTS, RandomDirector
from topboard.model.entrant import Entrant, Player
from topboard.model.result import Outcome
from topboard.store.backup_file import Saved
from topboard.store.restore import put_in_place
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.event.settings import MakeFinal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.results.entry import SubmitResult
from topboard_clients.simulated_club import SimulatedClub
from topboard_server.api.routes import club_queries, queries
from topboard_server.cli.demo_season import store_season
from topboard_server.copies.club_answers import EVENT_LISTS, HISTORY_ANSWERS
from topboard_server.copies.event_answers import EVENT_ANSWERS

RULES = [{}, {"when": "completed_boards"}, {"when": "completed_rounds"}, {"frozen_after": 1}, {"when": "final"}]


@pytest.fixture
async def both(store, tmp_path):
    async with (
        running(tmp_path / "public.sqlite", PUBLIC_KEY) as public,
        running(store, publish_to=public.server.url) as hall,
    ):
        yield hall, public


async def put_log(hall, room):
    store, log = hall.server.store, [(secrets.token_hex(8), 0, *entry) for entry in room.log]
    await store.register("night")
    await put_in_place(store, Saved("night", log, []), None)
    await hall.viewer.until("/tournaments/night/pages/event", bool)


def test_every_public_question_has_an_answer_on_a_copy():
    assert {each.path for each in queries.QUERIES if "viewer" in each.roles} == EVENT_ANSWERS.keys()
    assert {each.path for each in club_queries.QUERIES if "viewer" in each.roles} == {*EVENT_LISTS, *HISTORY_ANSWERS}


@pytest.mark.parametrize("event", EVENTS)
async def test_an_event_in_which_anything_has_happened(both, event):
    (hall, public), director, number = both, RandomDirector(event, 0), list(EVENTS).index(event)
    director.room.do(ChangeReveal(reveal={"public": RULES[number % len(RULES)]}))
    for _ in range(40):
        director.act()
    await put_log(hall, director.room)
    assert await same_everywhere(hall.viewer, public.viewer, await event_paths(hall.viewer, "night")) > 30
    if number % 2 == 0:
        director.finish()
        director.room.do(MakeFinal(force=True))
        await put_log(hall, director.room)
        assert await same_everywhere(hall.viewer, public.viewer, await event_paths(hall.viewer, "night")) > 50


async def test_a_large_field_with_lists_and_a_long_traveller(both):
    hall, public = both
    create, _, *rest = evening(*[()] * 210, final=False)
    entrants = [
        Entrant(id=str(n), players=(Player(name=f"Ada {n}"),), categories=("Junior",) * (n % 3 == 0), handicap=n % 5)
        for n in range(1, 211)
    ]
    results = [SubmitResult(round=1, table=str(n), board=1, outcome=Outcome(score=n % 4 * 50)) for n in range(1, 106)]
    night = await hall.staff.play([create, SetEntrants(entrants=tuple(entrants)), rest[0], *results])
    paths = [
        *(f"boards/1?entrant={who}" for who in ("", 7, 200)),
        *(f"names?page={page}&list={name}" for page in (1, 2, 5) for name in ("", "handicap", "category/JUNIOR")),
        *("players?find=ada", "players?find=21", "handicaps?entrant=4", "standings?list=category/junior"),
    ]
    paths = [f"/tournaments/{night}/{path}" for path in paths]
    assert await same_everywhere(hall.viewer, public.viewer, paths) == len(paths)
    assert len((await public.viewer.get(paths[0]))["lines"]) == 4
    status, _, refusal = await seen(public.viewer, f"/tournaments/{night}/entrants/1/explanation?round=1")
    assert (status, refusal["code"]) == (400, "only_in_hall")


class ShortEvenings(SimulatedClub):
    def season(self):
        return [replace(each, rounds=3, boards=1) for each in super().season()]


async def test_a_clubs_whole_season(both):
    hall, public = both
    await store_season(hall.server.store, ShortEvenings(date.today()))
    await hall.staff.play(evening(*[()] * 4, day=date.today().isoformat(), final=False))
    paths = await club_paths(hall.viewer)
    assert max(each["played"] for each in (await hall.viewer.get("players"))["players"]) > 20, "a second page"
    assert await same_everywhere(hall.viewer, public.viewer, paths) > 200
    oldest = (await hall.viewer.get("events", page=2))["events"][-1]["id"]
    assert await same_everywhere(hall.viewer, public.viewer, await event_paths(hall.viewer, oldest)) > 80
