"""`topboard series`. Most of it runs in this process, since starting one takes longer than the ladder."""

import json
import shlex

import pytest
from typer.testing import CliRunner

from tests.support.old_files import PAIRS, as_usebio, pbn
from tests.support.processes import topboard
from topboard.errors import InputError
from topboard.formats.pbn.syntax import parse_pbn
from topboard.formats.text import decode_text
from topboard_server.cli.application import application


@pytest.fixture
def series(tmp_path, monkeypatch):
    """Gives the standings and the notes for some files' contents, which are saved as 1.pbn and so on."""
    monkeypatch.chdir(tmp_path)

    def run(*files, flags=""):
        for n, data in enumerate(files, 1):
            (tmp_path / f"{n}.pbn").write_bytes(data)
        names = [f"{n}.pbn" for n in range(1, len(files) + 1)]
        arguments = ["series", *names, *shlex.split(flags), "--json"]
        done = CliRunner().invoke(application(arguments), arguments, catch_exceptions=False)
        found = json.loads(done.stdout)
        return found["standings"], found["notes"]

    return run


def first_pair(day, *pair, won=6):
    return pbn(f"2026.01.{day:02}", won, [pair, *PAIRS[1:]])


def line(standings, member):
    (found,) = (each for each in standings if each["member"] == member)
    return found


def strangers(standings):
    """Everyone but the three pairs who always come."""
    usual = {member for _, *members in PAIRS[1:] for member in members}
    found = (each for each in standings if each["member"] not in usual)
    return sorted((*each["names"], each["member"] or "", each["played"]) for each in found)


def test_the_mean_of_the_best_and_no_rank_with_too_few(tmp_path):
    files = [pbn("2026.01.06", 6), pbn("2026.01.13", 2), first_pair(20, "Ada Aas - Ida Jul", "70001", "-", won=8)]
    for n, data in enumerate(files):
        (tmp_path / f"{n}.pbn").write_bytes(data)
    done = topboard("series", *tmp_path.iterdir(), "--best", 2, "--minimum", 2, "--json")
    found = [
        [e[key] for key in ("member", "names", "rank", "score", "played")] for e in json.loads(done.stdout)["standings"]
    ]
    assert done.stderr == ""
    assert found[0] == ["70001", ["Ada Aas"], 1, 87.5, 3]
    assert [rank for _, _, rank, _, _ in found] == [1, 1, 1, 4, 4, 4, 4, 4, None]
    assert found[-1] == [None, ["Ida Jul"], None, 100, 1]

    (tmp_path / "1.pbn").write_bytes(files[1].replace(b'3 4 "530"', b'3 4 "535"'))
    (tmp_path / "2.pbn").write_bytes(b"%PDF-1.4")
    done = topboard("series", *tmp_path.iterdir(), "--json")
    assert (done.returncode, done.stdout) == (2, "")
    assert all(words in done.stderr for words in ("1.pbn", "535", "2.pbn", "document"))


def test_pairs_points_partners_and_absences(series):
    files = (
        pbn(won=6),
        first_pair(13, "Bo Berg - Ada Aas", "70002", "70001", won=4),
        first_pair(20, "Ada Aas - Ida", "70001", "-", won=1),
    )
    by_pair, _ = series(*files, flags="--by pair")
    assert [line(by_pair, "70001-70002")[key] for key in ("members", "score", "played")] == [
        ["70001", "70002"],
        62.5,
        2,
    ]
    assert [line(by_pair, None)[key] for key in ("members", "names")] == [["70001", None], ["Ada Aas", "Ida"]]
    assert line(series(*files, flags="--points 10,6,2")[0], "70001")["score"] == 8 + 4.5 + 1
    assert line(series(*files, flags="--per-partner 1")[0], "70001")["score"] == (75 + 12.5) / 2
    assert line(series(*files, flags="--absence fixed --absence-score 40")[0], "70002")["score"] == (75 + 50 + 40) / 3


