"""Whatever is thrown at a reader, there is a result or a clear error: also through scoring and every export."""

import random
import re

import pytest

from tests.support.events import random_event
from tests.support.usebio import MITCHELL, usebio
from topboard.errors import InputError
from topboard.exports.check import check
from topboard.exports.kinds import EXPORTS
from topboard.exports.report import Report
from topboard.formats.awards import read_awards
from topboard.formats.deals import read_deals
from topboard.formats.results import read_results, read_with_figures
from topboard.formats.script import script_of, tournament_of
from topboard.formats.text import MAX_BYTES
from topboard.model.shapes import to_plain
from topboard.tournament.registry import command_from

TRIES = 40
VALUES = [b"", b"0", b"1", b"2", b"-1", b"14", b"501", b"7610", b"99999", b"9" * 5000, b"1e400", b"NaN", b"-", b"?"]
VALUES += [b"A+", b"A6040", b"Bye", b"Pen", b"PASS", b"null", b"[]", b"\\ud800", "²٣".encode(), b"x" * 70, b"#"]
MARKS = [b'"', b"[", b"]", b"{", b";", b"<", b"&", b"\\", b"\n", b"\n\n", b"\0", b"\xff\xfe", b"%"]


def damaged(data, rng):
    """With a value replaced, a line lost, repeated or moved, a mark put in, or the end cut off."""
    for _ in range(rng.choice([1, 1, 2, 3])):
        lines, kind = data.splitlines(keepends=True) or [b""], rng.randrange(10)
        at, to, byte = rng.randrange(len(lines)), rng.randrange(len(lines)), rng.randrange(len(data) + 1)
        if kind < 5 and (words := list(re.finditer(rb"(?<![<\w/])[\w.+-]+", data))):
            word = rng.choice(words)
            data = data[: word.start()] + rng.choice([*VALUES, rng.choice(words)[0]]) + data[word.end() :]
        elif kind < 8:
            lines.insert(to, [b"", lines[at], lines[at]][kind % 3])
            data = b"".join(line for n, line in enumerate(lines) if kind == 7 or n != at + (to <= at))
        else:
            data = data[:byte] + (rng.choice(MARKS) + data[byte:] if kind == 8 else b"")
    return data


def is_read(data):
    refusal = ""
    try:
        event = read_results(data, "x")
        state = tournament_of(event)
    except InputError as error:
        refusal = str(error)
    if refusal:
        assert re.fullmatch(r"x: .{10,500}", refusal, re.DOTALL)
        return False
    for command in script_of(event).commands():
        command_from(to_plain(command))  # a server would take it
    report = Report.for_director(state)
    check(read_with_figures(data, "x", None, None).figures(), report)
    written = {name: export.write(report, "en") for name, export in EXPORTS.items()}
    for name in ("pbn", "usebio"):
        assert tournament_of(read_results(written[name], name)).standings().places() == report.places
    return True


def survives(data, seed):
    rng = random.Random(seed)
    assert is_read(data)
    assert {is_read(damaged(data, rng)) for _ in range(TRIES)} == {True, False}


def shortened(data):
    """The first three boards or matches."""
    if b"<USEBIO" not in data:
        return b"[Event ".join(data.split(b"[Event ")[:4])[:30_000].rpartition(b"\n")[0]
    tag = b"MATCH" if b"<MATCH>" in data else b"BOARD"
    seen = iter(range(10_000))
    return re.sub(rb"(?s)<%s[ >].*?</%s>" % (tag, tag), lambda found: found[0] * (next(seen) < 3), data)


@pytest.mark.parametrize("name", ["pbn", "usebio"])
@pytest.mark.parametrize("kind", ["swiss_pairs", "individual", "teams"])
def test_topboards_own_files(kind, name):
    survives(EXPORTS[name].write(Report.for_director(random_event(kind, 1)), "en"), kind)


def test_a_small_usebio_file():
    for seed in range(4):
        survives(usebio(MITCHELL, WINNER_TYPE=2).encode(), seed)


