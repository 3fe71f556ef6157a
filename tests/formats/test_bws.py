"""Bridgemate's file, by rows of each kind. Nobody is vulnerable on board 1, and North-South are on board 2."""

import pytest

from tests.support.access import database
from tests.support.bws import evening, player, result, seating
from topboard.errors import InputError
from topboard.formats.event_file import SECTIONS_ASSUMED
from topboard.formats.results import read_results
from topboard.formats.script import played_to_the_end, tournament_of

ONE, TWO, THREE = ROUND = [seating(table, 1, table, table + 3, 1) for table in (1, 2, 3)]
GAME, PART, DOWN = "4 S/N/=", "2 S/S/+2", "4 S/N/-1"  # 420, 170, -50
PLAYED = [result(ONE, GAME), result(TWO, PART), result(THREE, DOWN)]
IN_ORDER = {"1": 100, "2": 50, "3": 0, "4": 0, "5": 50, "6": 100}
HANDS = {
    f"{seat}{suit}": "AKQJT98765432" if n == m else None
    for n, seat in enumerate(("North", "East", "South", "West"))
    for m, suit in enumerate(("Spades", "Hearts", "Diamonds", "Clubs"))
}


def read(*arguments, **tables):
    return read_results(database(evening(*arguments, **tables)), "night.bws")


def percents(event):
    places = played_to_the_end(event)[0].standings().places()
    return {place.id: round(place.percent, 2) for place in places if place.percent is not None}


def scores(event):
    return {place.id: place.score for place in tournament_of(event).standings().places()}


def names(event):
    return {each.id: [(p.name, p.member) for p in each.players] for each in event.entrants if each.players}


@pytest.mark.parametrize(
    ("entered", "board", "score"),
    [("3 NT/W/+1", 1, -430), ("4 S x/S/-2", 2, -500), ("1 C xx/E/=", 2, -230), ("PASS", 1, 0), ("4 H/NS/=", 2, 620)],
)
def test_contracts_score_by_law_77(entered, board, score):
    seated = seating(1, 1, 1, 2, board)
    (scored,) = tournament_of(read([seated], [result(seated, entered, LeadCard="C10")])).entered()
    assert (scored.outcome.score, scored.outcome.lead) == (score, "CT" if score else None)
    assert scored.outcome.declarer != "N"  # a side alone names no seat


def test_the_highest_id_counts_wherever_its_row_is_stored():
    tables = evening(ROUND, [result(ONE, "7 NT/N/-9"), result(TWO, "6 S/N/=", Erased=True), *PLAYED])
    tables["ReceivedData"].reverse()
    assert percents(read_results(database(tables), "night.bws")) == IN_ORDER


def test_an_erased_result_and_an_unplayed_round_stay_seated():
    event = read([*ROUND, seating(1, 2, 1, 6, 2, CustomBoards="2, 5")], [*PLAYED, result(THREE, DOWN, Erased=True)])
    state = tournament_of(event)
    assert [(s.round, s.table, s.boards) for s in state.seating.sittings()][2:] == [(1, 3, (1,)), (2, 1, (2, 5))]
    assert [each.table for each in state.entered()] == ["1", "2"]
    assert "Boards of the movement that have no score: 3." in event.notes


def test_an_award_is_north_souths_first_and_the_others_are_factored():
    """By Neuberg, the better of two results among three has (2 + 1) * 3 / 2 - 1 = 3.5 of 4."""
    event = read(ROUND, [*PLAYED[:2], result(THREE, "40%-60%")])
    assert percents(event) == {"1": 87.5, "2": 12.5, "3": 40, "4": 12.5, "5": 87.5, "6": 60}


@pytest.mark.parametrize(
    ("entered", "status", "said"),
    [
        ("Not played", "not_played", "not ranked: 3, 6"),
        ("Arbitral score", "pending", "Table 3, round 1, board 1: the director's score is not in the file"),
        ("7 NT/N/+1", "pending", "'7 NT N +1' is not a possible result"),
        ("4 S/N/", "pending", "'4 S N' is not a possible result"),
        ("Late", "pending", "the remark 'Late' is not known"),
    ],
)
def test_a_board_without_a_score_is_noted(entered, status, said):
    event = read(ROUND, [*PLAYED[:2], result(THREE, entered)])
    assert (event.rows[2].outcome.status, event.final) == (status, status != "pending")
    assert said in " ".join(event.notes)
    assert percents(event)["1"] == 87.5


