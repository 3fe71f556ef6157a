"""Ordinary mishaps, and what the director is told and can take back."""

from collections import Counter

import pytest

from tests.support.room import Room, at_table
from tests.support.views import shown
from tests.tournament.test_changing_field import fixed
from tests.tournament.test_undo import listed
from topboard import commands
from topboard.bridge.contract import possible_scores
from topboard.draws.plan import MonradPlan
from topboard.formats.entries.lists import numbers_in_use, read_entries
from topboard.model.entrant import Entrant, Player
from topboard.model.match import MatchRuling
from topboard.model.result import Artificial, Outcome
from topboard.movements.plan import Movement
from topboard.tournament.matches.bracket import bracket
from topboard.tournament.registry import command_from
from topboard.views.preview import preview
from topboard.views.suspects import SuspectFinder

AVERAGES = Outcome(ns_award=Artificial(), ew_award=Artificial())


def sitting_out(room, number):
    absent = room.state.attendance.absent(number)
    return [who for s in room.sittings(number) if s.sit_out for who in s.entrants if who not in absent]


def drawn(form, entrants, rounds_played, **plan):
    room = Room(entrants, form)
    room.do(commands.StartMonrad(plan=MonradPlan(rounds=7, boards_per_round=2, seed="1", lag=1, **plan)))
    for number in range(1, rounds_played + 1):
        while draft := room.state.pending_draft:
            room.do(commands.PublishDraft(round=draft.sittings[0].round, draw=draft.draw))
        room.play_round(number)
    return room


@pytest.mark.parametrize("entrants", [9, 10])
@pytest.mark.parametrize("form", ["pairs", "teams"])
def test_after_a_change_of_field_at_most_one_sits_out_and_nobody_twice(form, entrants):
    room = drawn(form, entrants, 3)
    assert room.state.seating.last_round == 5
    changes = [commands.EnterLate(entrants=(Entrant(id="20"),), from_round=4)]
    for who in room.state.entrants:
        changes += [
            commands.Withdraw(entrant=who, from_round=4),
            commands.SetAway(entrant=who, from_round=4, through_round=5),
        ]
    for command in changes:
        room.change(command)
        assert [len(sitting_out(room, number)) for number in (4, 5)] == [1 - entrants % 2] * 2
        assert max(Counter(who for number in range(1, 6) for who in sitting_out(room, number)).values()) == 1
        assert room.attention() == []
        room.do(commands.Undo(version=command.id))


def test_a_draft_that_a_change_of_places_has_given_a_rematch_is_drawn_anew():
    room = drawn("pairs", 8, 1, publish="draft")
    draft = room.state.pending_draft
    one, other = draft.sittings[0].entrants
    (opponent,) = set(room.seat_of(one, 2).entrants) - {one}
    room.do(commands.EditDraw(round=2, draw=room.draw(2), exchange=(opponent, other)))
    assert {one, other} not in [set(s.entrants) for s in room.state.pending_draft.sittings]
    assert room.send(commands.PublishDraft(round=3, draw=draft.draw)).code == "seating_changed"


def test_a_second_sit_out_is_warned_of_and_stays_listed():
    room = drawn("pairs", 9, 1)
    first, second = (sitting_out(room, number)[0] for number in (1, 2))
    verdict = room.do(commands.EditDraw(round=2, draw=room.draw(2), exchange=(first, second), allow=("rematch",)))
    assert f"{first} sits out in rounds 1 and 2." in verdict.reason
    assert [item["details"]["entrant"] for item in room.attention("second_sit_out")] == [first]


def offered(room, code, **recorded):
    """The items that the preview names, after the change and their mends have been made."""
    told = shown(
        preview, room.state, data={"type": "record_sitting", "id": "real", "round": 2, "table": "1", **recorded}
    )
    items = [item for item in told["attention"] if item["code"] == code and item["details"]["round"] == 2]
    room.do(command_from(told["command"]))
    assert [item for item in room.attention(code) if item["details"]["round"] == 2] == items
    for item in items:
        room.do(command_from({**item["details"]["mend"], "id": item["id"][:64]}))
    assert [item for item in room.attention(code) if item["details"]["round"] == 2] == []
    return items


def test_boards_that_a_pair_has_had_are_named_with_the_award():
    room = fixed(10, "mitchell")
    room.play_round(1)
    room.play_round(2)
    assert [item["details"]["board"] for item in offered(room, "needs_award", boards=[1, 2])] == [1, 2]
    got = room.state.results[2, "1", 1].outcome  # North-South had them in round 1
    assert (got.ns_award.grade, got.ew_award.grade) == ("average_minus", "average_plus")


def test_a_pair_that_is_seated_elsewhere_is_named_with_the_other_tables_mend():
    room = fixed(10, "mitchell")
    room.play_round(1)
    room.play_round(2)
    here, there = room.sittings(2)[0], room.sittings(2)[2]
    (item,) = offered(room, "two_places", ew=there.ew)
    assert (item["details"]["entrant"], item["details"]["tables"]) == (there.ew[0], ["1", "3"])
    assert room.state.results[there.slots[0]].ew == here.ew


def test_an_entry_with_no_number_gets_a_free_one_and_the_same_people_keep_theirs():
    present = [Entrant(id="1", players=(Player(name="Al"), Player(name="Cy"))), Entrant(id="2")]

    def numbers(text, begun):
        found = read_entries(text, "pairs", present=present, reserved=numbers_in_use(present, begun=begun))
        return [entrant.id for entrant in found.entrants]

    assert [numbers("Di - Ed", begun) for begun in (False, True)] == [["2"], ["3"]]
    assert numbers("Di - Ed\nCy - Al", True) == ["3", "1"]


