from itertools import product

from topboard.bridge.board import SEATS, dealer, vulnerability
from topboard.bridge.contract import north_south_score, parse_contract

CONTRACTS = ["".join(parts) for parts in product("1234567", ("C", "D", "H", "S", "NT"), ("", "X", "XX"))]


async def test_the_browser_scores_every_contract_as_the_server_does(server, browser):
    page = await browser.open(f"{server.url}/")
    cases = list(product(CONTRACTS, SEATS, range(14), (1, 2, 3, 4)))  # boards 1-4 have each vulnerability
    scores, boards, texts = await page.evaluate(
        """async (contracts) => {
          const bridge = await import("/lib/bridge.js");
          const upTo = (count) => [...Array(count).keys()];
          const scores = contracts.flatMap((contract) => bridge.SEATS.flatMap((declarer) => upTo(14).flatMap((tricks) =>
            [1, 2, 3, 4].map((board) => bridge.northSouthScore({ contract, declarer, tricks }, board)))));
          const outcomes = [{ contract: "4SX", declarer: "N", tricks: 9 }, { contract: "PASS" }, { status: "skipped" }];
          const boards = upTo(64).map((at) => [bridge.dealer(at + 1), bridge.vulnerability(at + 1)]);
          return [scores.join(), boards, outcomes.map(bridge.outcomeText)];
        }""",
        CONTRACTS,
    )
    assert [int(score) for score in scores.split(",")] == [
        north_south_score(parse_contract(contract), seat, tricks, vulnerability(board))
        for contract, seat, tricks, board in cases
    ]
    assert boards == [[dealer(board), vulnerability(board)] for board in range(1, 65)]
    assert texts == ["4♠X N −1", "Passed out", "Skipped"]


async def test_boards_are_in_order_where_a_place_is_explained(script):
    body = """const boards = [7, 8, 1, 2].map((board) => ({ board, session: 1, value: null, award: null }));
        return boardSentences({ method: "matchpoints", boards, total: {} }).filter(Boolean).pop();"""
    assert "1–2, 7–8" in await script("/player/why_play.js", "boardSentences", body)
