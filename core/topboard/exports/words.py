"""The words of an export. They are the browser pages' own, so a language is added in one place."""

import json
from collections.abc import Mapping
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from typing import Literal

Language = Literal["en", "nb"]
Words = Mapping[str, str]


@cache
def words_in(language: Language) -> Words:
    pages = find_spec("topboard_clients")  # found and not imported, since the core depends on none of its code
    assert pages is not None
    words: Words = json.loads((Path(str(pages.origin)).parent / "web" / "strings" / f"{language}.json").read_bytes())
    return words
