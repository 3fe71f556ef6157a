"""Results, names and calls, in the maker's numbers and back."""

from collections.abc import Mapping
from itertools import product

from bridgemate_dataconnector.dto import ParticipationDTO, PlayerDataDTO, ResultDTO, TdCallDTO

from topboard.bridge.board import SEATS, direction_of
from topboard.bridge.contract import PASSED_OUT, Contract, parse_contract
from topboard.model.result import Artificial, Average, Outcome
from topboard.model.units import UnitCall, UnitResult, UnitSeat

_STRAINS = dict(enumerate(("C", "D", "H", "S", "NT"), 1))
_RANKS = dict(enumerate("23456789TJQKA", 2))
_SEATS = dict(enumerate(SEATS, 1))
_GRADES: tuple[Average, ...] = ("average_minus", "average", "average_plus")
_AVERAGES = {-level: grades for level, grades in enumerate(product(_GRADES, _GRADES), 1)}  # North-South's first


def result_from(dto: ResultDTO) -> UnitResult:
    """An impossible contract is passed on, so that the event refuses it for the director to see."""
    seat, swapped = _SEATS.get(dto.declarer_direction), False
    if seat and dto.level >= 0 and not dto.is_deleted and dto.pair_north_south != dto.pair_east_west:
        other = dto.pair_east_west if direction_of(seat) == "NS" else dto.pair_north_south
        swapped = dto.declaring_pair == other
    return UnitResult(
        letters=(dto.section_letters or "").strip(),
        table=dto.table_number,
        round=dto.round_number,
        board=dto.board_number,
        ns_number=dto.pair_north_south,
        ew_number=dto.pair_east_west,
        outcome=_outcome(dto),
        swapped=swapped,
    )


def result_dto(guid: str, result: UnitResult) -> ResultDTO:
    got = result.outcome
    is_ns = got.declarer is None or (direction_of(got.declarer) == "NS") != result.swapped
    dto = ResultDTO(
        session_guid=guid,
        section_letters=result.letters,
        table_number=result.table,
        round_number=result.round,
        board_number=result.board,
        scoring_direction=ResultDTO.ScoringDirection_NSEW,
        is_deleted=result.erased,
        pair_north_south=result.ns_number,
        pair_east_west=result.ew_number,
        declaring_pair=result.ns_number if is_ns else result.ew_number,
    )
    if got.status == "not_played":
        dto.level = ResultDTO.ContractLevel_NoPLay
    elif isinstance(got.ns_award, Artificial) and isinstance(got.ew_award, Artificial):
        dto.level = _number(_AVERAGES, (got.ns_award.grade, got.ew_award.grade))
    elif contract := parse_contract(got.contract or PASSED_OUT):
        dto.level, dto.denomination, dto.stake = contract.level, _number(_STRAINS, contract.strain), contract.doubles
        dto.declarer_direction, dto.total_tricks = _number(_SEATS, got.declarer), got.tricks or 0
        if got.lead:
            dto.lead_card_suit, dto.lead_card_rank = _number(_STRAINS, got.lead[0]), _number(_RANKS, got.lead[1])
    return dto


def seat_from(dto: ParticipationDTO, names: Mapping[str, str]) -> UnitSeat | None:
    """`names` are by number. A seat that is emptied keeps its player in the event until another is entered."""
    number, seat = (dto.player_number or "").strip(), _SEATS.get(dto.direction)
    name = full_name(dto) or names.get(number, "")
    if dto.is_removal or seat is None or not (name or number):
        return None
    letters, in_round = (dto.section_letters or "").strip(), max(dto.round_number, 1)
    return UnitSeat(letters=letters, table=dto.table_number, round=in_round, seat=seat, name=name, member=number)


def full_name(dto: ParticipationDTO | PlayerDataDTO) -> str:
    return " ".join(f"{dto.first_name or ''} {dto.last_name or ''}".split())


def call_from(dto: TdCallDTO) -> UnitCall:
    return UnitCall(
        letters=(dto.section_letters or "").strip(),
        table=dto.table_number,
        round=max(dto.round_number, 1),
        hour=dto.hour,
        minute=dto.minute,
        waiting=dto.status == TdCallDTO.TdCallStatus_Launched,
    )


def resolved_dto(guid: str, call: UnitCall) -> TdCallDTO:
    return TdCallDTO(
        session_guid=guid,
        section_letters=call.letters,
        table_number=call.table,
        round_number=call.round,
        hour=call.hour,
        minute=call.minute,
        status=TdCallDTO.TdCallStatus_Resolved,
    )


def _outcome(dto: ResultDTO) -> Outcome:
    if dto.is_deleted:
        return Outcome(status="deleted")
    if dto.level == ResultDTO.ContractLevel_NoPLay:
        return Outcome(status="not_played")
    if dto.level in _AVERAGES:
        ns, ew = _AVERAGES[dto.level][:: -1 if dto.scoring_direction == ResultDTO.ScoringDirection_EW else 1]
        return Outcome(ns_award=Artificial(grade=ns), ew_award=Artificial(grade=ew))
    if dto.level == ResultDTO.ContractLevel_Pass:
        return Outcome(contract=PASSED_OUT)
    has_lead = dto.lead_card_rank in _RANKS and 1 <= dto.lead_card_suit <= 4
    return Outcome(
        contract=str(Contract(dto.level, _STRAINS.get(dto.denomination, "?"), min(dto.stake, 3))),
        declarer=_SEATS.get(dto.declarer_direction),
        tricks=dto.total_tricks,
        lead=_STRAINS[dto.lead_card_suit] + _RANKS[dto.lead_card_rank] if has_lead else None,
    )


def _number(numbered: Mapping[int, object], value: object) -> int:
    return next(number for number, each in numbered.items() if each == value)