@pytest.mark.parametrize(
    "name",
    [
        "ruter-no-2018-01-08-monrad-bye-aplus.pbn",
        "magic-fi-butler-bye.pbn",
        "ruter-fi-swiss-teams-vp.pbn",
        "realbridge-2021-qualifier-r2.pbn",
        "compscore-ximp-howell.xml",
        "teamsscorer-multiple-teams-vp.xml",
    ],
)
def test_other_programs_files(corpus, name):
    survives(shortened((corpus / "results" / name).read_bytes()), name)


@pytest.mark.parametrize(
    ("read", "data"),
    [
        (read_deals, b'[Board "1"]\n[Deal "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. -"]\n[Session "1"]\n'),
        (read_awards, b"entrants,place,points\n6,1,20\n6,2,10\n8,1,2.5\n"),
    ],
    ids=["deals", "awards"],
)
def test_deals_and_award_tables(read, data):
    rng, outcomes = random.Random(1), set()
    for _ in range(1000):
        try:
            outcomes.add(bool(read(damaged(data, rng), "x")) and "read")
        except InputError as error:
            outcomes.add(str(error)[0])
    assert outcomes == {"read", "x"}


HEAD = '[Board "1"]\n[Scoring "MP"]\n[ScoreTable "Round;Table;PairId_NS;PairId_EW;Contract;Result;Score_NS"]\n'


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "501 1 1 2 - - 50", "line 4: a round's number is from 1 to 500"),
        (HEAD + "1 1 1 2 - - 7610", "line 4: score"),
        (HEAD + "1 1 1 2 4S 14 -", "line 4: .*13"),
        (HEAD + "1 1 1 1 - - 50\n1 2 3 4 - - 50\n" + '[TotalScoreTable "PairId"]\n1', "line 4: .* seats someone twice"),
        (HEAD + "1 1 1 2 - - 50\n1 1 1 2 - - 50", "line 5: this table has a result on board 1 on line 4 too"),
        (HEAD + '1 1 1 2 - - "50', "line 4: a quotation mark is never closed"),
        (HEAD.replace("PairId_EW", "Pair_EW") + "1 1 1 2 - - 50", "line 3: ScoreTable has no column PairId_EW"),
        (HEAD.replace("[ScoreTable", "ScoreTable") + "1 1 1 2 - - 50", "line 3: a tag is written"),
        (HEAD + "{\n\n", "line 4: a comment"),
        ('[A "' * 20_000, "line 1: a line of PBN has at most"),
        ((HEAD + '1 1 1 2 - - "' + '\\"' * 9000 + "\n") * 300, "line 4: a quotation mark"),
        ('[A "#"]\n[B "1"]\n' * 50_000, "there are no results"),
        ("<USEBIO>" + "<a>" * 1_000_000, "line 1: elements are nested"),
        (" " * (MAX_BYTES + 1), "the file is larger than 50 MB"),
    ],
    ids=lambda text: text[-24:],
)
def test_what_is_out_of_bounds_is_refused_by_the_reader(text, cause):
    with pytest.raises(InputError, match=f"x: {cause}"):
        read_results(text.encode(), "x")


def test_a_file_that_is_cut_short_between_boards_is_scored_with_a_warning(corpus):
    data = (corpus / "results" / "ruter-no-2016-03-09-monrad.pbn").read_bytes()
    assert read_results(data, "x").notes == []
    assert "may be missing" in read_results(data.rpartition(b"[Event ")[0], "x").notes[0]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_pbn_is_read_however_it_was_saved(encoding, line_end):
    text = HEAD + '1 1 1\t2 4s 10 "420"\n[totalscoretable "PairId;Names"]\n1 "Åse\xa0Ek – Bo Li-Øy"\n2 -\n'
    event = read_results(text.replace("\n", line_end).encode(encoding), "x")
    assert (event.entrants[0].names, event.rows[0].outcome.score) == (["Åse Ek", "Bo Li-Øy"], 420)
