"""The files that anyone may have of a final event."""

import json
from dataclasses import replace
from importlib.resources import files

import pytest

from tests.conftest import KEY
from tests.support.club import club_api, evening
from tests.support.events import KINDS, random_event
from tests.support.live import bearer
from topboard.errors import RefusalError
from topboard.exports.kinds import EXPORTS, export
from topboard.exports.report import Report
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.log.protocol import Stamp
from topboard.model.entrant import Player, Substitute
from topboard.model.publication import AwardBand, Publication
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.event.settings import MakeFinal, Reopen
from topboard.tournament.offline import play
from topboard.tournament.results.adjustments import Adjust
from topboard.views.indexes import Indexes
from topboard.views.policy import Audience

PUBLIC = ["usebio", "pbn", "html", "csv", "results-csv"]
CODES = ("club_number", "event_code", "charge_code", "contact_name", "contact_email")
AWARDS = (AwardBand(points=(30, 20)),)
PAIRS = [("Ann Ace 7654321", "Bo Void"), ("Cy Club", "Di Duck"), ("Ed Entry", "Fay Finesse"), ("Gus Game", "Hal Hand")]


def audience(state, role="viewer"):
    return Audience(Indexes(state), Stamp(role=role))


def every_file(state, role="viewer"):
    asker = audience(state, role)
    return {(name, language): export(asker, name, language) for name in PUBLIC for language in ("en", "nb")}


def with_people(kind, person, **codes):
    """In every other entrant the first player is private, and so is the second of two substitutes."""
    state = random_event(kind, 1)
    for n, entrant in enumerate(list(state.entrants.values())):
        players = [person(f"{n}x{k}", n % 2 == k == 0) for k in range(len(entrant.players))]
        substitutes = (
            Substitute(player=person(f"{n}s1", False), session=2),
            Substitute(player=person(f"{n}s2", True), from_round=2, through_round=2),
        )
        substitutes = () if state.form == "teams" else substitutes
        state.change_field(put=[replace(entrant, players=tuple(players), substitutes=substitutes)])
    state.publication = Publication(awards=AWARDS, **codes)
    return state


def with_secrets(kind, mark):
    def person(tag, private):
        name = f"Pia Private{mark}{tag}" if private else f"Ola Open{tag}"
        return Player(name=name, member=f"{mark}{tag}", person=f"id{mark}{tag}", private=private)

    return with_people(kind, person, **{code: f"{code}{mark}" for code in CODES})


@pytest.mark.parametrize("kind", KINDS)
def test_a_public_file_is_the_directors_file_of_an_event_that_never_had_a_secret(kind):
    state = with_secrets(kind, "97531")
    public = every_file(state)
    assert [key for key, file in public.items() if b"97531" in file.content or b"Private" in file.content] == []
    clean = with_people(kind, lambda tag, private: Player(name="N.N." if private else f"Ola Open{tag}"))
    assert public == every_file(clean, "director")
    for name in ("usebio", "pbn", "html", "csv"):
        assert all(text in public[name, "en"].content for text in (b"N.N.", b"Open1x0"))
    for name in ("usebio", "pbn"):
        own = export(audience(state, "director"), name).content
        assert all(text in own for text in (b"Private975310x0", b"975311x0", b"contact_email97531"))


def test_the_bytes_depend_on_no_secret_and_no_clock_and_on_the_language_only_where_it_says_so():
    one, other = with_secrets("matchpoints", "97531"), with_secrets("matchpoints", "86420")
    for result in list(other.results.values()):
        other.record(replace(result, at=result.at + 86_400, version=f"later-{result.version}"))
    public = every_file(one)
    assert public == every_file(other)
    assert [name for name, kind in EXPORTS.items() if kind.public] == PUBLIC
    for name in PUBLIC:
        writes = {EXPORTS[name].write(Report(audience(one)), language) for language in ("en", "nb")}
        assert EXPORTS[name].by_language == (len(writes) == 2)


@pytest.mark.parametrize("name", ["usebio", "pbn"])
def test_a_public_file_can_be_scored_again(name):
    state = with_secrets("matchpoints", "97531")
    again = tournament_of(read_results(export(audience(state), name).content, "public"))
    assert again.standings().places() == state.standings().places()


def test_a_report_for_the_public_keeps_to_the_reveal_rules_before_the_end():
    state = play([ChangeReveal(reveal={"public": {"frozen_after": 1}})], random_event("matchpoints", 1, final=False))
    assert max(place.boards for place in Report(audience(state)).places) == 3  # one round's


def test_a_public_file_is_written_once_and_only_up_to_a_size(monkeypatch):
    state = random_event("matchpoints", 1)
    indexes = Indexes(state)
    askers = [Audience(indexes, Stamp(role=role)) for role in ("viewer", "table")]
    assert export(askers[0], "pbn", "en") is export(askers[1], "pbn", "nb")
    monkeypatch.setattr("topboard.exports.kinds.MOST_PUBLIC_RESULTS", len(state.results) - 1)
    with pytest.raises(RefusalError, match="an event of more than"):
        export(audience(state), "pbn")


def test_the_players_page_offers_every_public_format():
    source = (files("topboard_clients") / "web/player/downloads.js").read_text("utf-8")
    assert sorted(json.loads(source.split("FORMATS = ")[1].split(";")[0])) == sorted(PUBLIC)


async def test_who_gets_which_file_and_when(server):
    async with club_api(server.url, KEY) as club:
        event = await club.play(evening(*PAIRS, final=False))
        codes = await club.get(f"/tournaments/{event}/codes")
        public = ["", codes["projector"], codes["tables"]["1"], await club.invite("Sam", "scorer")]
        staff = [KEY, await club.invite("Program", "reader")]

        async def get(key, path):
            headers = {"Authorization": "", **bearer(key)}
            return await club.http.get(club.path(f"/tournaments/{event}/exports/{path}"), headers=headers)

        async def refusals(path):
            replies = [await get(key, path) for key in public]
            return {(each.status_code, each.json()["code"], each.json()["reason"]) for each in replies}

        not_yet = {(403, "hidden", "The results can be downloaded once they are final.")}
        assert await refusals("csv") == not_yet
        await club.send(event, MakeFinal())
        (text,) = {(await get(key, "csv")).text for key in public}
        assert "Ann Ace,,Bo Void" in text
        assert all(["Ann Ace,7654321,Bo Void" in (await get(key, "csv")).text for key in staff])
        for path, says in (("json", "choose from usebio, pbn, html"), ("csv?session=1", "leave out `session`")):
            ((status, code, reason),) = await refusals(path)
            assert (status, code, says in reason) == (403, "forbidden", True)

        assert "Slow play" not in (await get("", "html")).text
        await club.send(event, Reopen())
        assert await refusals("html") == not_yet
        await club.send(event, Adjust(entrant="1", amount=-1, reason="Slow play"), MakeFinal())
        assert "Slow play" in (await get("", "html")).text
