"""The solver's process: a deal on each line in, its analysis on a line out. A crash here harms no event."""

import json
import os
import sys

from endplay import dds, types

from topboard.bridge.board import SEATS, dealer
from topboard.model.deal import STRAINS, Analysis, Deal, ParContract
from topboard.model.shapes import from_plain, to_plain

_STRAINS = {types.Denom.find(strain): strain for strain in STRAINS}
_SEATS = {types.Player.find(seat): seat for seat in SEATS}


def analyse(deal: Deal) -> Analysis:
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
    )


def main() -> None:
    if sys.platform != "win32":
        os.nice(10)  # results come first
    for line in sys.stdin:
        print(json.dumps(to_plain(analyse(from_plain(Deal, json.loads(line))))), flush=True)


if __name__ == "__main__":
    main()
