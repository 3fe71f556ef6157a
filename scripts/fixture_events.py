"""Small events with invented players that between them store every kind of fact.

Each is a generator of commands. It sees the tournament's state as it stands after the command before.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import date
from typing import Any

from topboard.club.changes.office import ChangeSettings, SetSeries
from topboard.club.changes.people import AddPerson, PersonDetails
from topboard.club.changes.protocol import ClubCommand
from topboard.club.changes.staff import AddStaff
from topboard.club.series import SeriesRules
from topboard.log.protocol import Stamp
from topboard.model.deal import STRAINS
from topboard.model.shapes import to_plain
from topboard.model.sitting import draw_id
from topboard.tournament.state import Tournament
from topboard_clients.players import invented_entrants, play_board


@dataclass(frozen=True)
class Sent:
    command: dict[str, Any]
    stamp: Stamp
    status: str


Commands = Iterator[Sent]

_HANDS = {"N": "AKQJT98765432...", "E": ".AKQJT98765432..", "S": "..AKQJT98765432.", "W": "...AKQJT98765432"}
_GAME = {"contract": "4S", "declarer": "N", "tricks": 10}


def _director(kind: str, /, **fields: Any) -> Sent:
    return Sent(
        {"type": kind, **fields}, Stamp(role="director", staff_role="director", author="Dot Director"), "accepted"
    )


def _table(at: str, kind: str, /, status: str = "accepted", device: str = "first", **fields: Any) -> Sent:
    return Sent({"type": kind, **fields}, Stamp(role="table", table=at, device=device), status)


def _open(name: str, form: str, entrants: int, **settings: Any) -> Commands:
    yield _director("create_tournament", name=name, form=form, date="2026-01-15", club="Invented Club", **settings)
    field = invented_entrants(entrants, {"pairs": 2, "teams": 4, "individual": 1}[form], 1)
    yield _director("set_entrants", entrants=[to_plain(entrant) for entrant in field])


def _play(state: Tournament, number: int) -> Commands:
    seated = state.seating.rounds[number]
    for slot in sorted(seated.missing):
        sitting = state.seating.sitting_for(slot)
        assert sitting is not None
        outcome = to_plain(play_board(slot.board, sitting.ns, sitting.ew, 1))
        fields = {"draw": seated.draw, "ns": sitting.ns, "ew": sitting.ew, **slot._asdict()}
        deleted = state.results.get(slot)
        yield _table(slot.table, "submit_result", outcome=outcome, replaces=deleted and deleted.version, **fields)


def _rule(state: Tournament, nth: int, **outcome: Any) -> Sent:
    result = state.entered()[nth]
    return _director("submit_result", **result.slot._asdict(), replaces=result.version, outcome=outcome)


def monrad(state: Tournament) -> Commands:
    yield from _open("Monrad på Kløverhuset", "pairs", 8, preset="nordic")
    yield _director("set_members", members=[{"member": "007", "name": "Åse Kløver", "club": "Invented Club"}])
    yield _director("set_stationary", entrant="3", seat={"table": 2, "direction": "EW"})
    yield _director("start_monrad", plan={"rounds": 6, "boards_per_round": 2, "seed": "1", "publish": "draft"})
    yield from _publish(state)
    deals = [{"board": 1, "hands": _HANDS}, {"board": 1, "session": 2, "hands": _HANDS}]
    yield _director("set_deals", deals=deals, salt="not secret here")
    analysis = {
        "tricks": {
            seat: {strain: 13 * (strain in runs) for strain in STRAINS}
            for seat, runs in zip("NESW", ("SD", "HC") * 2, strict=True)
        },
        "par": 1510,
        "par_contracts": [{"contract": "7S", "declarer": "N", "tricks": 13}],
    }
    yield _director("record_analysis", session=1, board=1, hands=_HANDS, analysis=analysis)
    yield _director("remove_deals", session=2)
    yield from _room(state)
    yield from _play(state, 1)
    yield from _at_the_table(state)
    yield from _rulings(state)
    yield from _publish(state)
    yield from _on_a_unit(state)
    yield from _play(state, 2)
    yield from _publish(state)
    yield from _lost_draw(state)
    yield from _publish(state)
    yield _director("set_away", entrant="5", from_round=4, through_round=4, score="average_minus")
    yield _director("set_last_round", round=3, results="keep")
    yield _director("set_publication", settings={"club_number": "1", "awards": [{"entrants": 6, "points": [12, 6]}]})
    cup = {"values": [0], "description": "The Clover Cup", "indivisible": True, "in_addition": True}
    yield _director("set_prizes", prizes=[{"values": [100, 60.5]}, cup])
    yield _director("reveal_prizes", step=0)
    yield _director("make_final", force=True)


def _publish(state: Tournament) -> Commands:
    while draft := state.draft.sittings:
        yield _director("publish_draft", round=draft[0].round, draw=draw_id(draft))


def _room(state: Tournament) -> Commands:
    yield _director("set_clock", length=900, changeover=60)
    yield _director("start_clock")
    yield _director("pause_clock")
    yield _director("announce", id="coffee", text="Coffee after round 2")
    yield _director("withdraw_announcement", announcement="coffee")
    yield _director("set_projector", name="hall", programme={"panels": ["ranking", "clock"], "seconds": 20})
    yield _director("change_reveal", reveal={"travellers": "round_end"})
    yield _director("revoke_code", table="screen")
    yield _table("1", "claim_table")
    yield _table("1", "claim_table", device="second", turn=2)
    yield _director("dismiss_takeover", table="1")
    yield _table("2", "call_director", id="call")
    yield _director("answer_call", table="2", call="call")
    pair = state.seating.rounds[1].tables["1"][0].ns[0]
    yield _director("give_names", entrant=pair, players=[{"name": "Åse Kløver", "member": "007"}, {"name": "Bo Void"}])
    stan = {"player": {"name": "Stan Din"}, "place": 2, "from_round": 2}
    yield _director("set_substitutes", entrant=pair, substitutes=[stan])
    yield _director("set_session_date", session=1, date="2027-02-06")
    yield _director("set_finals", finals=["a-final"])
    yield _director("set_qualifier", qualifier={"event": "a-qualifier", "last_place": 8, "entrants": [{"id": pair}]})


def _at_the_table(state: Tournament) -> Commands:
    result = state.entered_in_order(1)[0]
    yield _table("1", "show_link", entrant=result.ns[0], round=1)
    seen = {"draw": state.seating.rounds[1].draw, "replaces": result.version, **result.slot._asdict()}
    yield _table("1", "submit_result", outcome={"contract": "PASS"}, **seen)
    yield _table("1", "finish_round", round=1)


def _on_a_unit(state: Tournament) -> Commands:
    yield _director("use_bridgemates")
    yield _director("prepare_units")
    yield _director("prepare_units", loaded=1, delivered=1)
    sitting = state.seating.rounds[2].tables["1"][0]
    place = {"letters": "A", "table": 1, "round": 2, "board": sitting.boards[0]}
    pairs = {"ns_number": int(sitting.ns[0]), "ew_number": int(sitting.ew[0])}
    yield _director("enter_from_unit", load=1, result={**place, **pairs, "outcome": _GAME})


def _rulings(state: Tournament) -> Commands:
    plus, minus = ({"kind": "artificial", "grade": grade} for grade in ("average_plus", "average_minus"))
    weighted = {"kind": "assigned", "scores": [{"score": 420, "percent": 70}, {"score": -50, "percent": 30}]}
    yield _rule(state, 0, ns_award=plus, ew_award=minus)
    yield _rule(state, 1, **_GAME, ns_award=weighted, ew_award=weighted, note="Law 16")
    yield _director("dismiss_suspect", version=state.entered()[2].version)
    yield _table("2", "submit_result", "refused", round=1, table="2", board=99, outcome=_GAME)
    yield _director("dismiss", id="dismissal", items=["refused"])
    yield _director("undo", version="dismissal")
    yield _director("swap_sides", round=1, table="3", board=1, seen=[result.version for result in state.entered(1)])
    yield _director("adjust", entrant="2", amount=-1.5, reason="Slow play")
    yield _director("adjust", id="bonus", entrant="4", amount=2)
    yield _director("cancel_adjustment", adjustment="bonus")
    unknown: dict[str, Any] = {"round": 1, "table": "4", "board": 1, "outcome": _GAME, "replaces": "lost"}
    yield _table("4", "submit_result", "held", id="held", draw=state.seating.rounds[1].draw, **unknown)
    yield _director("give_up_held", command="held")


def _lost_draw(state: Tournament) -> Commands:
    """The room played round 3 to a draw that the store has lost."""
    sitting = state.seating.rounds[3].tables["1"][0]
    seen: dict[str, Any] = {"round": 3, "table": "1", "board": sitting.boards[0], "ns": sitting.ew, "ew": sitting.ns}
    yield _table("1", "submit_result", "held", outcome=_GAME, draw="lost", **seen)
    yield _director("adopt_seating", round=3, draw="lost")
    yield from _play(state, 3)


def changed_movement(state: Tournament) -> Commands:
    yield from _open("Howell at IMPs", "pairs", 8, preset="ebu")
    yield _director("change_rules", rules={"method": "butler"})
    yield _director("set_movement", movement={"kind": "howell", "boards_per_round": 2})
    yield from _play(state, 1)
    yield _director(
        "set_movement", movement={"kind": "mitchell", "boards_per_round": 3}, keep_starts=False, set_aside=True
    )
    yield from _play(state, 1)
    second = state.seating.rounds[2].sittings[0]
    yield _director("record_sitting", round=2, table=second.table_id, ns=second.ew, ew=second.ns)
    yield from _play(state, 2)


def reseated(state: Tournament) -> Commands:
    """The same meetings at other tables, so that results follow their pairs."""
    yield from _open("Mitchell, renumbered", "individual", 6)
    yield _director("change_form", form="pairs")
    movement = {"kind": "mitchell", "boards_per_round": 1}
    yield _director("set_movement", movement=movement)
    yield from _play(state, 1)
    yield _director("set_movement", movement={**movement, "section": "A"}, keep_starts=False, set_aside=True)


def teams(state: Tournament) -> Commands:
    yield from _open("Teams with a final", "teams", 4)
    yield _director("set_movement", movement={"kind": "round_robin", "rounds": 2, "boards_per_round": 4})
    first = state.seating.rounds[1].sittings[0]
    yield _director("set_line_up", round=1, table=first.table_id, team=first.ns[0], players=[1, 3])
    yield from _play(state, 1)
    yield _director("rule_on_match", match=first.match, ruling={"fines": {first.ns[0]: 3}, "reason": "Late"})
    for match, home in {s.match: s for s in reversed(state.seating.rounds[2].sittings)}.items():
        yield _director("submit_match_total", match=match, home=home.ns[0], away=home.ew[0], home_imps=14, away_imps=9)
    yield _director("start_knockout", top=2, boards_per_segment=2)
    yield from _play(state, 3)


def individual(state: Tournament) -> Commands:
    yield from _open("Individual", "individual", 9, preset="acbl")
    yield _director("use_handicaps")
    yield _director("give_names", entrant="1", players=[{"name": "", "member": "7"}])
    yield _director("consult_club")
    yield _director("set_movement", movement={"kind": "individual", "boards_per_round": 2})
    yield _director("clear_seating")
    yield _director("remove_entrants", entrants=["9"])
    yield _director("set_movement", id="mistake", movement={"kind": "individual", "boards_per_round": 3})
    yield _director("undo", version="mistake")
    yield _director("set_movement", movement={"kind": "individual", "boards_per_round": 1})
    yield from _play(state, 1)


CLUB: list[ClubCommand] = [
    ChangeSettings(id="named", version="", name="Invented Club", season_starts=9),
    AddPerson(id="added", details=PersonDetails(name="Åse Kløver", member="007", private=True)),
    AddStaff(id="invited", name="Sam Scorer", role="scorer", digest="0" * 64),
    SetSeries(id="defined", rules=SeriesRules(name="Spring", first_day=date(2026, 1, 1), best=6, minimum=4)),
]
EVENTS: list[Callable[[Tournament], Commands]] = [monrad, changed_movement, reseated, teams, individual]
