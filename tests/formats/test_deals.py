import asyncio
import re

import httpx
import pytest

from tests.support.live import monrad
from tests.support.room import Room, at_table
from tests.support.solver import needs_solver
from topboard.errors import InputError
from topboard.formats.deals import read_deals
from topboard.model.deal import STRAINS, Analysis, Deal
from topboard.tournament.deals.commands import RecordAnalysis, RemoveDeals, SetDeals
from topboard_server.analysis import analyst

HANDS = {"N": "AKQJT98765432...", "E": ".AKQJT98765432..", "S": "..AKQJT98765432.", "W": "...AKQJT98765432"}
SUIT_EACH = " ".join(HANDS.values())
TURNED = dict(zip("ESWN", HANDS.values(), strict=True))


def pbn(*deals):
    return "".join(f'[Board "{board}"]\n[Deal "{deal}"]\n\n' for board, deal in deals).encode()


@pytest.mark.parametrize(
    "deal",
    [
        f"N:{SUIT_EACH}",
        f"n: {SUIT_EACH.lower().replace('t', '10')}",
        "S:..AKQJT98765432. -.-.-.23456789TJQKA AKQJT98765432... -",
    ],
)
def test_a_deal_is_read_however_it_is_spelled(deal):
    assert read_deals(pbn((7, deal)), "x.pbn").deals == [Deal(board=7, hands=HANDS)]


@pytest.mark.parametrize(
    ("deal", "cause"),
    [
        (f"N:{SUIT_EACH.replace('... ', '.K.. ', 1)}", "♥K is dealt twice, to North and East"),
        (f"N:{SUIT_EACH.replace('T', '', 1)}", "North has 12 cards; nobody has ♠10"),
        (f"N:{SUIT_EACH.replace('Q', 'D', 1)}", "North has 'D', which is no card"),
        (f"N:{SUIT_EACH.replace('...', '..', 1)}", "North has 3 suits"),
        (f"N:{HANDS['N']} - - -", "only 1 of the four hands"),
        (SUIT_EACH, "a deal starts with the seat"),
    ],
)
def test_a_faulty_deal_is_named_with_its_line_and_card(deal, cause):
    with pytest.raises(InputError, match=re.escape(f"x.pbn: line 5: board 2: {cause}")):
        read_deals(pbn((1, f"N:{SUIT_EACH}"), (2, deal)), "x.pbn")


def test_one_board_with_two_deals_is_ambiguous():
    with pytest.raises(InputError, match="line 5: board 1 has other cards here than on line 2"):
        read_deals(pbn((1, f"N:{SUIT_EACH}"), (1, f"E:{SUIT_EACH}")), "x.pbn")


@needs_solver
def test_real_deal_files_are_read_as_endplay_reads_them(corpus):
    from endplay.types import Deal as Reference

    for path in (corpus / "deals").glob("*.pbn"):
        written = re.findall(r'\[Deal "(.+)"', path.read_text("latin-1"))
        found = read_deals(path.read_bytes(), path.name)
        assert [deal.pbn for deal in found.deals] == [Reference(each).to_pbn() for each in written]
        assert found.notes == []


def test_an_analysis_belongs_to_its_hands():
    room = Room()
    analysis = Analysis(tricks={seat: dict.fromkeys(STRAINS, 0) for seat in "NESW"}, par=0)
    assert room.send(SetDeals(deals=(Deal(board=1, hands=HANDS),)), at_table("1")).code == "forbidden"
    room.do(SetDeals(deals=(Deal(board=1, hands=HANDS), Deal(board=1, session=2, hands=TURNED))))
    room.do(RecordAnalysis(board=1, hands=HANDS, analysis=analysis))
    room.do(SetDeals(deals=(Deal(board=1, hands=HANDS),)))
    assert room.rebuilt().deals.get(1, 1).analysis == analysis
    room.do(SetDeals(deals=(Deal(board=1, hands=TURNED),)))
    assert room.state.deals.get(1, 1).analysis is None
    assert room.send(RecordAnalysis(board=1, hands=HANDS, analysis=analysis)).code == "deal_changed"
    room.do(RemoveDeals(session=1))
    assert list(room.state.deals.boards) == [(2, 1)]


def client(server, director, key):
    base = f"{server.url}/api/v1/tournaments/{director.tournament}/"
    return httpx.AsyncClient(base_url=base, headers={"Authorization": f"Bearer {key}"}, trust_env=False, timeout=60)


@needs_solver
async def test_uploaded_deals_are_analysed_and_kept_from_all_but_the_director(server):
    async with monrad(server.url, server.key) as director, client(server, director, server.key) as http:
        file = pbn((1, f"N:{SUIT_EACH}"), (2, f"E:{SUIT_EACH}"))
        assert (await http.post("deals/preview", content=file)).json()["missing"] == [3, 4]
        assert (await http.get("deals")).json() == {"deals": []}
        assert (await http.post("deals", content=file)).json()["status"] == "accepted"
        while (progress := (await http.get("analysis")).json())["running"]:
            await asyncio.sleep(0.1)
        assert (progress["done"], progress["total"]) == (2, 2)
        first, second = (deal["analysis"] for deal in (await http.get("deals")).json()["deals"])
        # Whoever holds all the spades makes the highest grand slam that anyone can; nobody is vulnerable for it.
        assert (first["par"], first["tricks"]["S"]) == (1510, {"NT": 0, "S": 13, "H": 0, "D": 13, "C": 0})
        assert (second["par"], second["par_contracts"][0]) == (-1510, {"contract": "7S", "declarer": "E", "tricks": 13})
        codes = await director.ask("codes")
        for key in (codes["projector"], codes["tables"]["1"]):
            async with client(server, director, key) as other:
                assert (await other.get("deals")).status_code == 403
                assert (await other.post("deals", content=file)).status_code == 403


async def test_without_the_extra_deals_are_stored_and_the_director_is_told(server, monkeypatch):
    monkeypatch.setattr(analyst, "find_spec", lambda name: None)
    async with monrad(server.url, server.key) as director, client(server, director, server.key) as http:
        answer = (await http.post("deals", content=pbn((1, f"N:{SUIT_EACH}")))).json()
        assert (answer["analysis"]["available"], answer["analysis"]["total"]) == (False, 1)
        assert "optional extra, which is not installed" in (await http.post("analysis")).json()["reason"]


@needs_solver
async def test_a_solver_that_is_cancelled_as_it_stops_leaves_no_process(monkeypatch):
    started, start = [], asyncio.create_subprocess_exec

    async def noted(*args, **options):
        started.append(await start(*args, **options))
        return started[0]

    async def work():
        async with analyst.solver():
            asyncio.current_task().cancel()

    monkeypatch.setattr(asyncio, "create_subprocess_exec", noted)
    with pytest.raises(asyncio.CancelledError):
        await asyncio.create_task(work())
    assert started[0].returncode is not None
