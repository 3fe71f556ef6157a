"""What is sent to Bridgewebs, where it goes, and how the answers are read."""

import json
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.support.club import Office, evening
from tests.support.events import KINDS, random_event
from topboard.club.changes.people import AddPerson, PersonDetails
from topboard.club.identity import Register
from topboard.commands import Adjust, MakeFinal, SetPublication
from topboard.errors import InputError
from topboard.model.entrant import Player, Substitute
from topboard.tournament.offline import play
from topboard.views.indexes import Indexes
from topboard.views.policy import VIEWER, Audience
from topboard_server.bridgewebs.answers import events_in, is_success, refusal_in
from topboard_server.bridgewebs.calendar_choice import ClubEvent, choose
from topboard_server.bridgewebs.files import digest_of, files_of
from topboard_server.bridgewebs.records import Upload
from topboard_server.bridgewebs.status import is_due, retry_at
from topboard_server.bridgewebs.uploader import Uploader

PAIRS = [("Al Ash 7001", "Bo Birch 7002"), ("Cy Cedar", "Di Dale"), ("Ed Elm", "Flo Fir"), ("Gus Gum", "Hal Hay")]
OURS = ClubEvent("Club night")


def files(state, register=None):
    return files_of(Audience(Indexes(state), VIEWER), "e1", register or Register([]))


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_event_goes_with_each_sessions_played_deals_and_no_private_player(kind):
    state = random_event(kind, 3)
    hidden = Player(name="Priya Private", member="55501", private=True)
    spare = Substitute(player=Player(name="Sam Spare", member="55502", private=True), session=2)
    first = state.entrants["1"]
    state.change_field(put=[replace(first, players=(hidden, *first.players[1:]), substitutes=(spare,))])
    state.deals.boards[2, 9] = replace(state.deals.boards[2, 1], board=9)  # nobody has played it
    sent = files(state)
    assert list(sent) == ["filename", "data", "dealname", "dealdata", "deal2name", "deal2data"]
    assert re.findall("Priya|Spare|5550[12]<", json.dumps(sent)) == []
    document = ElementTree.fromstring(sent["data"].encode())
    numbers = {player.member for each in state.entrants.values() for player in each.players} - {"55501"}
    assert {each.text for each in document.iter("NATIONAL_ID_NUMBER")} == numbers
    assert {each.findtext("BOARD_NUMBER") for each in document.findall(".//HANDSET/BOARD")} == {"1", "2", "4"}
    for session, field in ((1, "dealdata"), (2, "deal2data")):
        assert re.findall(r'\[Board "(\d+)"\]', sent[field]) == ["1", "2", "4"]
        assert f'[Deal "N:{" ".join(state.deals.get(session, 1).hands[s] for s in "NESW")}"]' in sent[field]


def test_the_directors_words_and_address_stay_behind_and_the_register_is_heeded_at_once():
    state = play(evening(*PAIRS, day="6.1.2026", final=False))
    contact = SetPublication(settings={"contact_name": "Dee Rector", "contact_email": "dee@club.test"})
    play([Adjust(entrant="1", amount=-1, reason="Al was late"), contact, MakeFinal()], state)
    office = Office()
    office.do(AddPerson(details=PersonDetails(name="Al Ash", member="7001", private=True)))
    data = files(state, office.club.register)["data"]
    assert re.findall("Al Ash|7001|was late|Rector|club.test|Bo Birch|06/01/2026", data) == ["06/01/2026", "Bo Birch"]


def test_an_upgrade_is_no_change(monkeypatch):
    state = random_event("matchpoints", 1)
    before, digest = files(state), digest_of(files(state))
    for module in ("topboard.exports.pbn", "topboard.exports.usebio.document", "topboard_server.bridgewebs.files"):
        monkeypatch.setattr(f"{module}.__version__", "99.0")
    assert files(state) != before
    assert digest_of(files(state)) == digest


