import random

import pytest

from topboard.errors import InputError
from topboard.formats.text import decode_text

NAMES = ["Bjørn Åsen", "Øystein Sæther", "Päivi Määttä", "Siân O’Neil", "Þór Guðnason", "José Núñez", "Ann Ace"]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
def test_a_list_of_accented_names_is_read_as_it_was_written(encoding):
    rng = random.Random(1)
    for lines in [1, 2, 4, 10, 30] * 20:
        separator = rng.choice(";,\t")
        text = "".join(separator.join([str(n + 1), *rng.choices(NAMES, k=2)]) + "\r\n" for n in range(lines))
        assert decode_text(text.encode(encoding)) == text


def test_bytes_that_are_in_none_of_the_encodings_are_refused():
    with pytest.raises(InputError, match="not text in UTF-8, UTF-16 or Windows-1252"):
        decode_text(b"Ann\x81Ace")
