import gzip
import io
import tarfile

import pytest

from tests.support.workbooks import xlsx
from topboard.errors import InputError
from topboard.formats.results import read_results
from topboard.formats.signatures import name_of_format
from topboard.store.backup_file import write_backup

PBN = b'% PBN 2.1\n[Event "Heron, Club"]\n[Site "Hall, upstairs"]\n'


def tar():
    with io.BytesIO() as data:
        with tarfile.open(fileobj=data, mode="w") as archive:
            archive.addfile(tarfile.TarInfo("night.pbn"))
        return data.getvalue()


@pytest.mark.parametrize(
    ("data", "words"),
    [
        pytest.param(data, words, id=f"{words} {n}")
        for n, (data, words) in enumerate(
            [
                (b"\x12\x0a\x03AC3" + bytes(50), "ACBLscore.*bws"),
                (b"pn|Ann,Bob,Cy,Di|st||md|3SAKQ,,,|\n", "LIN file"),
                (b"vg|Final,Set 1,I,1,16,Owls,0,Larks,0|\r\nrs|4SN=,3NE-1|\r\n", "LIN file"),
                (b"0102" * 20 + b" " * 30, "dealing machine.*no results"),
                (b"\x06AKQ\x03T98\x04\x05765", "dealing machine"),
                (b"[DOCUMENT]\r\nStatus=Show\r\n", "dealing machine"),
                (b"% RBN 3.2\nT Final\n", "RBN"),
                (b"\xef\xbb\xbf<!DOCTYPE html>\n<title>Results</title><pre>\n" + PBN, "web page"),
                ("<?xml version='1.0'?>\n<html><body/></html>".encode("utf-16"), "web page"),
                (b"<?xml version='1.0'?>\n<!-- saved -->\n<Tournament/>", "XML of another kind"),
                (b'{\n  "name": "Club night"}', "JSON"),
                (b'[{"id": 1}]', "JSON"),
                (b"Club night\n\nPlace;Names\n1;Ann Lee - Bob Ray", "CSV"),
                (xlsx([["Place", "Names"]]), "spreadsheet"),
                (b"%PDF-1.7\n", "PDF"),
                (gzip.compress(PBN), "archive.*unpack"),
                (tar(), "archive"),
                (b"\x89PNG\r\n\x1a\n", "picture"),
                (write_backup([], 0), "backup.*restore"),
            ]
        )
    ],
)
def test_another_format_is_named(data, words):
    with pytest.raises(InputError, match=f"^night: this is [^:]*{words}"):
        read_results(data, "night")


@pytest.mark.parametrize(
    "data",
    [
        PBN,
        PBN.decode().encode("utf-16"),
        b"Sent by Ann, Tuesday\nTo Bob, Cy\n" + PBN[10:],
        b'{ a comment }\n[Event "Broken',
        b"<?xml version='1.0'?>\n<USEBIO><TABLE>",
        b"\0\1\0\0Standard Jet DB\0,\n,,\n,,\n",
        b"",
        pytest.param(b"a" + b"\n" * 60_000, id="blank lines"),
        pytest.param(b"a," * 30_000, id="one long line"),
    ],
)
def test_topboards_own_formats_are_left_to_their_readers_even_if_broken(data):
    assert name_of_format(data) is None
