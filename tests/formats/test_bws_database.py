"""Access databases, sound and damaged, with mdbtools as a second opinion."""

import random
from collections import defaultdict
from fractions import Fraction

import pytest

from tests.support.access import database, mdb_export
from tests.support.bws import evening, player, result, seating
from tests.support.processes import topboard, topboard_json
from topboard.errors import InputError
from topboard.formats.bws.database import read_tables
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of

SEATED = seating(1, 1, 1, 2, 1, 12)
VULNERABLE = ["", "NS", "EW", "NSEW", "NS", "EW", "NSEW", "", "EW", "NSEW", "", "NS", "NSEW", "", "NS", "EW"]  # Law 2


@pytest.fixture
def real(corpus):
    return corpus / "bridgemate" / "twelve-tables.bws"


def law_77(row):
    """North-South's score."""
    if row["Contract"] == "PASS":
        return 0
    level, strain, *doubled = row["Contract"].split()
    level, factor, over = int(level), 2 ** len("".join(doubled)), int(row["Result"].replace("=", "0"))
    red = row["NS/EW"] in VULNERABLE[(int(row["Board"]) - 1) % 16]
    trick = 20 if strain in ("C", "D") else 30
    if over < 0:
        steps = [200] + [300] * 12 if red else [100, 200, 200] + [300] * 10
        score = over * (100 if red else 50) if factor == 1 else -sum(steps[:-over]) * factor // 2
    else:
        score = (level * trick + 10 * (strain == "NT")) * factor
        score += (500 if red else 300) if score >= 100 else 50
        score += {6: (500, 750), 7: (1000, 1500)}.get(level, (0, 0))[red]
        score += over * trick if factor == 1 else 25 * factor + over * factor * (100 if red else 50)
    return score if row["NS/EW"] in "NS" else -score


def recount(rows):
    """Each pair's share of the top on every board: Neuberg beside an award, and Law 12C2(c) for the award itself."""
    shares, awards = defaultdict(list), []
    for row in rows:
        board = [each for each in rows if each["Board"] == row["Board"]]
        if row["Remarks"]:
            awards += zip((row["PairNS"], row["PairEW"]), row["Remarks"].split("-"), strict=True)
            continue
        field = [law_77(each) for each in board if not each["Remarks"]]
        points = sum(2 * (law_77(row) > other) + (law_77(row) == other) for other in field) - 1
        share = (Fraction((points + 1) * len(board), len(field)) - 1) / (2 * len(board) - 2)
        shares[row["PairNS"]].append(share)
        shares[row["PairEW"]].append(1 - share)
    means = {pair: sum(own) / len(own) for pair, own in shares.items()}
    for pair, award in awards:
        shares[pair].append({"40%": min, "60%": max}[award](Fraction(int(award[:2]), 100), means[pair]))
    return shares


def test_a_real_evening_scores_as_a_count_from_mdb_export_does(real):
    rows = mdb_export(real, "ReceivedData")
    assert (len(rows), {row["Erased"] for row in rows}) == (288, {"0"})
    shares = recount(rows)
    totals = {pair: 22 * sum(own) for pair, own in shares.items()}
    standings = topboard_json("score", real)["standings"]
    assert len(standings) == len(totals) == 24
    for row in standings:
        assert row["score"] == pytest.approx(float(totals[row["id"]]), abs=1e-6)
        assert row["percent"] == pytest.approx(float(100 * sum(shares[row["id"]]) / 24), abs=1e-6)
        assert row["rank"] == 1 + sum(other > totals[row["id"]] for other in totals.values())


@pytest.mark.parametrize("format_name", ["pbn", "xml"])
def test_a_real_evening_keeps_its_standings_when_converted(real, tmp_path, format_name):
    out = tmp_path / f"night.{format_name}"
    assert topboard("convert", real, out).returncode == 0
    before, after = (tournament_of(read_results(each.read_bytes(), "")).standings().places() for each in (real, out))
    assert [(p.id, p.rank, p.score) for p in after] == [(p.id, p.rank, p.score) for p in before]


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize(
    ("version", "name"), [(3, "Åse Šimek"), (4, "Łucja Węgorz Ås"), (4, "Bo"), (3, "Ada " * 60 + "Quill")]
)
def test_rows_that_are_older_than_a_column_are_read_as_mdbtools_reads_them(tmp_path, version, name, moved):
    added = {f"Processed{n}": n % 2 == 0 for n in range(6)} | {"Suspicious": 1, "Note": "new"}
    results = [result(SEATED, "3 NT/N/+1", n + 1, Erased=n % 3 == 0, **(added if n > 6 else {})) for n in range(12)]
    tables = evening([SEATED], results, PlayerNumbers=[player(1, "N", "7", name, Round=0, Note="last")])
    (path := tmp_path / "night.bws").write_bytes(database(tables, version, moved=moved))
    ours = read_tables(path.read_bytes())
    for table, columns in {"ReceivedData": ("Board", "Contract", "Result"), "PlayerNumbers": ("Name", "Note")}.items():
        written = [[str(row[column]) for column in columns] for row in tables[table]]
        assert [[row.text(column) for column in columns] for row in ours[table]] == written
        assert [[row[column] for column in columns] for row in mdb_export(path, table)] == written
    assert [row.number("Erased") for row in ours["ReceivedData"]] == [1, 0, 0] * 4


def test_the_character_set_of_access_97_can_be_named():
    tables = evening([SEATED], [result(SEATED, "PASS")], PlayerNumbers=[player(1, "N", "7", "Jiří Čáp")])
    event = read_results(database(tables, 3, "cp1250"), "night.bws", encoding="windows-1250")
    assert event.entrants[0].names == ["Jiří Čáp"]


def test_a_definition_that_goes_on_in_itself_is_refused():
    data = bytearray(database(evening([SEATED], [result(SEATED, "PASS")])))
    data[3 * 4096 + 4] = 3
    with pytest.raises(InputError, match="damaged Bridgemate database"):
        read_results(bytes(data), "night.bws")


def test_a_signature_alone_is_a_damaged_database(tmp_path):
    (path := tmp_path / "night.bws").write_bytes(b"\0\1\0\0Standard Jet DB\0" + bytes(60) + b'\n[Board "1"]')
    done = topboard("score", path)
    assert (done.returncode, done.stderr.count("\n")) == (2, 1)
    assert "this is a damaged Bridgemate database" in done.stderr


def damaged_copies(data, rng):
    """Cut short, with a page wiped, and with bytes changed where a page says what it holds, or anywhere."""
    for _ in range(25):
        page = rng.randrange(1, len(data) // 2048) * 2048
        yield data[: page + rng.choice((0, 700))]
        yield data[:page] + bytes(2048) + data[page + 2048 :]
        for reach in (40, 2048):
            copy = bytearray(data)
            for _ in range(4):
                copy[page + rng.randrange(reach)] = rng.randrange(256)
            yield bytes(copy)


def test_a_damaged_copy_is_refused_or_loses_no_result_in_silence(real, caplog):
    data, refused = real.read_bytes(), 0
    notes = read_results(data, "night.bws").notes
    for copy in damaged_copies(data, random.Random(17)):
        try:
            event = read_results(copy, "night.bws")
            played = sum(each.outcome.status == "played" for each in tournament_of(event).entered())
        except InputError:
            refused += 1
        else:
            assert played == 288 or event.notes != notes
    assert 10 < refused < 90
    assert not caplog.records
