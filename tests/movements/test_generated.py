"""Every kind of movement over its whole range of tables, against the independent inspector."""

from collections import Counter
from math import comb

import pytest

from tests.support.inspector import inspect, meetings, partnerships, played, qf
from topboard.errors import RefusalError
from topboard.movements.balance import quality
from topboard.movements.build import numbered
from topboard.movements.checker import faults
from topboard.movements.plan import Movement, form_of


def made(kind, entrants, rounds=None, boards_per_round=1, **settings):
    form, meet = form_of(kind), 2 if kind == "double_round_robin" else 1
    seated = numbered(Movement(kind=kind, rounds=rounds, boards_per_round=boards_per_round, **settings), form, entrants)
    inspect(seated.sittings, form, entrants, seated.copies, meet)
    found = faults(seated.sittings, form, {(1, ""): seated.copies})
    assert [fault for fault in found if (fault.kind, meet) != ("rematch", 2)] == []
    assert rounds in (None, max(s.round for s in seated.sittings))
    return seated.sittings


def sharing(sittings):
    return {s.table for s in sittings if s.shares_boards}


def test_mitchells_complete_and_curtailed():
    for tables in range(3, 31):
        for rounds in range(1, tables + 1):
            relay = rounds == tables and tables % 2 == 0
            assert sharing(made("mitchell", 2 * tables, rounds)) == ({1, tables} if relay else set())
        assert sharing(made("mitchell", 2 * tables - 1)) == set()


def test_share_and_relay_rests_a_set_between_the_middle_tables():
    assert [s.boards[0] for s in made("mitchell", 16) if s.round == 1] == [1, 2, 3, 4, 6, 7, 8, 1]


def test_switched_mitchells_start_unswitched():
    for tables in range(3, 31):
        for entrants, rounds in ((2 * tables, None), (2 * tables - 1, min(tables - 1, 12))):
            sittings = made("mitchell_switched", entrants, rounds)
            assert all(s.ns == (str(s.table),) for s in sittings if s.round == 1)


