"""Which ranking each audience gets, and the pages that it is published in."""

from dataclasses import dataclass, field
from typing import Any

from topboard.errors import RefusalError
from topboard.log.protocol import Role
from topboard.model.reveal import RankingRule
from topboard.model.shapes import to_plain
from topboard.tournament.state import Tournament
from topboard.views.feed import Feed, RestrictedFeed
from topboard.views.play import play_of
from topboard.views.reveal import LIVE, ranking_rule

_OWN_PREFIX: dict[Role, str] = {"viewer": "", "projector": "projector/", "table": "tables/", "director": "director/"}


@dataclass(slots=True)
class _Feeds:
    by_rule: dict[RankingRule, Feed] = field(default_factory=dict)


def feed_for(state: Tournament, role: Role) -> Feed:
    """Audiences under the same rule share one."""
    rule, feeds = ranking_rule(state, role), state.part(_Feeds)
    feed = feeds.by_rule.get(rule)
    if feed is None or (isinstance(feed, RestrictedFeed) and feed.outdated):
        in_use = {ranking_rule(state, each) for each in _OWN_PREFIX}
        feeds.by_rule = {each: kept for each, kept in feeds.by_rule.items() if each in in_use}
        feed = feeds.by_rule[rule] = (Feed if rule == LIVE else RestrictedFeed)(state, rule)
    feed.follow()
    return feed


def prefixes(state: Tournament) -> dict[Role, str]:
    """What each audience puts before `ranking/1`. It has pages of its own only if none that it may watch will do."""
    rules = {role: ranking_rule(state, role) for role in _OWN_PREFIX}
    return {
        role: next(
            prefix
            for other, prefix in _OWN_PREFIX.items()
            if rules[other] == rule and (other in ("viewer", role) or role == "director")
        )
        for role, rule in rules.items()
    }


def published(state: Tournament) -> dict[str, Feed]:
    return {prefix: feed_for(state, role) for role, prefix in prefixes(state).items() if prefix == _OWN_PREFIX[role]}


def open_feed(state: Tournament, role: Role) -> Feed:
    """For a query that is of no use without a ranking."""
    feed = feed_for(state, role)
    if feed.hidden:
        raise RefusalError("hidden", "The ranking is kept back until the results are final.")
    return feed


def audience_fields(state: Tournament) -> dict[str, Any]:
    """What the `event` page tells each audience: where its ranking is, what that counts, and how far the round is."""
    matches = state.rules.matches
    return {
        "feeds": prefixes(state),
        "rankings": {role: to_plain(ranking_rule(state, role)) for role in _OWN_PREFIX},
        "knockout": matches.knockout and state.seating.last_round >= matches.knockout_from,
        "stage": play_of(state).stage(state),
    }
