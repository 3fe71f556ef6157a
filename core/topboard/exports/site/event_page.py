"""One event's page on its club's site."""

from hashlib import sha256

from topboard.club.link import linked_players
from topboard.exports.html import event_values, templates_version
from topboard.exports.report import Report
from topboard.exports.review_words import ReviewWords
from topboard.exports.site.frame import Frame
from topboard.exports.site.paths import event_path, player_path, scorecard_anchor
from topboard.exports.wording import Wording
from topboard.formats.plain import day_of
from topboard.model.entrant import UNNAMED
from topboard.review.shapes import Review
from topboard.tournament.state import Tournament
from topboard.views.club.audience import ClubAudience
from topboard.views.club.summary import progress_of
from topboard.views.fingerprints import fingerprints_page
from topboard.views.indexes import Indexes
from topboard.views.policy import VIEWER, Audience
from topboard.views.review import review

MOST_REVIEWED = 300  # entrants; all of an event is on one page


def event_page(club: ClubAudience, frame: Frame, event: str, state: Tournament) -> bytes:
    """It changes `state`, which must be the caller's own copy."""
    # The log hears of a wish to be private a moment after the register does, and only while a server runs.
    for fact in linked_players(club.club.register, event, state):
        fact.apply(state)
    audience, day = Audience(Indexes(state), VIEWER), day_of(state.date)
    if progress_of(state) == "waiting":
        values: dict[str, object] = {"report": None, "state": state, "reason": "site.waiting"}
    elif audience.feed.hidden:
        values = {"report": None, "state": state, "reason": "site.kept_back"}
    else:
        values = event_values(Report(audience), frame.language)
        values |= {"reviews": _reviews(audience), "told": ReviewWords(Wording(frame.language))}
    _, page = frame.page(
        event_path(event),
        "event.html",
        "events",
        frame="site/frame.html",
        day=Wording(frame.language).day(day) if day else state.date,
        anchors={who: scorecard_anchor(who) for who in state.entrants},
        player_pages=_player_pages(club, event),
        fingerprints=fingerprints_page(audience.indexes),
        **values,
    )
    return page


def event_page_version(club: ClubAudience, frame: Frame, event: str, log_token: str) -> str:
    """A digest of all that `event_page` depends on. The token of a log's last entry stands for the whole log."""
    players = club.club.events[event].players
    corrected = [(players.index(old), new.shown) for old, new in club.club.register.corrections(event, players).items()]
    inputs = log_token, templates_version(frame.language), frame, corrected, _player_pages(club, event)
    return sha256(repr(inputs).encode()).hexdigest()


def _reviews(audience: Audience) -> dict[str, Review]:
    state = audience.state
    if state.form == "teams" or len(state.entrants) > MOST_REVIEWED:
        return {}
    return {who: found for who in state.entrants if (found := review(audience, who))["boards"]}


def _player_pages(club: ClubAudience, event: str) -> dict[tuple[str, str], str]:
    """By entrant and name, for a final event. Two of one name in the same entrant get no link."""
    people: dict[tuple[str, str], set[str | None]] = {}
    for outing in club.club.history.by_event.get(event, ()):
        placing = outing.placing
        seats = zip(
            (*placing.players, *(placing.entered or placing.players)), (*outing.people, *outing.entered), strict=False
        )
        for player, who in seats:
            people.setdefault((placing.entrant, player.shown), set()).add(who)
    return {
        (entrant, name): player_path(who)
        for (entrant, name), (who, *others) in people.items()
        if who and not others and name != UNNAMED and who in club.club.history.by_person and club.name(who)["id"]
    }
