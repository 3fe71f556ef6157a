"""Every contract's score, against another implementation of Law 77."""

from itertools import product

import pytest

from topboard.bridge.board import vulnerability
from topboard.bridge.contract import north_south_score, parse_contract


def test_every_contract_scores_as_in_endplay():
    endplay = pytest.importorskip("endplay.types")
    contracts = product("1234567", ["C", "D", "H", "S", "NT"], ["", "x", "xx"], "NESW", range(14), range(1, 5))
    for level, strain, doubled, declarer, tricks, board in contracts:
        theirs = endplay.Contract(f"{level}{strain}{declarer}{doubled}")
        theirs.result = tricks - 6 - int(level)
        ours = north_south_score(parse_contract(level + strain + doubled), declarer, tricks, vulnerability(board))
        assert ours == theirs.score(endplay.Vul.from_board(board)) * (1 if declarer in "NS" else -1), (theirs, board)
