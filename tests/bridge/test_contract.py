import pytest

from topboard.bridge.board import dealer, vulnerability
from topboard.bridge.contract import north_south_score, parse_card, parse_contract
from topboard.errors import InputError


@pytest.mark.parametrize(
    ("contract", "declarer", "tricks", "vulnerable", "score"),
    [
        ("2H", "N", 10, "None", 170),
        ("2HX", "S", 8, "EW", 470),
        ("1NTXX", "N", 8, "All", 1160),
        ("4SX", "N", 6, "None", -800),
        ("3N", "E", 9, "EW", -600),
        ("6♠", "W", 12, "NS", -980),
        ("7NTXX", "N", 13, "NS", 2980),
        ("7NTXX", "E", 0, "All", 7600),
    ],
)
def test_law_77(contract, declarer, tricks, vulnerable, score):
    assert north_south_score(parse_contract(contract), declarer, tricks, vulnerable) == score


def test_law_2():
    marked = "None NS EW All NS EW All None EW All None NS All None NS EW".split()
    assert [vulnerability(board) for board in range(1, 33)] == marked * 2
    assert "".join(dealer(board) for board in range(1, 7)) == "NESWNE"


@pytest.mark.parametrize("text", ["8S", "0NT", "4Z", "4SXXX", ""])
def test_an_impossible_contract_is_named(text):
    with pytest.raises(InputError, match="is not a contract"):
        parse_contract(text)


def test_cards_in_either_order():
    assert [parse_card(text) for text in ("2D", "CA", "D10", "♥k")] == ["D2", "CA", "DT", "HK"]
