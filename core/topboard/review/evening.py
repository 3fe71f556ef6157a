"""An entrant's boards, and what they add up to."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from topboard.model.deal import Deal
from topboard.model.entrant import Entrant
from topboard.model.sitting import Slot
from topboard.review.board import review_board
from topboard.review.both_ways import BothWays
from topboard.review.shapes import Contracts, Review, ReviewBoard, ReviewPlace, Role, RoleAverage, SitOut, Split, Worth
from topboard.scoring.standings import Standings

SHOWN = 3  # of the best boards, of the worst, and of those on which the methods disagree
LEAST_GAP = 15  # percentage points


def review_of(field: BothWays, entrant: Entrant, method: str, deals: Mapping[tuple[int, int], Deal]) -> Review:
    by_percent, by_imps = field.matchpoints.explain(entrant.id), field.imps.explain(entrant.id)
    imps = {(each["round"], each["table"], each["board"]): each["value"] or 0.0 for each in by_imps["boards"]}
    boards: list[ReviewBoard] = []
    sit_outs: list[SitOut] = []
    shares: list[float] = []  # of the evening's percentage
    players: list[tuple[int, str] | None] = []
    for row in by_percent["boards"]:
        slot = Slot(row["round"], row["table"], row["board"])
        worth: Worth = {"percent": 50.0 if row["percent"] is None else row["percent"], "imps": imps.get(slot, 0.0)}
        if row["direction"] is None:
            sit_outs.append({"session": row["session"], "board": row["board"], **worth})
            continue
        result = field.results[slot]
        board = review_board(field, result, row["direction"], worth, deals.get((result.session, result.board)))
        boards.append(board)
        shares.append((row["weight"] or 0) * (row["factor"] or 0) / (by_percent["total"]["played_for"] or 1))
        players.append(_player(entrant, board, result.ns if row["direction"] == "NS" else result.ew))
    percent = by_percent["total"]["percent"]
    total: Worth = {"percent": 50.0 if percent is None else percent, "imps": by_imps["total"]["earned"]}
    ranked = _by_worth(boards, method)
    leads = {at: cost for at, each in enumerate(boards) if (cost := _own_lead_cost(each)) is not None}
    return {
        "entrant": entrant.id,
        "method": method,
        "whole": False,
        "total": total,
        "at_matchpoints": place_in(field.standings[0], entrant, official=False) if boards else None,
        "at_imps": place_in(field.standings[1], entrant, official=False) if boards else None,
        "boards": boards,
        "sit_outs": sit_outs,
        "split": _split(boards, shares, total),
        "averages": _averages(boards, players),
        "contracts": _contracts(boards),
        "disagreements": _disagreements(boards),
        "best": [at for merit, at in reversed(ranked) if merit[0] > 0][:SHOWN],
        "worst": [at for merit, at in ranked if merit[0] < 0][:SHOWN],
        "costly_leads": [at for at, cost in leads.items() if cost > 0],
        "leads_checked": len(leads),
    }


def place_in(standings: Standings, entrant: Entrant, *, official: bool) -> ReviewPlace | None:
    listed = [standings.entrants[column] for column in standings.order.tolist()]
    at = next((at for at, each in enumerate(listed) if each.id == entrant.id), None)
    if at is None:
        return None
    of = sum(each.field == entrant.field for each in listed)
    return {"rank": int(standings.ranks[at]), "shared": bool(standings.shared[at]), "of": of, "official": official}


def _player(entrant: Entrant, board: ReviewBoard, side: Sequence[str]) -> tuple[int, str] | None:
    """A pair's first player is taken to sit North or East. An individual's partners are not followed."""
    if (place := board["player"]) is None or (len(side) == 2 and side[place] != entrant.id):
        return None
    names = [*(each.shown for each in entrant.in_round(board["session"], board["round"]).players), "", ""]
    return (0, names[0] or entrant.id) if len(side) == 2 else (place, names[place])


def _by_worth(boards: Sequence[ReviewBoard], method: str) -> list[tuple[tuple[float, ...], int]]:
    """The worst first, by the event's own kind of scoring. Adjusted scores teach nothing."""
    order = 1 if method == "matchpoints" else -1
    played = ((at, each) for at, each in enumerate(boards) if each["score"] is not None)
    return sorted(((each["percent"] - 50, each["imps"])[::order], at) for at, each in played)


def _split(boards: Sequence[ReviewBoard], shares: Sequence[float], total: Worth) -> Split:
    def summed(parts: Iterable[tuple[float, float, float]]) -> Worth:
        listed = list(parts)
        return {"percent": sum(p * share for p, _, share in listed), "imps": sum(imps for _, imps, _ in listed)}

    known = [(b, tricks, share) for b, share in zip(boards, shares, strict=True) if (tricks := b["from_tricks"])]
    contracts = summed((b["percent"] - 50 - t["percent"], b["imps"] - t["imps"], share) for b, t, share in known)
    declaring, defending = (
        summed((t["percent"], t["imps"], share) for b, t, share in known if b["role"] == role)
        for role in ("declaring", "defending")
    )
    parts = contracts, declaring, defending
    unsplit: Worth = {
        "percent": total["percent"] - 50 - sum(each["percent"] for each in parts),
        "imps": total["imps"] - sum(each["imps"] for each in parts),
    }
    return {"contracts": contracts, "declaring": declaring, "defending": defending, "unsplit": unsplit}


def _averages(boards: Sequence[ReviewBoard], players: Sequence[tuple[int, str] | None]) -> list[RoleAverage]:
    groups: dict[tuple[Role, int, str], list[ReviewBoard]] = defaultdict(list)
    for board, player in zip(boards, players, strict=True):
        for who in filter(None, [(-1, ""), player]):
            if board["role"]:
                groups[board["role"], *who].append(board)
    averages: list[RoleAverage] = []
    for (role, place, name), own in sorted(groups.items(), key=lambda group: group[0]):
        by_field = [each["tricks"] for each in own if each["tricks"] is not None]
        best_play = [n for each in own if each["double_dummy"] and (n := each["double_dummy"]["tricks"]) is not None]
        averages.append(
            {
                "role": role,
                "player": None if place < 0 else place,
                "name": name,
                "boards": len(own),
                "percent": sum(each["percent"] for each in own) / len(own),
                "imps": sum(each["imps"] for each in own) / len(own),
                "tricks": sum(by_field) if by_field else None,
                "double_dummy_tricks": sum(best_play) if best_play else None,
            }
        )
    return averages


def _contracts(boards: Sequence[ReviewBoard]) -> Contracts:
    analysed = (found for each in boards if (found := each["double_dummy"]))
    over_par = [each["score"] - each["par"] for each in analysed if each["score"] is not None]
    usual = [each["as_usual"] for each in boards]
    return {
        "as_usual": usual.count(True),
        "unusual": usual.count(False),
        "above_par": sum(each > 0 for each in over_par),
        "at_par": over_par.count(0),
        "below_par": sum(each < 0 for each in over_par),
    }


def _disagreements(boards: Sequence[ReviewBoard]) -> list[int]:
    gaps = {at: abs(found["gap"]) for at, each in enumerate(boards) if (found := each["difference"])}
    return sorted((at for at, gap in gaps.items() if gap >= LEAST_GAP), key=lambda at: -gaps[at])[:SHOWN]


def _own_lead_cost(board: ReviewBoard) -> int | None:
    return board["double_dummy"]["lead_cost"] if board["role"] == "defending" and board["double_dummy"] else None
