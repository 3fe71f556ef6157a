"""Writing a file of deals. A format that cannot hold them as they are refuses, so no board gets another number."""

from collections.abc import Callable, Iterable, Sequence

from topboard.errors import InputError
from topboard.formats.deals.dlm import write_dlm
from topboard.formats.deals.records import write_blind_dup, write_bri, write_dge, write_dup
from topboard.formats.pbn.deals import write_pbn_deals
from topboard.model.deal import Deal

_WRITERS: dict[str, Callable[[Sequence[Deal]], bytes]] = {
    "PBN": write_pbn_deals,
    "BRI": write_bri,
    "DGE": write_dge,
    "DUP": write_dup,
    "DLM": write_dlm,
}
_MOST_BOARDS = 99  # of DUP and DLM, which count in two digits


def write_deals(deals: Iterable[Deal], format: str, *, blind: bool = False) -> bytes:
    """`format` is pbn, bri, dge, dup or dlm. Only DUP has a `blind` form."""
    name, ordered = format.upper(), sorted(deals, key=lambda deal: (deal.session, deal.board))
    if name not in _WRITERS:
        raise InputError(f"Deals are written as PBN, BRI, DGE, DUP or DLM, not as {format[:20]!r}.")
    if not ordered:
        raise InputError("There are no deals to write.")
    if len({(deal.session, deal.board) for deal in ordered}) < len(ordered):
        raise InputError("A board is given twice.")
    if name != "PBN":
        _check_boards(ordered, name)
    return write_blind_dup(ordered) if blind and name == "DUP" else _WRITERS[name](ordered)


def _check_boards(deals: Sequence[Deal], name: str) -> None:
    first, last = deals[0], deals[-1]
    if first.session != last.session:
        raise InputError(f"{name} holds one session, and these deals are of several. Use PBN.")
    if name in ("DUP", "DLM") and last.board > _MOST_BOARDS:
        raise InputError(f"{name} holds no board above {_MOST_BOARDS}, and these go up to {last.board}. Use PBN.")
    if gap := next((board for board, deal in enumerate(deals, start=first.board) if deal.board != board), None):
        raise InputError(f"{name} cannot leave out a board, and board {gap} has no deal. Use PBN.")
    if name != "DLM" and first.board != 1:
        raise InputError(f"{name} has no board numbers, so board {first.board} would become board 1. Use PBN or DLM.")