@pytest.mark.parametrize("pairs", [{}, {"PairNS": 4, "PairEW": 1}])
def test_a_table_that_sat_the_other_way(pairs):
    event = read(ROUND, [result(ONE, GAME, Remarks="Wrong direction", **pairs), *PLAYED[1:]])
    assert percents(event) == IN_ORDER | {"1": 0, "4": 100}


def test_a_result_outside_the_movement_counts_and_is_noted():
    event = read([ONE, TWO], PLAYED)
    assert percents(event) == IN_ORDER
    assert "Table 3, round 1, board 1: the result does not follow the movement" in " ".join(event.notes)


def mitchell(offset=0, section=1):
    return [
        seating(t + 1, r + 1, t + 1, (t - r) % 3 + 1 + offset, (t + r) % 3 + 1, section=section)
        for r in range(3)
        for t in range(3)
    ]


def by_table(movement):
    """The lower the table, the more North makes."""
    return [result(each, f"1 NT/N/+{7 - each['Table'] - 3 * (each['Section'] - 1)}") for each in movement]


def test_a_mitchell_with_two_winners_has_two_pairs_of_each_number():
    event = read(mitchell(), by_table(mitchell()), PlayerNumbers=[player(2, "E", "17", "Ada Quill")])
    assert percents(event) == {"1NS": 100, "2NS": 50, "3NS": 0, "1EW": 50, "2EW": 50, "3EW": 50}
    assert all(each.field == each.id[1:] for each in event.entrants)
    assert names(event) == {"2EW": [("Ada Quill", "17")]}


@pytest.mark.parametrize(("winners", "fields"), [(0, {"NS", "EW"}), (2, {"NS", "EW"}), (1, {None})])
def test_pairs_that_never_change_direction_are_ranked_apart_unless_the_file_has_one_winner(winners, fields):
    event = read(mitchell(3), by_table(mitchell(3)), {"Winners": winners})
    assert {each.field for each in event.entrants} == fields


@pytest.mark.parametrize(
    ("offset", "missing", "column", "number", "gone"),
    [(0, 3, "NSPair", 3, "3NS"), (0, -3, "EWPair", 3, "3EW"), (3, 6, "EWPair", 6, "6"), (3, 0, "EWPair", 6, "6")],
)
def test_the_missing_pairs_opponents_sit_out(offset, missing, column, number, gone):
    movement = mitchell(offset)
    idle = [each for each in movement if each[column] == number]
    results = [*by_table([each for each in movement if each not in idle]), result(idle[0], "Not played")]
    for each in () if missing else idle:
        each[column] = 0
    state = tournament_of(read(movement, results, {"MissingPair": missing}))
    assert (len(state.entrants), gone in state.entrants) == (5, False)
    assert sum(s.sit_out for s in state.seating.sittings()) == 3


def test_a_late_pair_in_the_missing_pairs_place_is_scored():
    assert percents(read(ROUND, PLAYED, {"MissingPair": 6})) == IN_ORDER


def test_sections_are_one_field_unless_their_deals_differ():
    movement = mitchell(3) + mitchell(3, section=2)
    deals = [{"Section": section, "Board": 1, **HANDS} for section in (1, 2)]
    event = read(movement, by_table(movement), HandRecord=deals)
    assert [percents(event)[who] for who in ("A1", "A3", "B1", "B3")] == [100, 60, 40, 0]
    assert SECTIONS_ASSUMED in event.notes
    assert event.deals[0].pbn == "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432"
    deals[1] |= {"NorthSpades": "KQJT98765432", "NorthHearts": "A", "EastSpades": "A", "EastHearts": "KQJT98765432"}
    event = read(movement, by_table(movement), HandRecord=deals)
    assert ([percents(event)[who] for who in ("A1", "A3", "B1", "B3")], event.deals) == ([100, 0, 100, 0], [])


def test_a_faulty_deal_stops_no_score():
    event = read(ROUND, PLAYED, HandRecord=[{"Section": 1, "Board": 1, **HANDS, "EastSpades": "A"}])
    assert "The deals are left out: board 1: ♠A is dealt twice, to North and East." in event.notes
    assert percents(event) == IN_ORDER


