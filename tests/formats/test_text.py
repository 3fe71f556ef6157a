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


POLISH = '%Content-type: text/x-pbn; charset={}\n[North "Łucja Węgorz"]\n[South "Jiří Šimek"]\n'
NORDIC = '%Content-type: text/x-pbn; charset={}\n[North "Åse Sæther"]\n[South "Siân O’Neil"]\n'


@pytest.mark.parametrize(
    ("text", "saved_as"),
    [
        (POLISH.format("windows-1250"), "cp1250"),
        (POLISH.format('"ISO-8859-2"'), "iso8859-2"),
        (POLISH.format("windows-1250"), "utf-8"),
        (POLISH.format("windows-1250"), "utf-16"),
        (NORDIC.format("ISO-8859-1"), "cp1252"),
        (NORDIC.format("ISO-8859-1"), "utf-8"),
        (NORDIC.format("windows-1252"), "utf-8"),
        (NORDIC.format("UTF-8"), "cp1252"),
        (NORDIC.format("ANSI"), "cp1252"),
    ],
)
def test_a_declared_character_set_counts_unless_the_file_was_saved_in_another(text, saved_as):
    assert decode_text(text.encode(saved_as)) == text


@pytest.mark.parametrize(
    ("saved_as", "named"), [("cp1250", "Windows-1250"), ("mac_latin2", "maclatin2"), ("utf-8-sig", "UTF8")]
)
def test_the_users_character_set_goes_before_the_files(saved_as, named):
    text = POLISH.format("ISO-8859-1")
    assert decode_text(text.encode(saved_as), named) == text


@pytest.mark.parametrize("name", ["polish", "hex", "punycode", "a\0b"])
def test_an_unknown_character_set_is_refused(name):
    with pytest.raises(InputError, match="is not a known character set"):
        decode_text(b"Ann", name)


def test_bytes_that_do_not_fit_the_named_character_set_are_refused_with_their_line():
    with pytest.raises(InputError, match="line 2: this is not text in utf-8"):
        decode_text("Ann\r\nÅse".encode("cp1252"), "utf-8")


@pytest.mark.parametrize("cell", ["−1", "济匆淮疽"])
def test_sound_utf_8_is_not_read_as_windows_1252(cell):
    text = (
        f"Pair,Direction,Name 1,Name 2,Other\n1,NS,Åse Lie,Bo Ek,2.5\n1,EW,Cy Dal,Di Moe,{cell}\n"
        + "2,NS,Eli,Fay,0\n" * 9
    )
    assert decode_text(text.encode()) == text
