"""The solver's process: a deal on each line in, its analysis on a line out."""

from endplay import dds, types

from topboard.bridge.board import SEATS, Seat, dealer, left_of
from topboard.model.deal import STRAINS, Analysis, Deal, ParContract
from topboard.model.shapes import from_plain, to_plain
from topboard_server.analysis.process import answer_lines

_STRAINS = {types.Denom.find(strain): strain for strain in STRAINS}
_SEATS = {types.Player.find(seat): seat for seat in SEATS}


def analyse(deal: Deal, *, leads: bool = True) -> Analysis:
    """The leads take four times as long as the rest."""
    table = dds.calc_dd_table(types.Deal(deal.pbn))
    par = dds.par(table, types.Vul.from_board(deal.board), types.Player.find(dealer(deal.board)))
    contracts = (
        ParContract(
            contract=f"{each.level}{_STRAINS[each.denom]}{'X' if each.result < 0 else ''}",
            declarer=_SEATS[each.declarer],
            tricks=6 + each.level + each.result,
        )
        for each in (par if par.score else ())
    )
    return Analysis(
        tricks={seat: {name: table[strain, who] for strain, name in _STRAINS.items()} for who, seat in _SEATS.items()},
        par=par.score,
        par_contracts=tuple(contracts),
        leads={seat: {name: _after_each_lead(deal, seat, name) for name in STRAINS} for seat in SEATS if leads},
    )


def _after_each_lead(deal: Deal, declarer: Seat, strain: str) -> str:
    leader = left_of(declarer)
    position = types.Deal(deal.pbn, first=types.Player.find(leader), trump=types.Denom.find(strain))
    defence = {_STRAINS[card.suit] + card.rank.abbr: tricks for card, tricks in dds.solve_board(position)}
    return "".join(f"{13 - defence[card]:x}" for card in deal.cards(leader))


if __name__ == "__main__":
    answer_lines(lambda asked: to_plain(analyse(from_plain(Deal, asked["deal"]), leads=asked["leads"])))
