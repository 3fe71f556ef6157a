"""Deals in every format, read and written."""

import random
import re
from dataclasses import replace

import pytest

from tests.formats.test_damaged import damaged
from tests.support.events import dealt
from tests.support.processes import topboard
from topboard.errors import InputError
from topboard.formats.deals import read_deals, write_deals
from topboard.model.deal import Deal, checked_hands

WRITTEN = ["pbn", "bri", "dge", "dup", "dlm"]
HANDS = {"N": "AKQJT98.65432..2", "E": "765432.AKQJT98..", "S": ".7.AKQJT9876543.", "W": "..2.AKQJT9876543"}
LIN = "SH7DAKQJT9876543C,D2CAKQJT9876543,SAKQJ1098H65432DC2,"
HANDSET = "<HANDSET><BOARD><BOARD_NUMBER>3</BOARD_NUMBER>{}</BOARD></HANDSET>".format(
    "".join(
        "<HAND><DIRECTION>{}</DIRECTION><SPADES>{}</SPADES><HEARTS>{}</HEARTS><DIAMONDS>{}</DIAMONDS>"
        "<CLUBS>{}</CLUBS></HAND>".format(seat, *hand.split("."))
        for seat, hand in HANDS.items()
    )
)
PBN = "N:" + " ".join(HANDS.values())


def deals(*boards, session=1):
    rng = random.Random(1)
    return [replace(each, hands=checked_hands(each.hands)) for each in (dealt(rng, n, session) for n in boards)]


@pytest.mark.parametrize("kind", WRITTEN)
def test_big_deals_samples_are_read_alike_and_written_again(corpus, kind):
    pbn, sample = ((corpus / "deals" / f"two-boards.{each}").read_bytes() for each in ("pbn", kind))
    expected = read_deals(pbn, "x").deals
    assert read_deals(sample, "x").deals == expected
    if kind != "pbn":
        assert write_deals(expected, kind) == re.sub(rb"Headline=.*", b"Headline=Topboard", sample)


@pytest.mark.parametrize("kind", WRITTEN)
def test_what_is_written_is_read_back_into_the_session_asked_for(kind):
    given = deals(*range(1, 100), session=2)
    assert read_deals(write_deals(reversed(given), kind), "x", 2).deals == given


