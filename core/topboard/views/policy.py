"""Who may know what. Every page, answer and export that holds a score, a contract or a deal asks here first."""

from dataclasses import replace
from functools import cached_property

from topboard.errors import RefusalError
from topboard.log.protocol import Role, Stamp
from topboard.model.result import Result
from topboard.model.reveal import RankingRule, TableMoment
from topboard.model.sitting import Slot
from topboard.tournament.room.links import LinkHolder
from topboard.tournament.state import Tournament
from topboard.views.indexes import Indexes
from topboard.views.indexes.feed import LIVE, Feed
from topboard.views.indexes.progress import Board, is_played, rounds_completed

# It is stored among the pages, so that it goes whenever the log is replaced. It holds every secret, and is nobody's.
SNAPSHOT = "director/snapshot"
VIEWER = Stamp(role="viewer")
EVERYONE: tuple[Role, ...] = ("viewer", "projector", "table", "director")
_OWN_PREFIX: dict[Role, str] = {"viewer": "", "projector": "projector/", "table": "tables/", "director": "director/"}


class Audience:
    """Someone who is shown a tournament. It is made for one page or answer, and is good until the state changes."""

    def __init__(self, indexes: Indexes, who: Stamp) -> None:
        self.indexes, self.state, self.who = indexes, indexes.state, who
        self.is_director = who.role == "director"
        self.own = who.entrant if isinstance(who, LinkHolder) and gives_own_boards(self.state) else None
        self._seen: dict[tuple[int, int, str], bool] = {}

    @classmethod
    def director(cls, indexes: Indexes) -> "Audience":
        return cls(indexes, Stamp(role="director"))

    @cached_property
    def feed(self) -> Feed:
        """The ranking that it gets, which may count only some results, or none."""
        return self.indexes.feed(ranking_rule(self.state, self.who.role))

    def open_feed(self) -> Feed:
        """For an answer that is of no use without a ranking."""
        if self.feed.hidden:
            raise RefusalError("hidden", "The ranking is kept back until the results are final.")
        return self.feed

    @property
    def sees_live_ranking(self) -> bool:
        return ranking_rule(self.state, self.who.role) == LIVE

    @property
    def sees_reasons(self) -> bool:
        """The director's reason for a fine or a ruling may name a contract."""
        return self.is_director or self.state.final

    def sees_board(self, session: int, number: int, redealt_for: str = "") -> bool:
        """Whether the board's contracts and scores are open to it: all of them, or those of the match named."""
        key = session, number, redealt_for
        if key not in self._seen:
            self._seen[key] = self._sees_redealt(*key) if redealt_for else self._sees_board(session, number)
        return self._seen[key]

    def sees_board_of(self, result: Result) -> bool:
        return self.sees_board(result.session, result.board, self.state.redealt_for(result.slot))

    def sees_deal(self, session: int, number: int) -> bool:
        if (session, number) in self.indexes.progress.redealt:  # stored cards would be those of one match at most
            return False
        if self.who.staff_role in ("scorer", "reader"):  # neither needs a card before the public may see it
            return public_may_see(self.indexes, (session, number))
        if self.who.role == "table":
            at_table = self._sees_at_table(session, number, self.state.reveal.hands)
            return at_table or public_may_see(self.indexes, (session, number))
        return self.sees_board(session, number)

    def sees_result(self, result: Result) -> bool:
        """A team's link shows none by itself, since the other pair may have the board to play: see `comparisons`."""
        if self.own in result.ns + result.ew and self.state.form != "teams":
            return True
        held_back = self.state.matches_are_secret and result.slot in self.indexes.progress.held_back
        return self.sees_board_of(result) and (self.is_director or not held_back)

    def may_export_deal(self, session: int, number: int) -> bool:
        """A file is made to be passed on, so even the director's holds no deal that someone is still to play."""
        over = self.state.final or self.indexes.progress.is_played_out((session, number))
        return over and self.sees_deal(session, number)

    def _sees_board(self, session: int, number: int) -> bool:
        if self.is_director:
            return director_may_see(self.state, session, number)
        return self._sees_at_table(session, number) or public_may_see(self.indexes, (session, number))

    def _sees_redealt(self, session: int, number: int, match: str) -> bool:
        """Only the match's own two tables hold these cards, so nobody else has to be waited for."""
        state, fixture, when = self.state, self.state.fixtures[match], self.state.reveal.boards
        played = self.indexes.progress.is_complete_in((session, number), match)
        if self.is_director:
            return played or state.final or state.reveal.playing_director not in fixture.teams
        here = Slot(state.tables.latest_round.get(self.who.table, 0), self.who.table, number)
        if state.final or (here in fixture.deals and self._sees_at_table(session, number)):
            return True
        by_rounds = when == "completed_rounds" or state.matches_are_secret
        return played and when != "final" and not (by_rounds and fixture.last_round > rounds_completed(state))

    def _sees_at_table(self, session: int, number: int, when: TableMoment = "at_once") -> bool:
        state, who = self.state, self.who
        slot = Slot(state.tables.latest_round.get(who.table, 0), who.table, number)
        return (
            who.role == "table" and table_may_see(self.indexes, slot, when) and state.results[slot].session == session
        )


