"""A director gives the club its history, and defines a ladder."""

from playwright.async_api import expect

from tests.conftest import KEY
from tests.support.club import club_api
from tests.support.old_files import as_usebio, pbn
from tests.support.setting_up import PATIENCE_MS, fill, press, sees


async def drop(page, *paths):
    devtools = await page.context.new_cdp_session(page)
    data = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for kind in ("dragEnter", "dragOver", "drop"):
        await devtools.send("Input.dispatchDragEvent", {"type": kind, "x": 200, "y": 200, "data": data})


async def test_a_folder_of_old_files_and_a_ladder_of_them(server, browser, tmp_path):
    folder = tmp_path / "old"
    (folder / "2020").mkdir(parents=True)
    files = {
        "1. januar.pbn": pbn("2020.01.06", name="<b>Monday</b>"),
        "2020/again.xml": as_usebio(pbn("2020.01.06")),
        "2020/second.pbn": pbn("2020.01.14", won=2, name="Tuesday"),
        "butler.pbn": pbn("2020.01.20", scoring="Butler", name="Butler"),
        "last year.pbn": pbn("2019.12.09", name="Yule"),
        "minutes.pdf": b"%PDF-1.4",
        "undated.pbn": pbn(""),
        ".DS_Store": b"",
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    browser.tolerate("400", "409", "ERR_FAILED")
    page = await browser.open(f"{server.url}/director#key={KEY}&tab=series")
    await sees(page, "Drop a folder")
    await page.route("**/old-files?name=butler.pbn", lambda route: route.abort(), times=1)
    await drop(page, folder)
    await sees(page, "3 of 7 files are done.", "2 added, 1 here already, 0 left out.")
    await press(page, "Go on")
    await sees(
        page, "4 added, 1 here already, 2 left out.", "It is not a PBN, USEBIO or Bridgemate file.", "It has no date."
    )
    await page.get_by_label("Choose a folder").set_input_files(folder)
    await sees(page, "0 added, 5 here already, 2 left out.")

    await fill(page, {"Name of the series": "Winter"})
    await press(page, "Create the series")
    await sees(page, "No event counts yet.")
    await page.get_by_text("Which events count").click()
    await fill(page, {"First day": "2020-01-01", "Last day": "2020-12-31"})
    await press(page, "Save")
    await sees(
        page, "2 events count so far.", "<b>Monday</b>", "This event does not count, since it has no percentages."
    )
    await press(page, "Take out: Tuesday, 14 Jan 2020")
    await page.get_by_role("button", name="Put back: Tuesday").wait_for()  # which moves what lies below it
    await page.get_by_text("Add another event").click()
    await press(page, "Add: Yule, 9 Dec 2019")
    await sees(page, "(1 added, 1 taken out).")

    async with club_api(server.url, KEY) as club:
        (series,) = (await club.get("series"))["series"]
        await expect(page.get_by_role("link", name="See the ladder")).to_have_attribute(
            "href", f"/#series={series['id']}"
        )
        await page.get_by_text("How they count").click()
        await fill(page, {"Best evenings that count": 5})
        theirs = {**series["rules"], "best": 3, "minimum": 2}
        await club.do("set_series", series=series["id"], version=series["version"], rules=theirs)
        await press(page, "Save")
        await expect(page.get_by_role("dialog").locator(".rule")).to_contain_text(
            ["best 3", "best 5"], timeout=PATIENCE_MS
        )
        assert (await club.get("series"))["series"][0]["rules"] == theirs
        await page.keyboard.press("Escape")
        await expect(page.get_by_label("Best evenings that count")).to_have_value("5")
        await press(page, "Save")
        await press(page, "Save my changes")
        ladder = await club.until(f"series/{series['id']}", lambda found: found["rules"]["best"] == 5)
        assert (ladder["rules"]["minimum"], [each["name"] for each in ladder["recent"]]) == (
            2,
            ["Yule", "<b>Monday</b>"],
        )

        await expect(page.get_by_role("button", name="Discard the changes")).to_be_hidden(timeout=PATIENCE_MS)
        browser.tolerate("404")  # a question about the series may be under way
        await press(page, "Remove the series")
        await press(page.get_by_role("dialog"), "Remove the series")
        await sees(page, "A series is a ladder")
