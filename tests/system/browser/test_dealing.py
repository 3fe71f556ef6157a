import io
import random
import re
import zipfile
from dataclasses import replace
from hashlib import sha256

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.club import club_api, evening
from tests.support.hall import enter
from tests.support.live import monrad
from tests.support.setting_up import fill, go_to, press, rows_of, sees, upload
from topboard import Outcome
from topboard.commands import ChangeReveal, SetDeals
from topboard.formats.deals import read_deals, write_deals
from topboard.model.deal import STRAINS, Analysis, Deal, ParContract
from topboard.model.shuffle import shuffled
from topboard.store.replica import Replica
from topboard_server.analysis import analyst

DEALS = shuffled(range(1, 37), random.Random(1).getrandbits)
SUIT = "AKQJT98765432"
SUIT_EACH = Deal(
    board=1,
    hands={"N": f"{SUIT}...", "E": f".{SUIT}..", "S": f"..{SUIT}.", "W": f"...{SUIT}"},
    analysis=Analysis(
        tricks={
            seat: {strain: 13 * (strain in runs) for strain in STRAINS}
            for seat, runs in zip("NESW", ("SD", "HC") * 2, strict=True)
        },
        par=1510,
        par_contracts=tuple(ParContract(contract="7S", declarer=seat, tricks=13) for seat in "NS"),
    ),
)
STICKING_OUT = """cells => cells.flatMap((cell) => [...cell.querySelectorAll(".held > span")].filter(
    (rank) => rank.getBoundingClientRect().right > rank.closest(".holding").getBoundingClientRect().right + 1
)).length"""


async def test_dealing_before_there_is_any_seating(server, browser, monkeypatch):
    monkeypatch.setattr(analyst, "find_spec", lambda name: None)
    create, *rest = evening(*[(f"North {n}x", f"South {n}x") for n in range(4)], name="Winter pairs")
    async with club_api(server.url, KEY) as club:
        await club.play([create, SetDeals(deals=(DEALS[0],)), *rest])
        tournament = await club.play([replace(create, id="new", name="Tonight")])
    page = await browser.open(f"{server.url}/director#t={tournament}&key={KEY}")
    await go_to(page, "Seating", "Deals")
    await fill(page, {"Boards to deal": 24})
    await press(page, "Deal boards 1–24")
    await sees(page, "24 deals are stored.")
    dealt = (await Replica(server.store, tournament).catch_up()).deals
    await sees(page, dealt.fingerprints[0].digest)

    await fill(page, {"The dealing machine's format": "DLM"})
    await page.reload()
    async with page.expect_download() as saving:
        await press(page, "Download the machine's file")
    saved = await saving.value
    assert saved.suggested_filename == "deals-2026-01-06.dlm"
    assert read_deals((await saved.path()).read_bytes(), "x").deals == dealt.in_order()

    await press(page, "Deal again")
    await sees(page, "Replace the deals of boards 1–24?")
    await press(page.get_by_role("dialog"), "Deal again")
    await sees(page, "Boards 1–24 have been changed or removed since.")
    await upload(page, "Choose a deal file", "old.pbn", write_deals([replace(DEALS[0], board=5)], "pbn"))
    await sees(page, "Board 5 has been played at this club before, as board 1 in Winter pairs, 6 Jan 2026.")


async def test_the_hand_record_and_the_curtain_cards(server, browser):
    async with monrad(server.url, KEY) as director:
        await director.do(SetDeals(deals=(SUIT_EACH, *DEALS[1:]), salt="secret"))
        address = f"{server.url}/print#t={director.tournament}&key={KEY}&sheet="
        paper = await browser.open(address + "hands")
        first = paper.get_by_role("article", name="Board 1", exact=True)
        await expect(first).to_contain_text("Par +15107♠\ufe0e N–S =")
        await expect(first.get_by_role("group", name="High-card points")).to_have_text("10" * 4)
        assert await rows_of(first) == [[*"–7–7–"]] * 2 + [[*"7–7––"]] * 2
        for sheet, sides in (("Hand record", 2), ("Curtain cards", 9)):
            await fill(paper, {"Sheet": sheet})
            await expect(paper.locator("main > section")).to_have_count(sides)
            for size in ("A4", "Letter"):
                assert len(re.findall(rb"/Type\s*/Page\b", await paper.pdf(format=size))) == sides
            assert await paper.get_by_role("article").evaluate_all(STICKING_OUT) == 0

        await director.do(ChangeReveal(reveal={"playing_director": "1"}))
        sitting = next(
            each for each in (await director.page("seating/1"))["sittings"] if "1" in each["ns"] + each["ew"]
        )
        await enter(director, 1, sitting["table"], 2, Outcome(score=420))
        await fill(paper, {"Sheet": "Hand record"})
        await sees(paper, "35 boards are left out")
        await expect(paper.get_by_role("article")).to_have_attribute("aria-label", "Board 2")


async def test_a_player_checks_the_fingerprint_on_the_phone_and_on_the_static_site(server, browser, tmp_path):
    create, *rest = evening(*[(f"North {n}x", f"South {n}x") for n in range(4)])
    async with club_api(server.url, KEY) as club:
        tournament = await club.play([create, SetDeals(deals=(DEALS[0],), salt="secret"), *rest[:2]])
        page = await browser.open(f"{server.url}/player#t={tournament}&view=boards", 390, 844)
        await sees(page, "Its text comes when all of these boards are open.")
        promised = await page.locator("p > code").first.text_content()
        await club.send(tournament, *rest[2:])
        zipfile.ZipFile(io.BytesIO((await club.http.get(club.path("site.zip"))).content)).extractall(tmp_path)
    (static,) = tmp_path.rglob(f"*{tournament}*.html")
    for shown in (page, await browser.open(static.as_uri())):
        await sees(shown, promised)
        async with shown.expect_download() as saving:
            await shown.get_by_role("link", name="Download its text").click()
        assert sha256((await (await saving.value).path()).read_bytes()).hexdigest() == promised
