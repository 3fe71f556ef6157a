"""An entrant's review. It is made of the open boards alone, scored by themselves, so that it betrays no other."""

from dataclasses import dataclass, field

from topboard.errors import InputError
from topboard.model.deal import Deal
from topboard.model.entrant import Entrant
from topboard.review.both_ways import BothWays
from topboard.review.evening import place_in, review_of
from topboard.review.shapes import Review
from topboard.scoring.precision import tidied
from topboard.views.entrant import known_entrant
from topboard.views.indexes.progress import Board
from topboard.views.policy import Audience


@dataclass(frozen=True, slots=True)
class _OpenBoards:
    scored: BothWays
    deals: dict[Board, Deal]
    reviews: dict[Entrant, Review] = field(default_factory=dict)


def review(audience: Audience, entrant: str) -> Review:
    who, rules = known_entrant(audience.state, entrant), audience.state.rules
    if audience.state.form == "teams":
        raise InputError("A review compares a pair with a field. A team has its comparison sheets.")
    feed, (boards, whole) = audience.open_feed(), _open_boards(audience)
    if who not in boards.reviews:
        boards.reviews[who] = tidied(review_of(boards.scored, who, rules.method, boards.deals))
    found: Review = {**boards.reviews[who], "whole": whole}
    if whole and found["boards"] and rules.method != "butler" and not rules.matches.pairs_by_vp:
        place = place_in(audience.indexes.per_revision((feed, "standings"), feed.standings), who, official=True)
        found["at_matchpoints" if rules.method == "matchpoints" else "at_imps"] = place
    return found


def _open_boards(audience: Audience) -> tuple[_OpenBoards, bool]:
    """And whether they are all that the audience's ranking counts."""
    state, indexes, feed = audience.state, audience.indexes, audience.feed
    boards = frozenset(board for board in indexes.progress.entered if audience.sees_board(*board))
    dealt = frozenset(board for board in boards & state.deals.boards.keys() if audience.sees_deal(*board))

    def find() -> tuple[_OpenBoards, bool]:
        counted = [each for each in feed.results() if each.outcome.status == "played"]
        shown = [each for each in counted if (each.session, each.board) in boards]
        deals = {board: state.deals.boards[board] for board in dealt}

        def score() -> _OpenBoards:
            return _OpenBoards(
                BothWays(state.rules, state.entrants.values(), [*state.seating.sittings()], shown), deals
            )

        # Most results are on a board that is not open, and change no review.
        return indexes.while_same((feed, boards, dealt), (state.epoch, shown, deals), score), len(shown) == len(counted)

    return indexes.per_revision((feed, "review", boards, dealt), find)
