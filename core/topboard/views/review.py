"""An entrant's review. It is made of the open boards alone, scored by themselves, so that it betrays no other."""

from topboard.errors import InputError
from topboard.model.deal import Deal
from topboard.review.both_ways import BothWays
from topboard.review.evening import place_in, review_of
from topboard.review.shapes import Review
from topboard.scoring.precision import tidied
from topboard.views.entrant import known_entrant
from topboard.views.policy import Audience


def review(audience: Audience, entrant: str) -> Review:
    state = audience.state
    known_entrant(state, entrant)
    if state.form == "teams":
        raise InputError("A review compares a pair with a field. A team has its comparison sheets.")
    feed, (field, whole) = audience.open_feed(), _open_boards(audience)

    def deal_of(session: int, board: int) -> Deal | None:
        return state.deals.get(session, board) if audience.sees_deal(session, board) else None

    who, rules = state.entrants[entrant], state.rules
    found = review_of(field, who, rules.method, deal_of)
    found["whole"] = whole
    if whole and found["boards"] and rules.method != "butler" and not rules.matches.pairs_by_vp:
        standings = audience.indexes.per_revision((feed, "standings"), feed.standings)
        found["at_matchpoints" if rules.method == "matchpoints" else "at_imps"] = place_in(
            standings, who, official=True
        )
    return tidied(found)


def _open_boards(audience: Audience) -> tuple[BothWays, bool]:
    """And whether they are all that the audience's ranking counts."""
    state, indexes, feed = audience.state, audience.indexes, audience.feed
    boards = frozenset(board for board in indexes.progress.entered if audience.sees_board(*board))

    def scored() -> tuple[BothWays, bool]:
        counted = [each for each in feed.results() if each.outcome.status == "played"]
        shown = [each for each in counted if (each.session, each.board) in boards]
        # A result on a board that is not open leaves it as it is.
        field = indexes.while_same(
            (feed, boards),
            (state.epoch, shown),
            lambda: BothWays(state.rules, state.entrants.values(), list(state.seating.sittings()), shown),
        )
        return field, len(shown) == len(counted)

    return indexes.per_revision((feed, "review", boards), scored)
