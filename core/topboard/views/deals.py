"""A deal as pages and the API give it. The caller decides who may see it."""

from typing import Any

from topboard.bridge.board import dealer, vulnerability
from topboard.model.deal import Deal
from topboard.model.shapes import to_plain


def deal_view(deal: Deal) -> dict[str, Any]:
    return {**to_plain(deal), "dealer": dealer(deal.board), "vulnerable": vulnerability(deal.board)}
