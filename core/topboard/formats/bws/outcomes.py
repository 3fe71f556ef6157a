"""One row of ReceivedData as an outcome."""

import re
from contextlib import suppress
from dataclasses import replace

from topboard.bridge.board import Seat
from topboard.bridge.contract import PASSED_OUT, parse_card, parse_contract
from topboard.errors import InputError
from topboard.formats.averages import artificial
from topboard.formats.bws.tables import Record
from topboard.model.result import Outcome, completed

_AWARD = re.compile(r"(100|[0-9]{1,2}) ?% ?[-/] ?(100|[0-9]{1,2}) ?%")  # North-South's first
_TRICKS = re.compile(r"=|[+-][0-9]{1,2}")
_DECLARERS: dict[str, Seat] = {"N": "N", "E": "E", "S": "S", "W": "W", "NS": "N", "EW": "E"}
_WRONG_DIRECTION = re.compile("wrong direction", re.IGNORECASE)
_NOT_PLAYED = re.compile("not played", re.IGNORECASE)
_ARBITRAL = re.compile("arbitral score", re.IGNORECASE)


def sat_the_other_way(result: Record) -> bool:
    return bool(_WRONG_DIRECTION.fullmatch(result.text("Remarks")))


def is_not_played(result: Record) -> bool:
    return bool(_NOT_PLAYED.fullmatch(result.text("Remarks")))


def outcome_of(result: Record) -> Outcome:
    """Raises InputError for one that cannot be scored until the director has seen to it."""
    remark = result.text("Remarks")
    if is_not_played(result):
        return Outcome(status="not_played")
    if award := _AWARD.fullmatch(remark):
        ns, ew = (artificial(int(each)) for each in award.groups())
        return Outcome(ns_award=ns, ew_award=ew)
    if _ARBITRAL.fullmatch(remark):
        raise InputError("the director's score is not in the file")
    if remark and not (sat_the_other_way(result) or result.text("Contract")):
        raise InputError(f"the remark {remark[:40]!r} is not known")
    try:
        return _played(result)
    except InputError:
        entered = " ".join(result.text(column)[:20] for column in ("Contract", "NS/EW", "Result"))
        raise InputError(f"{entered.strip()!r} is not a possible result") from None


def _played(result: Record) -> Outcome:
    contract = parse_contract(result.text("Contract")[:20])
    if contract is None:
        return Outcome(contract=PASSED_OUT)
    seat, made = result.text("NS/EW").upper(), result.text("Result")
    if not _TRICKS.fullmatch(made):
        raise InputError(made)
    lead = None
    with suppress(InputError):  # no score hangs on it
        lead = parse_card(result.text("LeadCard")[:20])
    tricks = 6 + contract.level + int(made.replace("=", "0"))
    played = Outcome(contract=str(contract), declarer=_DECLARERS.get(seat), tricks=tricks, lead=lead)
    scored = completed(played, result.number("Board"))
    return played if len(seat) == 1 else replace(scored, declarer=None)  # older units ask only for the side
