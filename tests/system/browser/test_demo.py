from playwright.async_api import expect

from tests.support.processes import started


async def test_the_demo_shows_a_ranking_that_moves(browser):
    with started("demo", "--entrants", 8, until="Table:") as demo:
        links = dict(line.strip().split(": ") for line in demo.lines if ": http" in line)
        pages = {name: await browser.open(links[name]) for name in ("Projector", "Table", "Director")}
        ranking = pages["Projector"].locator("main")
        await expect(ranking).to_contain_text("Ranking", timeout=60_000)
        await expect(ranking).not_to_have_text(await ranking.text_content(), timeout=40_000)
        await expect(pages["Table"].locator("body")).to_contain_text("Table 1")
        await expect(pages["Director"].locator("body")).to_contain_text("Topboard demo")
        for page in pages.values():
            await page.close()