def test_in_a_web_everyone_plays_every_board_from_two_copies():
    for tables in range(4, 31, 2):
        for rounds in range(tables // 2, tables):
            sittings = made("web", 2 * tables, rounds)
            assert Counter(s.boards[0] for s in sittings) == dict.fromkeys(range(1, rounds + 1), tables)
            assert sharing(sittings) == set()
        made("web", 2 * tables - 1)


def test_a_web_of_odd_tables_takes_a_third_copy():
    for tables in range(5, 30, 2):
        for rounds in (n for n in range(3, tables, 2) if 3 * n >= tables):
            sittings = made("web", 2 * tables, rounds)
            assert Counter(s.boards[0] for s in sittings) == dict.fromkeys(range(1, rounds + 1), tables)
            assert max(Counter((s.round, s.boards) for s in sittings).values()) <= 3
            assert sharing(sittings) == set()
        made("web", 2 * tables - 1)


def test_a_hesitation_has_a_round_more_than_tables():
    for tables in range(3, 31):
        assert sharing(made("hesitation", 2 * tables, tables + 1)) == (set() if tables % 2 else {1, tables})
        assert sharing(made("hesitation", 2 * tables - 1)) == set()


@pytest.mark.parametrize("tables", range(2, 14))
def test_howells_complete_and_reduced(tables):
    for rounds in range(max(tables, 3), 2 * tables):
        sittings = made("howell", 2 * tables, rounds)
        assert len({s.boards for s in sittings}) == rounds
        assert bool(sharing(sittings)) == ((tables % 2 == 0 and rounds - tables < 2) or (tables, rounds) == (3, 5))
        made("howell", 2 * tables - 1, rounds)
    assert len(meetings(sittings)) == comb(2 * tables, 2)


def test_barometers_of_every_size():
    for tables in range(2, 101):
        rounds = min(2 * tables - 1, 3 + tables % 7)
        assert all(s.boards == (s.round,) for s in made("barometer", 2 * tables - tables % 2, rounds))


@pytest.mark.parametrize("tables", [2, 3, 21, 37, 100])
def test_in_a_complete_barometer_all_play_all(tables):
    assert len(meetings(made("barometer", 2 * tables))) == comb(2 * tables, 2)


def test_round_robins():
    for teams in [*range(2, 31), 99]:
        for kind, cycles in (("round_robin", 1), ("double_round_robin", 2)):
            assert list(meetings(made(kind, teams)).values()) == [2 * cycles] * comb(teams, 2)
        shared = played(made("round_robin", teams, copies=1))
        assert len({s.boards for s in shared}) == comb(teams, 2)


def test_bergers_second_round_and_the_return_matches():
    hosts = {}
    for s in made("double_round_robin", 6):
        hosts.setdefault(s.match, (s.round, *s.ns, *s.ew))
    assert [match[1:] for match in hosts.values() if match[0] == 2] == [("6", "4"), ("5", "3"), ("1", "2")]
    assert len({match[1:] for match in hosts.values()}) == 30


def test_american_whist_for_odd_and_even_teams():
    for teams in range(3, 31):
        for rounds in range(2, teams, 1 + teams % 2):
            sittings = made("american_whist", teams, rounds)
            assert {s.round for s in sittings if s.shares_boards} == ({rounds // 2 + 1} if rounds % 2 else set())
        assert len(meetings(sittings)) == comb(teams, 2)


@pytest.mark.parametrize("players", range(8, 56))
def test_whist_schedules(players):
    sittings = made("individual", players)
    assert len(played(made("individual", players, 5))) == 5 * (players // 4)
    if players % 4 < 2:
        assert list(partnerships(sittings).values()) == [1] * comb(players, 2)
        assert list(meetings(sittings).values()) == [2] * comb(players, 2)
        assert max(Counter(s.entrants for s in sittings if s.sit_out).values(), default=0) == players % 4


@pytest.mark.parametrize("players", [20, *range(28, 32), *range(44, 48), *range(52, 56)])
@pytest.mark.parametrize("boards", [2, 3])
def test_rainbows(players, boards):
    sittings = made("rainbow", players, boards_per_round=boards)
    assert sharing(sittings) == set()
    assert max(meetings(sittings).values()) == boards - 1
    assert {len(s.boards) for s in played(sittings)} == {1 if boards == 3 else 2}


@pytest.mark.parametrize("players", [21, 22, 23])
@pytest.mark.parametrize("boards", [2, 3])
def test_five_table_rainbows_with_players_over(players, boards):
    sittings = made("rainbow", players, boards_per_round=boards)
    assert sharing(sittings) == set()
    assert sum(s.sit_out for s in sittings) == 5 * (players - 20)


HOWELL_QF = dict(zip(range(3, 11), [60.00, 100, 83.33, 100, 91.30, 100, 94.74, 100], strict=True))
UNSWITCHED_QF = [46.00, 46.67, 46.94, 47.32, 47.53, 47.78, 47.93, 48.11, 48.22]
SWITCHED_QF = [67.65, 79.75, 92.00, 91.38, 93.90, 90.03, 89.23, 89.02, 92.97]  # the better of one round and two


@pytest.mark.parametrize(("tables", "least"), HOWELL_QF.items())
def test_balance_of_howells(tables, least):
    assert qf(made("howell", 2 * tables)) >= least


@pytest.mark.parametrize("tables", range(5, 14))
def test_balance_of_mitchells(tables):
    plain, switched = made("mitchell", 2 * tables), made("mitchell_switched", 2 * tables)
    assert qf(plain) == round(quality(plain), 2) == UNSWITCHED_QF[tables - 5]
    assert qf(switched) >= SWITCHED_QF[tables - 5]


@pytest.mark.parametrize("tables", range(4, 21))
def test_balance_of_barometers(tables):
    assert qf(made("barometer", 2 * tables)) >= min(90, HOWELL_QF.get(tables, 90))


@pytest.mark.parametrize(("kind", "entrants", "rounds"), [("howell", 11, 8), ("mitchell_switched", 20, 8)])
def test_the_reported_balance_is_the_definitions(kind, entrants, rounds):
    sittings = made(kind, entrants, rounds, 3)
    assert round(quality(sittings), 2) == qf(sittings)


@pytest.mark.parametrize(
    ("movement", "entrants", "says"),
    [
        (Movement(kind="howell", rounds=9), 8, "cannot have 9 rounds: the nearest is 7"),
        (Movement(kind="web", rounds=8), 22, "cannot have 8 rounds: the nearest is 7 or 9"),
        (Movement(kind="american_whist", rounds=5), 9, "the nearest is 4 or 6"),
        (Movement(kind="barometer", copies=1), 20, "at least 4 are needed"),
        (Movement(kind="howell", winners=2), 8, "one winner"),
        (Movement(kind="howell", first_board=9990), 8, "stop at 9999"),
        (Movement(kind="howell", phantom=3), 8, "cannot be left out"),
    ],
)
def test_impossible_movements_are_refused(movement, entrants, says):
    with pytest.raises(RefusalError, match=says):
        numbered(movement, form_of(movement.kind), entrants)