def test_the_scoring_type_gives_the_method():
    """420 is 6 IMPs from the datum of 170, and 10 from -50."""
    assert scores(read(ROUND, PLAYED, {"ScoringType": 2}))["1"] == 6
    assert scores(read(ROUND, PLAYED, {"ScoringType": 3}))["1"] == (6 + 10) / 2


def test_names_come_from_the_starting_seats_and_the_list_of_members():
    seats = [
        player(1, "S", "0042"),
        player(1, "N", "7", "Wilhelmina Featherb"),
        player(2, "E", "0", "Cy Guest"),
        player(3, "N", None),
    ]
    listed = [(7, "Wilhelmina Featherby"), (42, "Łucja Węgorz"), (99, "Stayed Home")]
    session = [{"ID": 1, "Name": "Heron Club", "Date": "2025-03-04 00:00:00"}]
    members = [{"ID": number, "Name": name} for number, name in listed]
    event = read(ROUND, PLAYED, PlayerNumbers=seats, PlayerNames=members, Session=session)
    assert names(event) == {"1": [("Wilhelmina Featherby", "7"), ("Łucja Węgorz", "0042")], "5": [("Cy Guest", "")]}
    assert (event.name, event.date) == ("Heron Club", "2025-03-04")


def test_an_individual_ranks_each_player():
    movement = [seating(1, 1, 1, 3, 1, South=2, West=4), seating(2, 1, 5, 7, 1, South=6, West=8)]
    results = [
        result(each, made, South=each["South"], West=each["West"])
        for each, made in zip(movement, (GAME, PART), strict=True)
    ]
    event = read(movement, results, PlayerNumbers=[player(2, "W", "5", "Hal Vane")])
    assert percents(event) == dict.fromkeys("1278", 100) | dict.fromkeys("3456", 0)
    assert (event.form, names(event)) == ("individual", {"8": [("Hal Vane", "5")]})


@pytest.mark.parametrize(
    ("rooms", "section", "away"),
    [
        ([seating(1, 1, 1, 2, 1), seating(2, 1, 2, 1, 1)], {}, "2"),
        ([seating(1, 1, 1, 2, 1), seating(1, 1, 2, 1, 1, section=2)], {"ScoringType": 4}, "2"),
        ([seating(1, 1, 1, 201, 1), seating(1, 1, 101, 301, 1, section=2)], {"ScoringType": 4}, "101"),
    ],
)
def test_a_teams_match_is_scored_by_imps(rooms, section, away):
    groups = [{"Section": each["Section"], "Table": each["Table"], "Group": 1} for each in rooms]
    seats = [
        player(1, "N", "1", "Ada Quill"),
        player(rooms[1]["Table"], "E", "2", "Ben Rook", Section=rooms[1]["Section"]),
    ]
    event = read(rooms, [result(rooms[0], GAME), result(rooms[1], PART)], section, Tables=groups, PlayerNumbers=seats)
    event.change_rules(None, {"matches": {"scale": "imps"}})
    assert scores(event)["1"] == 6  # 420 - 170
    assert [each.id for each in event.entrants] == ["1", away]
    assert names(event) == {"1": [("Ada Quill", "1"), ("Ben Rook", "2")]}


def test_east_west_give_their_numbers_before_they_move():
    section = {"Tables": 3, "EWMoveBeforePlay": 1}
    event = read(ROUND, PLAYED, section, PlayerNumbers=[player(3, "E", "1", "Ada Quill")])
    assert names(event) == {"4": [("Ada Quill", "1")]}


@pytest.mark.parametrize(
    ("tables", "cause"),
    [
        (evening(ROUND, []), "has no results yet"),
        (evening(ROUND, PLAYED, {"ScoringType": 4}), "which pairs make up each team"),
        (evening([seating(1, 1, 1, 4, 1, 30_000)], PLAYED), "boards for table 1 in round 1"),
        ({"Recipes": [{"ID": 1}]}, "not Bridgemate's, or is damaged: it has no table ReceivedData"),
        (evening(ROUND, [{"Section": 1}]), "no column Table in its table ReceivedData"),
    ],
)
def test_what_cannot_be_scored_is_refused_with_its_cause(tables, cause):
    with pytest.raises(InputError, match=f"^night.bws: .*{cause}"):
        read_results(database(tables), "night.bws")
