"""Files that need a word from the director: a character set, or which column is which."""

from tests.conftest import KEY
from tests.support.access import database
from tests.support.bws import evening, player, result, seating
from tests.support.setting_up import fill, go_to, new_event, press, sees, upload
from tests.support.small_files import small_pbn

POLISH = "Polish, Czech, Hungarian (Windows)"


async def test_a_bridgemate_file_opens_with_its_names_in_the_chosen_character_set(server, browser):
    tables = [seating(1, 1, 1, 3, 1), seating(2, 1, 2, 4, 1)]
    results = [result(tables[0], "4 S/N/="), result(tables[1], "2 S/N/+2")]
    data = database(evening(tables, results, PlayerNumbers=[player(1, "N", "7", "Jiří Čáp")]), 3, "cp1250")
    page = await browser.open(f"{server.url}/director#key={KEY}")
    await upload(page, "Choose a results file", "night.bws", data)
    await sees(page, "Entrants: 4. Results: 2.", "Jiøí Èáp", "The file does not say how it is scored.")
    await page.get_by_text("How the file is scored").click()
    await fill(page, {"Character set": POLISH})
    await sees(page, "Jiří Čáp", "100.00%")
    await page.locator("#setup-open-method").select_option("cross_imps")
    await sees(page, "6.00")  # 420 against 170
    await press(page, "Open as an event")
    await go_to(page, "Ranking")
    await sees(page, "Jiří Čáp", "6.00")


async def test_totals_that_differ_and_a_file_of_another_kind_are_said_in_norwegian(server, browser):
    browser.tolerate("400 (Bad Request)")
    page = await browser.open(f"{server.url}/director#key={KEY}", locale="nb-NO")
    await upload(page, "Velg en resultatfil", "night.pbn", "%PDF-1.7")
    await sees(page, "night.pbn: dette er et PDF-dokument, ikke en resultatfil", "la regnskapsprogrammet lagre")
    await upload(page, "Velg en resultatfil", "night.pbn", small_pbn("75.00"))
    await sees(page, "Filens publiserte totaler avviker fra Topboards for 1 av 4 deltakere")


async def test_the_director_says_which_column_of_an_entry_list_is_which(server, browser):
    browser.tolerate("400 (Bad Request)")
    page = await new_event(browser, server.url, KEY, form="Teams", width=390)
    await page.get_by_label("Type or paste names").fill("4,1,Owls\n5,2,Larks")
    await press(page, "Preview the names")
    await sees(page, "it is unclear what 1 stands for")
    await fill(page, {"Column 1": "Entry's number", "Column 3": "Team's name"})
    await press(page, "Read the list")
    await sees(page, "4Owls", "5Larks")
    await press(page, "Wrong columns or letters?")
    await fill(page, {"Column 1": "Not used", "Column 2": "Entry's number"})
    await press(page, "Read the list")
    await sees(page, "1Owls", "2Larks")


async def test_a_member_list_in_another_language_and_character_set_is_imported(server, browser):
    browser.tolerate("400 (Bad Request)")
    page = await browser.open(f"{server.url}/director#key={KEY}")
    await go_to(page, "People")
    await upload(page, "Choose a spreadsheet", "list.csv", "Číslo;Příjmení;Jméno\n11;Čáp;Jiří\n".encode("cp1250"))
    await fill(page, {"Character set": POLISH})
    await sees(page, "Příjmení")
    await fill(page, {"Column 1": "Member number", "Column 2": "Last name", "Column 3": "First name"})
    await press(page, "Read the list")
    await sees(page, "New: 1", "Jiří Čáp")
    await press(page, "Import")
    await sees(page, "The list has been imported.", "Jiří Čáp")