@pytest.mark.parametrize(
    ("pairs", "expected", "warning"),
    [
        (
            [("Ola Lia - Siri Mo", "-", "0"), ("Siri Mo - Ola Lia", "+3", "")],
            [("Ola Lia", "", 2), ("Siri Mo", "", 2)],
            "",
        ),
        (
            [("Ola Lia - +", "+17", "+"), ("Siri Mo - +", "+17", "+")],
            [("Ola Lia", "", 1), ("Siri Mo", "", 1)],
            "neither",
        ),
        (
            [("Per K Dal - Ola", "0070001", "-"), ("Ola - Per Knut Dal", "-", "70001")],
            [("Ola", "", 2), ("Per Knut Dal", "70001", 2)],
            "",
        ),
        ([("Siri Mo", "-", "-"), ("Siri Mo", "-", "9")], [("Siri Mo", "", 1), ("Siri Mo", "9", 1)], "2 players"),
        ([("Jon Ek - Jon Ek", "1", "2")], [("Jon Ek", "1", 1), ("Jon Ek", "2", 1)], "2 players"),
        ([("Jon Ek - Jon Ek", "1", "1")], [("Jon Ek", "1", 1)], "counts once"),
        ([("Jon Ek - Ola Lia", "1", "1")], [("Jon Ek", "1", 1), ("Ola Lia", "", 1)], "in it twice"),
        (
            [("Jon Ek - Ola", "1", "2"), ("Siri Mo - Ola", "1", "2")],
            [("Ola", "2", 2), ("Siri Mo", "1", 2)],
            "also Jon Ek",
        ),
        ([("Eva Berg - Li - Jon Ek", "1", "2")], [("Eva Berg - Li", "1", 1), ("Jon Ek", "2", 1)], ""),
        ([("Eva Berg - Jon Ek - Li", "1", "2")], [("Eva Berg", "1", 1), ("Jon Ek - Li", "2", 1)], ""),
        (
            [("Eva Li - Jon Ek", "1", "2"), (" - Jon Ek", "1", "2"), ("", "1", "2")],
            [("Eva Li", "1", 3), ("Jon Ek", "2", 3)],
            "",
        ),
    ],
)
def test_who_is_who(series, pairs, expected, warning):
    standings, notes = series(*reversed([first_pair(day, *pair) for day, pair in enumerate(pairs, 1)]))
    assert strangers(standings) == expected
    assert warning in " ".join(notes) if warning else notes == []


def test_a_number_in_two_pairs_goes_to_the_name_that_it_usually_has(series):
    """Whether the slip comes on the first evening or a later one."""
    for day in (1, 20):
        standings, notes = series(pbn(won=6), first_pair(day, "Ola Lia - Bo Berg", "70003", "70002", won=8))
        assert [line(standings, "70003")[key] for key in ("names", "score", "played")] == [["Cleo Dal"], 12.5, 2]
        assert [line(standings, None)[key] for key in ("names", "score")] == [["Ola Lia"], 100]
        assert "number 70003 is in it twice" in notes[0]


def test_no_file_bends_the_ladder_silently(series):
    evening, butler = pbn(), pbn("2026.01.13", scoring="Butler")
    standings, notes = series(evening, evening, as_usebio(evening), butler)
    assert standings == series(evening)[0]
    assert [each.split(":")[0] for each in sorted(notes)] == [f"{n}.pbn is left out" for n in (2, 3, 4)]
    with pytest.raises(InputError, match=r"1\.pbn and 2\.pbn are the same evening"):
        series(evening, pbn(won=7))
    with pytest.raises(InputError, match="no percentages"):
        series(butler)
    standings, notes = series(evening, pbn("2026.01.13", base=460))
    assert (line(standings, "70001")["played"], notes) == (
        2,
        ["2.pbn has the same players and scores as 1.pbn, on another day. Both count."],
    )
    assert line(series(evening, pbn(base=200))[0], "70001")["played"] == 2  # an afternoon and an evening


def test_a_real_club_s_ladder_agrees_with_its_published_percentages(series, corpus):
    files = [each.read_bytes() for each in sorted((corpus / "results").glob("ruter-no-20*.pbn"))]
    published = {}
    for data in files:
        for row in parse_pbn(decode_text(data)).games[0].table("TotalScoreTable"):
            for member in filter(str.isdigit, {row.get("MemberID1"), row.get("MemberID2")}):
                published.setdefault(member, []).append(float(row.get("TotalPercentage")))
    found = {each["member"]: each for each in series(*files, flags="--best 3")[0] if each["member"]}
    assert {member: each["played"] for member, each in found.items()} == {m: len(p) for m, p in published.items()}
    best = {member: sorted(percents)[-3:] for member, percents in published.items()}
    expected = {member: sum(percents) / len(percents) for member, percents in best.items()}
    assert {member: each["score"] for member, each in found.items()} == pytest.approx(expected, abs=0.02)
