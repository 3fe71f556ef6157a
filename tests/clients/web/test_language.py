import json
import re
from importlib.resources import files

import pytest

from tests.support.messages import messages
from topboard.errors import InputError
from topboard.tournament.registry import command_from


async def test_a_count_chooses_its_plural_form(script):
    body = """return ["en", "nb"].map((language) => {
          setLanguage(language);
          return [0, 1, 2].map((count) => t("player.boards", { count, boards: 7 }));
        });"""
    english, norwegian = await script("/lib/language.js", "setLanguage, t", body)
    assert (english, norwegian) == (["Boards 7", "Board 7", "Boards 7"], ["Spill 7"] * 3)


async def test_every_sentence_of_the_server_has_norwegian_words(script):
    catalogue = json.loads((files("topboard_clients") / "web/strings/messages.nb.json").read_bytes())
    assert [text for text in messages() if text not in catalogue] == []
    assert [text for text, words in catalogue.items() if text.count(". ") != words.count(". ")] == []
    cases = {
        "Board 3: 4S needs its declarer and the number of tricks taken.": (
            "Spill 3: 4S trenger spillefører og antall stikk."
        ),
        "list.csv, line 4: pair 2 has only one player.": "list.csv, linje 4: par 2 har bare én spiller.",
        "a.pbn: line 9: 425 is not a score": "a.pbn: linje 9: 425 er ingen score",
        "A Howell of 5 tables cannot have 11 rounds: the nearest is 9.": (
            "Howell med 5 bord kan ikke ha 11 runder: det nærmeste er 9."
        ),
        "For this field: Howell, 9 rounds of 3; Mitchell, 5 rounds of 5.": (
            "For dette feltet: Howell, 9 runder à 3; Mitchell, 5 runder à 5."
        ),
        "Round 4 has no draw without a rematch. These meet again: 1-2.": (
            "Runde 4 kan ikke settes opp uten omkamp. Disse møtes igjen: 1-2."
        ),
        "a.pbn: it does not say how long a match is, and its VPs fit no one scale: give the length": (
            "a.pbn: den sier ikke hvor lang en kamp er, og vinnerpoengene passer ikke én bestemt skala: "
            "oppgi antall spill i en kamp"
        ),
        "Something new went wrong.": None,
    }
    whole = [text.replace("{}", "7") for text in messages() if text[0].isupper() and text.endswith(".")]
    body = f"""(await import("/lib/language.js")).setLanguage("nb");
        return [{json.dumps(list(cases))}.map(translated), {json.dumps(whole)}.filter((text) => !translated(text))];"""
    assert await script("/director/messages.js", "translated", body) == [list(cases.values()), []]


def test_nothing_that_a_page_says_names_a_flag_of_the_command_line():
    strings = [json.loads(each.read_bytes()) for each in (files("topboard_clients") / "web/strings").glob("*.json")]
    texts = [*messages(), *(text for each in strings for text in each.values())]
    assert len(strings) > 2
    assert [text for text in texts if re.search(r"--[a-z]", text)] == []


async def test_a_value_beyond_its_limit_is_refused_in_plain_words(script):
    with pytest.raises(InputError) as error:
        command_from(
            {"type": "submit_result", "id": "c", "round": 1, "table": "1", "board": 1, "outcome": {"score": 9990}}
        )
    refusal = json.dumps({"code": "malformed", "reason": str(error.value), "details": error.value.details})
    body = f'return ["en", "nb"].map((each) => (setLanguage(each), refusalText({refusal})));'
    words = await script("/lib/language.js", "setLanguage, refusalText", body)
    assert words == ["The score can be at most 7600.", "Scoren kan være høyst 7600."]
