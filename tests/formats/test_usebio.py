import re
import socket
from xml.etree import ElementTree

import pytest

from tests.support.processes import topboard, topboard_json
from tests.support.published import agrees
from tests.support.usebio import MITCHELL, Scored, board, pair, pairs, tags, traveller, usebio
from topboard.errors import InputError
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.formats.usebio.read import read_usebio

PAIRS = [
    "brian-mp-v10-avg",
    "compscore-butler-howell",
    "compscore-mp-howell-avg",
    "compscore-mp-mitchell-halftable",
    "compscore-ximp-howell",
    "ebuscore-mp-mitchell-avg",
    "ebuscore-mp-two-sections",
    "realbridge-mp-19",
]


def places(data):
    state = tournament_of(read_results(data.encode() if isinstance(data, str) else data, "x.xml"))
    return {place.id: place for place in state.standings().places()}


def without_published(data):
    return re.sub(rb"<(PLACE|PERCENTAGE|TOTAL_SCORE|\w+_POINTS|\w*TEAM_SCORE|IMPS)>[^<]*</\1>", b"", data)


@pytest.mark.parametrize("name", [*PAIRS, "ebuscore-teams-point-a-board"])
def test_the_published_standings_follow_from_the_raw_results(corpus, name):
    path = corpus / "results" / f"{name}.xml"
    got = places(without_published(path.read_bytes()))
    published = [each for listed in ElementTree.parse(path).iter("PARTICIPANTS") for each in listed]
    assert len(got) == len(published)
    for each in published:
        place = got[each.get("TEAM_ID") or each.findtext("PAIR_NUMBER")]
        assert place.rank == int(each.findtext("PLACE").rstrip("="))
        if percent := each.findtext("PERCENTAGE"):
            assert agrees(place.percent, percent) or abs(place.percent - float(percent)) < 1e-5  # BriAn's float32
        if total := each.findtext("TOTAL_SCORE"):
            assert agrees(place.score, total)


def test_a_scale_of_the_programs_own_needs_the_users_table(corpus, tmp_path):
    path, table = corpus / "results" / "teamsscorer-multiple-teams-vp.xml", tmp_path / "vp.csv"
    margins = [0, 1, 2, 3, 5, 7, 9, 11, 14, 17, 21]
    table.write_text("margin;winner;loser\n" + "".join(f"{m};{10 + n};{10 - n}\n" for n, m in enumerate(margins)))
    assert "--vp-table" in topboard("score", path).stderr
    scored = topboard_json("score", path, "--vp-table", table, "--check")
    published = {team.get("TEAM_ID"): team.findtext("TOTAL_SCORE") for team in ElementTree.parse(path).iter("TEAM")}
    assert {row["id"]: f"{row['score']:g}" for row in scored["standings"]} == {k: v for k, v in published.items() if k}
    assert scored["differences"] == []


def test_check_lists_what_differs(corpus, tmp_path):
    data = (corpus / "results" / "realbridge-mp-19.xml").read_bytes()
    (tmp_path / "x.txt").write_bytes(data.replace(b">53.82<", b">53.83<"))
    line = data[: data.index(b">53.82<")].count(b"\n") + 1
    (found,) = topboard_json("score", tmp_path / "x.txt", "--check")["differences"]
    assert (found["line"], found["figure"], found["id"], found["published"]) == (line, "percent", "1", 53.83)


def test_numbers_that_repeat_across_directions_and_sections_are_told_apart():
    assert {who: (place.field, place.percent) for who, place in places(usebio(MITCHELL, WINNER_TYPE=2)).items()} == {
        "1NS": ("NS", 100),
        "2NS": ("NS", 0),
        "1EW": ("EW", 0),
        "2EW": ("EW", 100),
    }
    sections = "".join(
        f'<SECTION SECTION_ID="{name}">{tags(PARTICIPANTS=pair(1) + pair(2))}{board(1, (1, 2, score))}</SECTION>'
        for name, score in (("A", 420), ("B", 450))
    )
    percents = {who: place.percent for who, place in places(usebio(f"<SESSION>{sections}</SESSION>")).items()}
    assert percents == {"A1": 0, "A2": 100, "B1": 100, "B2": 0}