def test_a_score_that_no_contract_gives_is_suspect():
    room = fixed(8, "howell")
    assert {-50, 70, 420, 7600} - possible_scores("EW") == set()
    assert {10, -30, 620, -420} & possible_scores("EW") == set()
    for slot, score in zip(room.sittings(1)[0].slots, (10, 620), strict=True):  # boards 1 and 2
        room.do(room.result(*slot, Outcome(score=score)))
    assert [(row["board"], row["reasons"]) for row in SuspectFinder(room.indexes).page()["suspects"]] == [
        (1, ["score"])
    ]


@pytest.mark.parametrize("by_undo", [True, False])
def test_a_round_with_only_awards_is_dropped_and_can_be_put_back(by_undo):
    room = fixed(8, "howell")
    room.play_round(1)
    last = room.sittings(7)
    room.do(room.result(*last[0].slots[0], AVERAGES))
    dropped = room.change(commands.SetLastRound(round=6))
    assert (room.state.seating.last_round, {place.boards for place in room.places().values()}) == (6, {2})
    assert room.send(commands.SetLastRound(round=8)).details == {"most": 7}
    room.do(commands.Undo(version=dropped.id) if by_undo else commands.SetLastRound(round=7))
    assert (room.sittings(7), len(room.state.entered(7))) == (last, by_undo)


def total(room, match, home_imps, away_imps, **more):
    home, away = room.state.fixtures[match].teams
    imps = {"home_imps": home_imps, "away_imps": away_imps}
    return room.do(commands.SubmitMatchTotal(match=match, home=home, away=away, **imps, **more))


def test_a_semi_final_is_corrected_after_the_final_has_begun():
    room = Room(4, "teams")
    room.do(commands.StartKnockout(seeds=("1", "2", "3", "4"), boards_per_segment=2))
    first = total(room, "K1.1", 20, 10)
    total(room, "K1.2", 20, 10)
    total(room, "K2.1", 20, 10)
    total(room, "K1.1", 10, 20, replaces=first.id)
    assert {who: place.rank for who, place in room.places().items()} == {"1": 1, "2": 2, "3": 3, "4": 3}
    assert bracket(room.state, room.state.knockout, room.state.scorer)[2][0].winner == "1"
    (item,) = room.attention("bracket_conflict")
    room.do(commands.Dismiss(items=(item["id"],)))
    assert room.attention("bracket_conflict") == [item]
    room.do(commands.RuleOnMatch(match="K1.1", ruling=MatchRuling(winner=item["details"]["entrant"])))
    assert room.attention("bracket_conflict") == []


def test_a_team_that_is_recorded_in_two_matches_does_not_go_on_to_meet_itself():
    room = Room(4, "teams")
    room.do(commands.StartKnockout(seeds=("1", "2", "3", "4"), boards_per_segment=2))
    room.change(commands.RecordSitting(round=1, table="3", ns=("1",)))
    total(room, "K1.1", 20, 10)
    total(room, "K1.2", 20, 10)
    assert (room.state.seating.last_round, len(room.attention("two_places"))) == (1, 1)


def test_make_final_warns_of_a_tied_final():
    room = Room(2, "teams")
    room.do(commands.StartKnockout(boards_per_segment=2))
    total(room, "K1.1", 9, 9)
    assert room.do(commands.MakeFinal()).code == "match_tied"


def test_the_history_has_every_kind_of_change_and_each_can_be_undone_in_turn():
    room = Room(8)
    before = room.rebuilt()
    sent = [room.do(commands.SetMovement(movement=Movement(kind="howell", rounds=4))).id]
    sent.append(room.change(commands.SetLastRound(round=2)).id)
    for command in (
        commands.StartMonrad(plan=MonradPlan(rounds=4)),
        commands.DrawNow(round=3),
        commands.EnterLate(entrants=(Entrant(id="9"),), from_round=3),
        commands.Adjust(entrant="1", amount=-2),
        commands.GiveNames(entrant="2", players=(Player(name="Ann Ace"),)),
        commands.ChangeRules(rules={"sit_out": "average"}),
    ):
        sent.append(room.do(command).id)
    sent.append(room.do(commands.Redraw(round=3, draw=room.draw(3))).id)
    told = [(each["version"], each["others"][0]["kind"]) for each in listed(room)][: len(sent)]
    kinds = ["movement", "round", "plan", "drawn", "absence", "adjustment", "entrant", "rules", "drawn"]
    assert told[::-1] == list(zip(sent, kinds, strict=True))
    for version in reversed(sent):
        room.send(commands.Undo(version=version))
    state = room.state
    assert (state.seating.rounds, state.entrants, state.rules, state.plan) == ({}, before.entrants, before.rules, None)


def test_an_undo_keeps_later_changes_to_other_settings_and_never_takes_away_played_boards():
    room = Room(8)
    seated = room.do(commands.SetMovement(movement=Movement(kind="howell")))
    butler = room.do(commands.ChangeRules(rules={"method": "butler"}))
    room.do(commands.ChangeRules(rules={"sit_out": "average"}))
    room.do(commands.Undo(version=butler.id))
    assert (room.state.rules.method, room.state.rules.sit_out) == ("matchpoints", "average")
    room.do(room.result(*room.sittings(1)[0].slots[0]), at_table("1"))
    assert room.send(commands.Undo(version=seated.id)).code == "play_started"