def sees_private_names(who: Stamp) -> bool:
    """Of those who stay off the public pages. A scorer needs none."""
    return who.role == "director" and who.staff_role != "scorer"


def ranking_rule(state: Tournament, role: Role) -> RankingRule:
    if state.final:
        return LIVE
    reveal = state.reveal
    rules = {"viewer": reveal.public, "table": reveal.tables, "projector": reveal.projector}
    rule = rules.get(role, reveal.director)
    playing = role in rules or reveal.playing_director is not None
    if playing and state.matches_are_secret and rule.when != "final":
        return replace(rule, when="completed_rounds")
    return rule


def prefixes(state: Tournament) -> dict[Role, str]:
    """What each audience puts before `ranking/1` in a page's name.

    An audience whose rule is the public's watches the public's pages. The director may watch anyone's, and so shares
    with the first audience that has the same rule. Only the rest have pages of their own.
    """
    rules = {role: ranking_rule(state, role) for role in _OWN_PREFIX}
    shared = {
        role: next(
            prefix
            for other, prefix in _OWN_PREFIX.items()
            if rules[other] == rule and (other in ("viewer", role) or role == "director")
        )
        for role, rule in rules.items()
    }
    # Projectors have always had pages of their own in a teams event, and programs may name them.
    return {**shared, "projector": _OWN_PREFIX["projector"]} if state.matches_are_secret else shared


def published_feeds(indexes: Indexes) -> dict[str, Feed]:
    """The rankings that have pages of their own, by the prefix of those pages."""
    own = (role for role, prefix in prefixes(indexes.state).items() if prefix == _OWN_PREFIX[role])
    return {_OWN_PREFIX[role]: indexes.feed(ranking_rule(indexes.state, role)) for role in own}


def may_watch(who: Stamp, page: str) -> bool:
    """A page's name says whose it is."""
    if page == SNAPSHOT:
        return False
    if who.role == "director":
        return True
    audience, _, rest = page.partition("/")
    if audience == "table":
        return who.role == "table" and rest == who.table
    if audience == "tables":
        return who.role == "table"
    if audience == "projector":
        return who.role == "projector"
    return audience != "director"


def public_may_see(indexes: Indexes, board: Board) -> bool:
    state, play, when = indexes.state, indexes.progress, indexes.state.reveal.boards
    if state.final:
        return board in play.last_round or board in play.entered
    if when == "final" or not play.is_complete(board):
        return False
    if when == "completed_rounds" or state.matches_are_secret:
        return play.last_round[board] <= rounds_completed(state)
    return True


def table_may_see(indexes: Indexes, slot: Slot, when: TableMoment = "at_once") -> bool:
    """Whether the table of this slot may see the board's traveller: it has played it in its current round.

    `when` can only make that later, as it does for the hands.
    """
    state, moments = indexes.state, {when, indexes.state.reveal.travellers}
    seated = state.seating.rounds.get(slot.round)
    if "never" in moments or seated is None or not is_tables_round(state, slot.table, slot.round):
        return False
    result = state.results.get(slot)
    if result is None or result.outcome.status != "played" or slot in state.tables.finished:
        return False
    sitting = seated.sitting_for(slot.table, slot.board)
    if sitting and indexes.whereabouts.is_left(sitting):  # nobody finished the round, and others sit here now
        return False
    if state.matches_are_secret:  # a traveller holds the other room's score
        return not seated.missing
    return "round_end" not in moments or not seated.missing_at(slot.table)


def is_tables_round(state: Tournament, table: str, number: int) -> bool:
    """Whether it is the table's latest round and its first unfinished one, and the room has come that far.

    A table that enters later rounds on its own so learns nothing of them.
    """
    seating, tables = state.seating, state.tables
    if tables.latest_round.get(table) != number or not seating.room_has_reached(number):
        return False
    # A board that was left out stops mattering when the room is well into the round after.
    recent = (
        each
        for n, each in seating.rounds.items()
        if each.missing and n < number and not seating.room_has_reached(n + 2)
    )
    return all(each.missing_at(table) <= tables.finished for each in recent)


def gives_own_boards(state: Tournament) -> bool:
    """Private links and comparison sheets go with the travellers, for a director who wants nothing shown."""
    return state.reveal.travellers != "never"


def director_may_see(state: Tournament, session: int, board: int) -> bool:
    """A playing director is kept from a board until their own entrant has played it, or can no longer meet it."""
    playing = state.reveal.playing_director
    if playing is None or state.final:
        return True
    due = [s for s in state.seating.sittings() if s.session == session and board in s.boards]
    own = [Slot(s.round, s.table_id, board) for s in due if playing in s.entrants and not s.sit_out]
    return bool(due) and all(is_played(state.results.get(slot)) for slot in own)