def test_players_who_change_numbers_between_sessions_stay_one_pair():
    sessions = "".join(
        f"<SESSION><PARTICIPANTS>{''.join(pair(n, name) for n, name in enumerate(names, start=1))}</PARTICIPANTS>"
        f"{board(1, (1, 2, 420), (3, 4, 170))}</SESSION>"
        for names in ("ABCD", "DCBA")
    )
    assert {who: p.percent for who, p in places(usebio(sessions)).items()} == {"1": 100, "2": 0, "3": 0, "4": 100}


def test_averages_and_adjustments_are_raw_input():
    listed = "".join(pair(n, ADJUSTMENT="-0,5" if n == 1 else "") for n in range(1, 7))
    got = places(usebio(f"<PARTICIPANTS>{listed}</PARTICIPANTS>" + board(1, (1, 2, 420), (3, 4, 170), (5, 6, "A6040"))))
    # Neuberg makes the top of two results 3.5 out of 4.
    assert [got[who].percent for who in "13456"] == [75, 12.5, 87.5, 60, 40]


def test_an_individual_names_four_players_on_a_line():
    listed = "".join(f"<PLAYER>{tags(PLAYER_NUMBER=n, PLAYER_NAME=f'P{n}')}</PLAYER>" for n in range(1, 9))
    lines = "".join(
        f"<TRAVELLER_LINE>{tags(**{f'{s}_PLAYER_NUMBER': n + k for k, s in enumerate('NSEW')}, SCORE=score)}"
        "</TRAVELLER_LINE>"
        for n, score in ((1, 100), (5, -100))
    )
    body = f"<PARTICIPANTS>{listed}</PARTICIPANTS><BOARD>{tags(BOARD_NUMBER=1)}{lines}</BOARD>"
    assert [who for who, place in places(usebio(body, "INDIVIDUAL")).items() if place.percent == 100] == list("1278")


def test_teams_with_no_travellers_are_scored_from_their_imps():
    listed = "".join(f'<TEAM TEAM_ID="{n}" TEAM_NAME="T{n}"/>' for n in (1, 2))
    boards = "".join(f"<BOARD>{tags(BOARD_NUMBER=n, IMPS=imps)}</BOARD>" for n, imps in enumerate([5, -4] + [0] * 6, 1))
    match = f"<PARTICIPANTS>{listed}</PARTICIPANTS><MATCH>{tags(TEAM=1, OPPOSING_TEAM=2, TEAM_SCORE=20)}%s</MATCH>"
    assert [place.score for place in places(usebio(match % boards, "SWISS_TEAMS")).values()] == [11, 9]
    with pytest.raises(InputError, match="no boards or IMPs to score"):
        places(usebio(match % "", "SWISS_TEAMS"))


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.replace("utf-8", "utf-16").encode("utf-16"),
        lambda text: text.replace("utf-8", "iso-8859-1").encode("cp1252"),
        lambda text: text.replace("utf-8", "windows-1257").encode("cp1257"),
        lambda text: ("\n \n" + text.replace("\n", "\r")).encode() + b"\x1a",
        lambda text: re.sub(r"</?\w+", lambda tag: tag[0].lower(), text).encode(),
        lambda text: text.replace("<SCORE>420", "<SCORE>\n +420 ").replace(">1</NS", ">01</NS").encode(),
    ],
)
def test_a_file_is_read_however_it_was_saved(saved):
    event = read_results(saved(usebio(MITCHELL)), "results.pbn")
    assert (event.entrants[0].names, event.rows[0].outcome.score, event.rows[0].ns) == (["Åse"], 420, ("1NS",))


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("<SCORE>420", "<SCORE>425", "not a bridge score"),
        ("<SCORE>420", "<SCORE>420.5", "neither a score"),
        ("<SCORE>420", "<SCORE>1.000", "neither a score"),
        ("<SCORE>420", "<SCORE>A+", "neither a score"),
        ("<SCORE>420", "<SCORE>Adjusted", "neither a score"),
        ("<SCORE>420", "<SCORE>9990", "neither a score"),
        ("<SCORE>420", "<CONTRACT>8S</CONTRACT><SCORE>", "not a contract"),
        ("<SCORE>420", "<CONTRACT>4S</CONTRACT><TRICKS>14</TRICKS><SCORE>", "TRICKS should be"),
        ("<SCORE>420", "<SCORE>50</SCORE><SCORE>420", "given twice"),
        ("<SCORE>420", "<ROUND_NUMBER>501</ROUND_NUMBER><SCORE>420", "from 1 to 500"),
        ("<SCORE>420</SCORE>", "<SCORE>420</SCOR>", "XML is broken"),
        ("<BOARD_NUMBER>1", "<BOARD_NUMBER>0", "BOARD_NUMBER should be"),
        ("<NS_PAIR_NUMBER>2", "<NS_PAIR_NUMBER>9", "pair 9 is not among"),
        ("<NS_PAIR_NUMBER>2", "<NS_PAIR_NUMBER>1", "has a result on board 1 on line"),
        ("Åse", "Å" * 1001, "at most 1000"),
        ("Åse", "&nbsp;", "undefined entity"),
        ("Åse", "<b>" * 40, "nested more than 32"),
    ],
    ids=lambda text: text[:30],
)
def test_a_fault_is_named_with_its_line(old, new, cause):
    text = usebio(MITCHELL)
    line = text[: text.index(old)].count("\n") + 1
    with pytest.raises(InputError, match=f"x.xml: line {line}: .*{cause}"):
        places(text.replace(old, new, 1))