@pytest.mark.parametrize(
    ("titles", "event", "others", "chosen"),
    [
        ([], OURS, [], ""),
        (["Tuesday Pairs"], OURS, [], "1"),
        (["Teams", "CLUB  NIGHT."], OURS, [], "2"),
        (["Teams", "Pairs"], OURS, [], ""),
        (["Club night", "Club night"], OURS, [], ""),
        (["Club night"], OURS, [ClubEvent("Lessons", "1")], ""),
        (["Club night", "Club night"], OURS, [ClubEvent("Club night", "1")], "2"),
        (["Teams", "Pairs"], OURS, [ClubEvent("Teams", "1")], ""),
        (["Lessons"], OURS, [ClubEvent("Lessons")], ""),
        (["Pairs"], OURS, [ClubEvent("Lessons")], "1"),
        (["Pairs"], OURS, [ClubEvent("Lessons", "")], ""),
        (["Club night"], OURS, [ClubEvent("Club night", "")], ""),
        (["Pairs", "Club night"], OURS, [ClubEvent("Lessons", "")], "2"),
        (["Pairs", "Club night"], ClubEvent("Club night", "1"), [], "1"),
        (["Pairs"], ClubEvent("Club night", ""), [], ""),
        (["Pairs", "Club night"], ClubEvent("Club night", ""), [], "2"),
        (["Pairs"], ClubEvent("Club night", "8"), [], ""),
    ],
)
def test_the_calendar_event(titles, event, others, chosen):
    assert choose({str(n): title for n, title in enumerate(titles, 1)}, event, others) == chosen


@pytest.mark.parametrize(
    ("answer", "success"),
    [
        ("message = Upload Successful", True),
        ("status = 1\r\n message=Upload Successful\r\n", True),
        ("message = Upload unsuccessful", False),
        ("message = Download Successful", False),
        ("message = Refused\nUpload Successful", False),
        ("message =\nUpload Successful", False),
        ("", False),
    ],
)
def test_success_is_the_whole_phrase_on_the_message_line(answer, success):
    assert is_success(answer) == success


def test_a_days_list_is_read_bare_or_named_and_without_the_placeholder():
    listed = json.dumps({"events": {"1": {"title": "Tea &amp; Teams"}, "2": {"title": "Create New Event"}}}, indent=1)
    assert events_in(listed) == events_in(f"message = Fine\njson = {listed}\nmore = 1") == {"1": "Tea & Teams"}
    for answer in ("", "message = No", "[]", '{"events": 3}', '{"events": {"1": {}}}', "[" * 100_000):
        assert events_in(answer) is None


@pytest.mark.parametrize("echo", ["Sø & <7>", "SØ & <7>", "S%C3%B8+%26+%3C7%3E", "Sø &amp; &lt;7&gt;", "SÃ¸ & <7>"])
def test_an_echoed_password_is_hidden_however_it_is_spelt(echo):
    assert refusal_in(f"message = {echo} is wrong", "Sø & <7>").message == "[hidden] is wrong"
    assert "S" not in refusal_in(f"message = {'x' * 297}{echo}", "Sø & <7>").message


def test_a_message_that_holds_a_short_password_is_withheld():
    assert refusal_in("message = Wrong password", "word").message == ""
    assert refusal_in("message = Wrong password", "ace").message == "Wrong password"


def test_retries_slow_down_to_one_in_ten_minutes():
    waits = [retry_at(Upload(status="retrying", at=0, outages=count)) for count in (1, 2, 3, 6, 7, 5000)]
    assert waits == [10, 20, 40, 320, 600, 600]
    upload = Upload(status="retrying", at=1000, outages=1)
    assert [is_due("retrying", upload, now) for now in (500, 1005, 1010)] == [True, False, True]


def test_an_address_that_is_none_is_refused_at_the_start(monkeypatch):
    monkeypatch.setenv("TOPBOARD_BRIDGEWEBS_URL", "127.0.0.1")
    with pytest.raises(InputError, match="TOPBOARD_BRIDGEWEBS_URL must be"):
        Uploader(None)
