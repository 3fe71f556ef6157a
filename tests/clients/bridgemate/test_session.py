"""What the units are started with, and names and calls."""

from dataclasses import replace

import pytest

from tests.support.data_connector import CONTINUE, INITIALIZE
from tests.support.hall import barometer, deal
from tests.support.linked import Linked, linked, until
from tests.support.teams import match
from topboard import commands
from topboard.errors import RefusalError
from topboard.model.entrant import Entrant, Player
from topboard.model.member import Member
from topboard.model.result import Outcome
from topboard.model.sitting import Sitting
from topboard.movements.plan import Movement


def seating(sittings):
    return commands.PublishSeating(sittings=tuple(sittings))


def movement(kind, sections=(), **settings):
    return commands.SetMovement(movement=Movement(kind=kind, boards_per_round=2, **settings), sections=sections)


def shown(round):
    return round.pair_ns, round.pair_ew, round.low_board_number, round.high_board_number


async def test_sections_and_a_half_table(server, plain_units):
    units, deals = plain_units, commands.SetDeals(deals=(deal(1), deal(99)))
    seated = movement("mitchell", ("Open", "A"))
    async with linked(server, units, seated, deals, entrants=19, rules={"sections": "apart"}) as event:
        state = await event.settled()
        for each in state.seating.sittings():
            ns, ew = (int(side[0]) if side else 0 for side in (each.ns, each.ew))
            boards = (0, 0) if each.sit_out else (each.boards[0], each.boards[-1])
            letters = {"A": "A", "Open": "B"}[each.section]
            assert shown(units.round(f"{letters}{each.table}", each.round)) == (ns, ew, *boards)
        assert [each.winners for each in units.sections.values()] == [2, 2]
        assert sorted(units.deals) == [(1, 1), (2, 1)]
        assert (units.deals[1, 1].north_spades, units.deals[1, 1].west_clubs) == ("AK64", "7654")
        assert units.logins == {("77", "abc")}
        units.enter("B2", 1, 3, "4S", "N", 10)
        assert (await event.result("Open2", 1, 3)).outcome.score == 420


async def test_numbers_may_repeat_between_directions_and_ids_need_none(server, plain_units):
    ids = {"1NS": "NS", "2NS": "NS", "1EW": "EW", "Owls": "EW"}
    sittings = [Sitting(round=1, table=n, ns=(f"{n}NS",), ew=(ew,), boards=(n,)) for n, ew in ((1, "1EW"), (2, "Owls"))]
    entrants = [Entrant(id=who, field=field) for who, field in ids.items()]
    async with linked(server, plain_units, seating(sittings), entrants=entrants) as event:
        assert [shown(plain_units.round(n, 1))[:2] for n in (1, 2)] == [(1, 1), (2, 3)]
        plain_units.enter(1, 1, 1, "4S", "E", 10)
        result = await event.result(1, 1, 1)
        assert (result.ns, result.ew, result.outcome.score) == (("1NS",), ("1EW",), -420)


async def test_an_individual_names_every_seat_in_every_round(server, units):
    entrants = [Entrant(id=str(n), players=(Player(name=f"Player {n}"),) * (n > 1)) for n in range(1, 9)]
    async with linked(server, units, movement("individual"), entrants=entrants, form="individual") as event:
        state = await event.settled()
        for each in state.seating.sittings():
            names = [units.name_at(each.table, seat, each.round) for seat in "NSEW"]
            assert names == [f"Player {who}" if who != "1" else "1" for who in each.entrants]
        assert state.entrants["1"].players == ()
        first = next(each for each in state.seating.rounds[1].sittings if "1" in each.entrants)
        units.sit(first.table, "NSEW"[first.entrants.index("1")], first_name="Ann", last_name="Ace")
        units.enter(first.table, 1, first.boards[0], "PASS")
        state = await event.settled()
        assert state.entrants["1"].names == ["Ann Ace"]
        assert [(each.ns, each.ew) for each in state.entered()] == [(first.ns, first.ew)]