def test_nothing_is_fetched_or_expanded(tmp_path):
    secret = tmp_path / "secret"
    secret.write_text("hidden")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}/usebio.dtd"
        assert len(places(usebio(MITCHELL, doctype=f'<!DOCTYPE USEBIO SYSTEM "{address}">'))) == 4
        for entity in ('"ha ha"', f'SYSTEM "{address}"', f'SYSTEM "{secret.as_uri()}"'):
            with pytest.raises(InputError, match=r"line 2: .*never expands"):
                places(usebio(MITCHELL.replace("Åse", "&e;"), doctype=f"<!DOCTYPE USEBIO [<!ENTITY e {entity}>]>"))
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_pair_that_only_filled_a_table_is_compared_against_but_not_ranked():
    boards = "".join(board(n, (1, 2, 420), (3, 9, 450)) for n in (1, 2, 3))
    text = usebio(tags(PARTICIPANTS="".join(map(pair, (1, 2, 3, 4)))) + boards)
    assert {who: place.percent for who, place in places(text).items()} == {"1": 0, "2": 100, "3": 100}
    assert [note.rpartition(": ")[2] for note in read_results(text.encode(), "x").notes] == ["4.", "9."]


def test_a_butler_average_stays_out_of_the_datum():
    lines = [(1, 2, 650), (3, 4, 620), (5, 6, 170), (7, 8, -100), (9, 10, "A5050")]
    got = places(usebio(tags(PARTICIPANTS="".join(map(pair, range(1, 11)))) + board(1, *lines), "BUTLER_PAIRS"))
    assert [got[who].score for who in "13579"] == [6, 6, -6, -11, 0]  # against 400


def test_swiss_pairs_take_their_seats_and_rounds_from_the_match():
    matches = "".join(
        f"<MATCH>{tags(ROUND_NUMBER=1, NS_PAIR_NUMBER=ns, EW_PAIR_NUMBER=ns + 1)}"
        + "".join(tags(BOARD=tags(BOARD_NUMBER=n, TRAVELLER_LINE=tags(SCORE=score))) for n in range(1, 8))
        + "</MATCH>"
        for ns, score in ((1, 420), (3, 170))
    )
    got = places(usebio(tags(PARTICIPANTS="".join(map(pair, range(1, 5)))) + matches, "SWISS_PAIRS"))
    assert {who: place.score for who, place in got.items()} == {"1": 20, "2": 0, "3": 0, "4": 20}