@pytest.mark.parametrize(
    ("text", "boards"),
    [
        (f"pn|a,b,c,d|st||md|1{LIN}|rh||ah|Board 3|sv|e|mb|p|\npn|a,b,c,d|md|2{LIN}|ah|Board 4|sv|b|", [3, 4]),
        (f"vg|Final,1,I,3,3,A,0,B,0|\nqx|o3|md|1{LIN}|sv|e|nt|a | b|pg||\nqx|c3,BOARD 3|md|1{LIN}|sv|E|", [3]),
        (f"qx|o1|ah|Board 3|md|1{LIN.lower()}s765432hAKQJT98|sv|e|qx|o2|md||", [3]),
        (f"<USEBIO>{HANDSET}</USEBIO>", [3]),
        (f"<USEBIO><EVENT><SESSION><SESSION_ID>4</SESSION_ID>{HANDSET}</SESSION></EVENT></USEBIO>", [3]),
        (f'[Board "3"]\n[Teaching Note "x"]\n[Deal "{PBN}"]\n[Deal "{PBN}"]', [3]),
        (f'[Deal "{PBN}"]\n[Deal "{PBN}"]', [1, 2]),
        (f"% two\n{PBN}\n\n{PBN}\n", [1, 2]),
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_formats_of_text(text, boards, encoding):
    found = read_deals(text.encode(encoding), "x")
    assert found.deals == [Deal(board=board, hands=HANDS) for board in boards]
    assert len(found.notes) == (boards == [1, 2])


def test_names_in_any_character_set_stop_nothing():
    assert read_deals(f"pn|Ťuk,Ź|md|3{LIN}|ah|Board 1|".encode("cp1250"), "x").deals == [Deal(board=1, hands=HANDS)]


def test_lin_that_is_marked_otherwise_than_its_number_is_warned_of():
    assert "for board 1." in read_deals(f"qx|o1|md|3{LIN}|sv|b|".encode(), "x").notes[0]


def test_a_blind_dup_and_a_sealed_dlm():
    dup, dlm = write_deals(deals(1, 2), "dup"), write_deals(deals(17, 18), "dlm")
    assert read_deals(dup[:78] + b" " * 68 + dup[146:] + b"\x1a", "x").deals == deals(1, 2)
    sealed = dlm.replace(b"=Show", b"=Sealed").replace(b"Checksum=3", b"Checksum=2").replace(b"\n", b"\r\n")
    assert read_deals(sealed, "x").deals == deals(17, 18)


@pytest.mark.parametrize(
    ("kind", "spoil", "cause"),
    [
        ("bri", lambda data: data[:200], "board 2 has 72 of its 128 bytes"),
        ("bri", lambda data: b"53" + data[2:], "board 1: cards are numbered from 01 to 52"),
        ("bri", lambda data: data[2:4] + data[2:], "board 1: .* is dealt twice"),
        ("dge", lambda data: data[:128] + b"x" * 128, "board 2: the deal has 0 hands"),
        ("dup", lambda data: data[:156], "it has 1 of its 2 boards"),
        ("dup", lambda data: data[156:234] + data[78:], "board 1: its two copies of the cards differ"),
        ("dlm", lambda data: data.replace(b"To board=2", b"To board=3"), "line 10: the checksum is wrong"),
        ("dlm", lambda data: re.sub(rb"(Board 02=.{26})...", rb"\g<1>999", data), "line 14: the checksum is wrong"),
        ("dlm", lambda data: data.partition(b"Board 02")[0], "no line for Board 02"),
        ("dlm", lambda data: data.replace(b"key=0", b"key=7"), "encrypted"),
        ("pbn", lambda data: f"{PBN}\nN;{PBN[2:]}".encode(), "line 2: board 2: a deal starts"),
        ("pbn", lambda data: f"qx|o1|md|3{LIN}|\nqx|c1|md|3,{LIN}|".encode(), "line 2: board 1 has other cards"),
        ("pbn", lambda data: b"\x89PNG\r\n\x1a\n\0\0", "not a file of deals"),
        ("pbn", lambda data: b"<html></html>", "not USEBIO"),
        ("pbn", lambda data: b"", "empty"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(kind, spoil, cause):
    with pytest.raises(InputError, match=f"^x: .*{cause}"):
        read_deals(spoil(write_deals(deals(1, 2), kind)), "x")


@pytest.mark.parametrize(
    "data", [*(write_deals(deals(1, 2), kind) for kind in WRITTEN), f"md|3{LIN}|".encode()], ids=len
)
def test_any_damage_gives_deals_or_a_message(data):
    rng, outcomes = random.Random(1), set()
    for _ in range(300):
        try:
            outcomes.add(bool(read_deals(damaged(data, rng), "x").deals))
        except InputError as error:
            outcomes.add(str(error)[:3])
    assert outcomes == {True, "x: "}


@pytest.mark.parametrize(
    ("kind", "given", "cause"),
    [
        *((kind, deals(2, 3), "board 2 would become board 1") for kind in ("bri", "dge", "dup")),
        *((kind, deals(*range(1, 101)), "no board above 99") for kind in ("dup", "dlm")),
        ("dlm", deals(1, 3), "board 2 has no deal"),
        ("bri", deals(1) + deals(2, session=2), "one session"),
        ("pbn", deals(1, 1), "twice"),
        ("pbn", [], "no deals"),
        ("lin", deals(1), "not as 'lin'"),
    ],
)
def test_a_format_that_would_change_the_boards_refuses(kind, given, cause):
    with pytest.raises(InputError, match=cause):
        write_deals(given, kind)


def test_a_pbn_of_deals_meets_the_export_format():
    """By sections 2.2 to 3.4 of the standard."""
    given = deals(2, 7) + deals(2, session=2)
    data = write_deals(given, "pbn")
    hand = r"\.".join(["A?K?Q?J?T?9?8?7?6?5?4?3?2?"] * 4)
    game = (
        r'\[Event ""]\n\[Site ""]\n\[Date ""]\n\[Board "[1-9]"]\n\[West ""]\n\[North ""]\n\[East ""]\n\[South ""]\n'
        r'\[Dealer "(.)"]\n\[Vulnerable "(None|NS|EW|All)"]\n'
        rf'\[Deal "\1:{hand}( {hand}){{3}}"]\n'
        r'\[Scoring ""]\n\[Declarer ""]\n\[Contract ""]\n\[Result ""]\n\[Session "[12]"]'
    ).replace(r"\n", r"\r\n")
    games = data.decode("ascii").removeprefix("% PBN 2.1\r\n% EXPORT\r\n").removesuffix("\r\n").split("\r\n\r\n")
    assert [re.fullmatch(game, each).group(1, 2) for each in games] == [("E", "NS"), ("S", "All"), ("E", "NS")]
    assert read_deals(data, "x").deals == given


def test_the_command_writes_by_extension_and_replaces_only_when_told(tmp_path):
    source, out = tmp_path / "in.txt", tmp_path / "out.BRI"
    source.write_text(PBN)
    out.write_bytes(b"earlier")
    refused = topboard("deals", source, "--write", out)
    assert (refused.returncode, "--overwrite" in refused.stderr, out.read_bytes()) == (2, True, b"earlier")
    assert topboard("deals", source, "--write", out, "--overwrite").stdout == "1 deal, board 1, is sound.\n"
    assert out.read_bytes().startswith(b"01020304050607222324252652")
    assert "being read" in topboard("deals", out, "--write", out, "--overwrite").stderr
