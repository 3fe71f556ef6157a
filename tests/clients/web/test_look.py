import json
import re
from importlib.resources import files

import pytest

WEB = files("topboard_clients") / "web"
SURFACES = ("paper", "card", "stripe")
TEXT = [
    *(
        (ink, surface)
        for ink in ("ink", "muted", "accent", "good", "warn", "bad", "red-suit")
        for surface in (*SURFACES, "good-wash")
    ),
    *((f"on-{fill}", fill) for fill in ("felt", "accent", "gold")),
    *((ink, f"{tone}-wash") for tone in ("warn", "bad") for ink in (tone, "ink")),
]
OUTLINES = [("gold", "felt"), *((line, surface) for line in ("edge", "focus") for surface in SURFACES)]


def colours(theme):
    light, dark = (WEB / "ui" / "base.css").read_text("utf-8").split('[data-theme="dark"]', 1)
    return dict(re.findall(r"--([\w-]+): #(\w+);", light + dark if theme == "dark" else light))


def contrast(*pair):
    """WCAG 2's ratio of relative luminances."""

    def luminance(digits):
        channels = [
            part / 255 for part in bytes.fromhex(digits if len(digits) == 6 else "".join(2 * d for d in digits))
        ]
        linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels]
        return 0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2]

    darker, lighter = sorted(map(luminance, pair))
    return (lighter + 0.05) / (darker + 0.05)


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_colours_meet_wcag_aa(theme):
    assert contrast("000", "fff") == pytest.approx(21)
    colour = colours(theme)
    assert [pair for pair in TEXT if contrast(*map(colour.get, pair)) < 4.5] == []
    assert [pair for pair in OUTLINES if contrast(*map(colour.get, pair)) < 3] == []


def strings(language):
    return json.loads((WEB / "strings" / f"{language}.json").read_bytes())


def test_both_languages_have_the_same_strings_and_blanks():
    english, norwegian = (
        {k: set(re.findall(r"\{\w+\}", v)) for k, v in strings(name).items()} for name in ("en", "nb")
    )
    assert len(english) > 100
    assert english == {key: blanks for key, blanks in norwegian.items() if not key.startswith("gist.")}


def test_every_refusal_of_a_command_has_norwegian_words():
    sources = "".join(path.read_text("utf-8") for path in files("topboard").rglob("*.py"))
    codes = set(re.findall(r'RefusalError\(\s*"(\w+)"', sources))
    assert len(codes) > 50
    assert codes - {key.rpartition(".")[2] for key in strings("nb") if re.search(r"(gist|refusal)\.", key)} == set()


def test_every_string_that_a_page_names_exists():
    named = {key for path in WEB.rglob("*.js") for key in re.findall(r'\bt\("([\w.]+)"', path.read_text("utf-8"))}
    assert named
    assert named - strings("en").keys() == set()