@pytest.mark.parametrize(
    ("declared", "saved", "cause"),
    [("utf-8", "cp1252", "line 6: the XML is broken"), ("utf-8", "utf-16", "encoding"), ("runic", "utf-8", "encoding")],
)
def test_a_file_that_is_not_in_the_encoding_that_it_declares_is_refused(declared, saved, cause):
    with pytest.raises(InputError, match=cause):
        read_results(usebio(MITCHELL).replace("utf-8", declared).encode(saved), "x.xml")


@pytest.mark.parametrize(
    ("declared", "saved"),
    [
        ("utf-8", "cp1250"),
        ("iso-8859-1", "utf8"),
        ("iso-8859-1", "utf-16"),
        ("utf-16", "utf-16-be"),
        ("runic", "utf-8"),
    ],
)
def test_an_encoding_that_the_user_names_comes_before_the_files_own(declared, saved):
    data = usebio(MITCHELL).replace("utf-8", declared).replace("Åse", "Łucja Čáp").encode(saved)
    assert read_usebio(data, saved)[0].entrants[0].names == ["Łucja Čáp"]


@pytest.mark.parametrize("named", ["utf-8", "utf-16", "runic"])
def test_a_wrong_or_unknown_encoding_is_refused(named):
    with pytest.raises(InputError, match=r"not text|character set|XML is broken"):
        read_usebio(usebio(MITCHELL).encode("cp1252"), named)


@pytest.mark.parametrize(
    ("said", "percents"),
    [
        *(({"SCORE": score}, (50, 50)) for score in ("0.0", "+0,00", "Pass", "AP", "passed out", "AVE", "A", "50%")),
        *(({"SCORE": score}, (60, 40)) for score in ("A+/A-", "Ave+ Ave-", "AV+-", "60/40", "60%-40%", "A60/40")),
        ({"SCORE": "450.00"}, (100, 0)),
        ({"NS_SCORE": "Pass", "EW_SCORE": ""}, (50, 50)),
        ({"NS_SCORE": "AVG+", "EW_SCORE": "avg+"}, (60, 60)),
        ({"NS_SCORE": "40%", "EW_SCORE": "60%"}, (40, 60)),
        ({"CONTRACT": "A4060", "SCORE": "0"}, (40, 60)),
        ({"CONTRACT": "A-/A+"}, (40, 60)),
        ({"CONTRACT": "Passed", "SCORE": "-"}, (50, 50)),
        ({"PLAYED_BY": "Pass"}, (50, 50)),
    ],
    ids=str,
)
def test_scores_pass_outs_and_averages_are_spelt_in_many_ways(said, percents):
    scored = Scored(usebio(pairs(6) + traveller(1, (said,), (420,), (-50,))))
    assert (scored.percents["1"], scored.percents["2"], scored.places["1"].boards, scored.notes) == (*percents, 1, "")


@pytest.mark.parametrize(
    "play", [{"CONTRACT": "41"}, {"CONTRACT": "4S", "TRICKS": 14}, {"CONTRACT": "4S", "PLAYED_BY": "Q"}]
)
def test_a_doubtful_contract_beside_a_sound_score_is_a_warning(play):
    text = usebio(pairs(4) + "".join(traveller(n, ({**play, "SCORE": 420},), (170,)) for n in range(1, 13)))
    scored, line = Scored(text), text[: text.index("<CONTRACT>")].count("\n") + 1
    assert scored.percents["1"] == 100
    assert f"in doubt: line {line}: " in scored.event.notes[0]
    assert scored.event.notes[10:] == ["More notes of this kind: 2."]


@pytest.mark.parametrize(("preset", "rules", "kept"), [(None, {}, 1), ("ebu", {}, 1), (None, {"method": "butler"}, 0)])
def test_a_note_about_an_assumed_method_goes_once_the_method_is_given(preset, rules, kept):
    event = read_results(usebio(MITCHELL).encode(), "x")
    event.notes = ["The file does not say how it is scored.", "Something else."]
    event.change_rules(preset, rules)
    assert len(event.notes) == kept + 1