async def test_the_segments_of_a_match_are_rounds_and_its_scores_stay_secret(server, units):
    sittings = [*match("1", "2", (1, 2)), *match("1", "2", (3, 4), segment=2)]
    teams = [Entrant(id="1", team="Night Owls"), Entrant(id="2", team="Larks")]
    members = commands.SetMembers(members=(Member(member="7", name="Ann Ace"),))
    async with linked(server, units, seating(sittings), members, entrants=teams, form="teams") as event:
        second = units.round(1, 2)
        assert (*shown(second), second.team_ns, second.team_ew) == (1, 2, 3, 4, 1, 2)
        assert (second.mates_table_table_number, second.mates_table_round_number) == (2, 2)
        assert units.name_at(2, "E") == "Night Owls"
        assert (units.settings2["A"].show_results, units.settings3["A"].bm3_view_results) == (False, 0)
        units.enter(2, 2, 3, "4S", "N", 10)
        units.sit(2, "W", player_number="7")
        state = await event.settled()
        assert [(each.slot, each.ns) for each in state.entered()] == [((1, "2", 3), ("2",))]
        assert [each.players for each in state.entrants.values()] == [(Player(name="Ann Ace", member="7"),), ()]


@pytest.mark.parametrize(
    ("reveal", "second", "third"),
    [
        ({"hands": "at_once"}, (True, True, 1), (2, 1, 1)),
        ({"travellers": "round_end", "hands": "at_once"}, (False, False, 1), (3, 0, 1)),
        ({"travellers": "never", "tables": {"when": "final"}}, (False, False, 0), (0, 0, 0)),
        ({"tables": {"frozen_after": 2}}, (True, False, 0), (2, 0, 0)),
    ],
)
async def test_settings_follow_the_reveal_rules(server, plain_units, reveal, second, third):
    async with linked(server, plain_units, seating(barometer(4, 3))) as event:
        await event.director.do(commands.ChangeReveal(reveal=reveal))
        pin = (await event.settled()).bridgemates.pin
        two, three = plain_units.settings2["A"], plain_units.settings3["A"]
        assert (two.show_results, two.bm2_view_hand_record, two.bm2_ranking) == second
        assert (three.bm3_view_results, three.bm3_view_handrecord, three.bm3_ranking) == third
        assert two.bm2_pi_ncode == three.bm3_pi_ncode == pin


async def test_names_and_member_numbers(server, units):
    known = (Player(name="Cy van Club", member="9"), Player(name="Di Diamond", member="8", private=True))
    entrants = [Entrant(id="1"), Entrant(id="2", players=known), Entrant(id="3"), Entrant(id="4")]
    members = commands.SetMembers(members=(Member(member="007", name="Ann Ace"),))
    async with linked(server, units, seating(barometer(2, 2)), members, entrants=entrants) as event:
        assert [units.name_at(1, seat) for seat in "EWN"] == ["Cy van Club", "N.N.", None]
        assert sorted(units.players) == ["007", "9"]
        units.sit(1, "S", player_number="7")
        units.sit(1, "N", first_name="Bo", last_name="Void")
        units.sit(2, "N", player_number="555")
        units.sit(1, "W", player_number="9", is_player_swap=True)
        state = await event.settled()
        assert state.entrants["1"].players == (Player(name="Bo Void"), Player(name="Ann Ace", member="007"))
        assert state.entrants["2"].players == known[::-1]
        assert state.entrants["3"].players == (Player(member="555"),)
        await event.director.do(commands.GiveNames(entrant="1", players=(Player(name="Bob Void"), Player(name="Eve"))))
        await event.stop()
        event.start()
        assert (await event.settled()).entrants["1"].names == ["Bob Void", "Eve"]
        assert units.name_at(1, "N") == "Bob Void"


async def test_calls(server, units):
    async with linked(server, units, seating(barometer(4, 3))) as event:
        for _ in range(2):  # in the same minute
            units.call(2, 1)
            call = (await event.settled()).calls.waiting["2"]
            await event.stop()
            await event.director.do(commands.AnswerCall(table="2", call=call.call))
            event.start()
            assert not (await event.settled()).calls.waiting
            assert units.calls["A", 2] == 3
        units.call(3, 1)
        assert list((await event.settled()).calls.waiting) == ["3"]
        units.call(3, 1, status=2)
        assert not (await event.settled()).calls.waiting


