"""What every command that reads a file shares: the line on published totals, and the character set."""

import asyncio
import json
import os

import httpx
import pytest

from tests.conftest import KEY
from tests.support.processes import topboard, topboard_json
from tests.support.small_files import small_pbn, small_usebio
from topboard.club.addresses import FIRST_CLUB

DIFFERS = (
    "published totals differ from Topboard's for 1 of 4 entrants, most for number 1: 75% in the file and 100% here."
)


@pytest.fixture
def saved(tmp_path):
    def save(text, encoding="utf-8"):
        (path := tmp_path / "night").write_bytes(text.encode(encoding))
        return path

    return save


@pytest.mark.parametrize("command", ["score", "convert", "series", "draw"])
def test_totals_that_differ_get_one_line(saved, tmp_path, command):
    done = topboard(command, saved(small_pbn("75.00")), *[tmp_path / "out.json"] * (command == "convert"))
    assert (done.returncode, done.stderr.count(DIFFERS), DIFFERS in done.stdout) == (0, 1, False)


def test_a_boards_value_alone_gets_no_line(saved):
    done = topboard("score", saved(small_pbn(points="1")), "--check")
    assert (done.stderr, "1 of 6 published numbers differ" in done.stdout) == ("", True)


def test_rules_of_the_users_own_are_named_in_the_line(saved):
    done = topboard("score", saved(small_usebio("75.00")), "--set", "neuberg=false")
    assert done.stderr.startswith("By the rules that you chose, the totals differ from the file's for 1 of 4 entrants.")


@pytest.mark.parametrize("write", [small_pbn, small_usebio])
def test_a_results_files_character_set_can_be_named(saved, write):
    path = saved(write(name="Jiří Čáp"), "cp1250")
    assert topboard_json("score", path, "--encoding", "cp1250")["standings"][0]["names"][0] == "Jiří Čáp"
    assert "this is not text in utf-8" in topboard("score", path, "--encoding", "utf-8").stderr


def test_a_list_with_unknown_headings_names_the_option_that_reads_it(saved):
    path = saved("Číslo;Příjmení;Jméno\n11;Čáp;Jiří\n", "cp1250")
    assert "say which column is which, with --columns" in topboard("members", path).stderr
    read = topboard_json("members", path, "--encoding", "cp1250", "--columns", "member,last-name,first-name")
    assert read["members"] == [{"member": "11", "name": "Jiří Čáp", "club": ""}]


async def test_the_options_reach_a_server(saved, server):
    async def run(*arguments):
        options = ("--encoding", "cp1250", "--server", server.url)
        return await asyncio.to_thread(topboard, *arguments, *options, env=os.environ | {"TOPBOARD_DIRECTOR_KEY": KEY})

    opened = await run("open", saved(small_pbn("75.00", name="Jiří Čáp"), "cp1250"), "--json")
    assert (json.loads(opened.stdout)["standings"][0]["names"][0], opened.stderr.count(DIFFERS)) == ("Jiří Čáp", 1)
    path = saved("Číslo;Hráč\n9;Łucja Węgorz\n", "cp1250")
    assert "Łucja Węgorz" in (await run("entries", path, "--columns", "number,name")).stdout
    assert "Łucja Węgorz" in (await run("members", path, "--register", "--columns", "member,name")).stdout


async def test_an_old_file_whose_totals_differ_is_added_with_a_note(server):
    async with httpx.AsyncClient(headers={"Authorization": f"Bearer {KEY}"}, trust_env=False) as http:
        reply = await http.post(f"{server.url}/api/v1/clubs/{FIRST_CLUB}/old-files", content=small_pbn("75.00"))
    assert f"The file's {DIFFERS}" in reply.json()["notes"]