async def test_an_event_that_units_cannot_play_is_refused_with_the_reason(server, plain_units):
    sittings = [replace(each, boards=(1, 3)) for each in barometer(2, 1)]
    async with linked(server, plain_units, seating(sittings), entrants=4, start=False) as event:
        event.start()
        with pytest.raises(RefusalError, match="only boards in one run, and table 1 has 1, 3 in round 1"):
            await event.task
        assert not plain_units.asked


async def test_the_link_waits_for_a_seating_and_follows_a_new_one_without_clearing_the_units(server, plain_units):
    async with linked(server, plain_units, entrants=12, start=False) as event:
        event.start()
        await event.reaches("not_seated")
        await event.director.do(movement("mitchell", ("A", "B")))
        await event.settled()
        await event.director.do(commands.ClearSeating())
        await event.director.do(movement("howell", ("C",)))
        await event.settled()
        assert list(plain_units.sections) == ["C"]
        assert (len(plain_units.sections["C"].tables), plain_units.asked[INITIALIZE]) == (6, 1)
        assert "C" in plain_units.settings2


async def test_the_units_are_started_once_even_if_the_answer_is_lost(server, plain_units):
    plain_units.cut_after.add(INITIALIZE)
    async with linked(server, plain_units, seating(barometer(4, 3))) as event:
        assert (await event.state()).bridgemates.units.loaded
        assert (plain_units.asked[INITIALIZE], plain_units.asked[CONTINUE]) == (1, 1)


async def test_software_that_has_lost_the_event_is_loaded_again_only_when_the_director_asks(server, units):
    async with linked(server, units, seating(barometer(4, 3))) as event:
        units.enter(1, 1, 1, "4S", "N", 10)
        await event.settled()
        with units.lock:
            units.forget()
        await event.reaches("unknown_event")
        assert units.asked[INITIALIZE] == 1
        await event.director.do(commands.UseBridgemates(reload=True))
        state = await event.settled()
        assert (units.asked[INITIALIZE], units.holds(1, 1, 1).total_tricks) == (2, 10)
        assert len(state.versions((1, "1", 1))) == 1


async def test_the_next_session_is_loaded_when_the_last_result_is_in_and_the_units_never_go_back(server, plain_units):
    first = barometer(2, 1)
    second = [replace(each, round=2, session=2, ns=each.ew, ew=each.ns) for each in first]
    command = commands.PublishSeating(sittings=(*first, *second), allow=("rematch",))
    async with linked(server, plain_units, command, entrants=4) as event:
        plain_units.enter(1, 1, 1, "4S", "N", 10)
        await event.settled()
        assert plain_units.asked[INITIALIZE] == 1
        plain_units.enter(2, 1, 1, "4S", "N", 11)
        await until(lambda: plain_units.asked[INITIALIZE] == 2)
        await event.rule(2, 1, 1, Outcome(status="deleted"))
        await event.rule(1, 1, 1, Outcome(status="deleted"))
        plain_units.enter(1, 1, 1, "PASS")
        result = await event.result(1, 2, 1)
        assert (result.session, result.ns, plain_units.asked[INITIALIZE]) == (2, ("2",), 2)


async def test_something_that_is_refused_is_shown_and_tried_again_while_results_come_in(server, plain_units):
    async with linked(server, plain_units, seating(barometer(4, 3))) as event:
        plain_units.refusing.add(13)
        await event.director.do(commands.SetDeals(deals=(deal(1),)))
        plain_units.enter(1, 1, 1, "4S", "N", 10)
        await until(lambda: not plain_units.unaccepted())
        assert "PutHandrecords" in (await event.reaches("rejected")).reason
        assert len((await event.state()).entered()) == 1
        plain_units.refusing.clear()
        await event.settled()
        assert list(plain_units.deals) == [(1, 1)]


async def test_a_second_link_waits_and_takes_over(server, plain_units):
    async with linked(server, plain_units, seating(barometer(4, 3))) as event:
        other = Linked(server, event.director, plain_units)
        other.start()
        try:
            await until(lambda: other.told)
            assert other.told[0].startswith("Another link")
            await event.stop()
            plain_units.enter(1, 1, 1, "4S", "N", 10)
            assert (await other.result(1, 1, 1)).outcome.score == 420
        finally:
            await other.stop()
