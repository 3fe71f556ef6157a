"""Small random events of every form, with all that a director may enter."""

import random
from typing import get_args

from topboard.model.deal import RANKS, SUITS, Deal
from topboard.model.entrant import Entrant, Player
from topboard.model.match import MatchRuling
from topboard.model.result import Artificial, Assigned, Outcome, Weighted
from topboard.model.sitting import Sitting
from topboard.movements.checker import FaultKind
from topboard.tournament.deals.commands import SetDeals
from topboard.tournament.event.settings import CreateTournament, MakeFinal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.matches.commands import RuleOnMatch, SetLineUp, SubmitMatchTotal
from topboard.tournament.offline import play
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.seating.publishing import PublishSeating

KINDS = {
    "matchpoints": ("pairs", {}),
    "butler": ("pairs", {"method": "butler"}),
    "cross_imps": ("pairs", {"method": "cross_imps", "sections": "apart"}),
    "swiss_pairs": ("pairs", {"matches": {"pairs_by_vp": True}}),
    "individual": ("individual", {}),
    "teams": ("teams", {"tiebreaks": [{"name": "buchholz"}]}),
    "board_a_match": ("teams", {"method": "board_a_match"}),
    "knockout": ("teams", {"matches": {"knockout": True, "knockout_from": 4}}),
}
NAMES = [
    "Åse Øy",
    "Пётр Ли",
    "=1+1",
    "<b>Bo & Co</b>",
    'Al "Ace"] {Ek',
    "Jo - Ann",
    "C:\\; 100%",
    "?> --> ]]>",
    "two\nlines\x00",
    "-",
    "",
]


def dealt(rng, board, session=1):
    pack = rng.sample([suit + rank for suit in SUITS for rank in RANKS], 52)
    held = {seat: pack[13 * n : 13 * n + 13] for n, seat in enumerate("NESW")}
    hands = {s: ".".join("".join(c[1] for c in cards if c[0] == suit) for suit in SUITS) for s, cards in held.items()}
    return Deal(session=session, board=board, hands=hands)


def random_event(kind, seed, *, final=True):
    rng = random.Random(f"{kind}{seed}")
    form, rules = KINDS[kind]
    ids = ["01", "A 2", "?"] + [str(n) for n in range(1, {"pairs": 7, "teams": 3, "individual": 11}[form])]
    sittings = [sitting for number in range(1, 5) for sitting in _round(rng, form, ids, number)]
    preset = rng.choice(["standard", "nordic", "ebu", "acbl"])
    state = play(
        [
            CreateTournament(
                name=NAMES[seed % 8], date="2026-03-04", club="B&K", form=form, preset=preset, rules=rules
            ),
            SetEntrants(entrants=tuple(_entrant(rng, form, who) for who in ids)),
            PublishSeating(sittings=tuple(sittings), allow=get_args(FaultKind)),
            SetDeals(deals=tuple(dealt(rng, board, session) for session in (1, 2) for board in (1, 2, 4))),
            *(Adjust(entrant=who, amount=rng.choice([-1.5, 2]), round=2, reason=rng.choice(NAMES)) for who in ids[:2]),
        ]
    )
    slots = [slot for sitting in sittings for slot in sitting.slots if rng.random() < 0.95]
    play([SubmitResult(**slot._asdict(), outcome=_outcome(rng)) for slot in slots], state)
    if form == "teams":
        play(_match_entries(rng, state), state)
    elif swapped := state.results.get(slots[0]):
        seats = {"ns": swapped.ew, "ew": swapped.ns, "replaces": swapped.version}
        play([SubmitResult(**slots[0]._asdict(), outcome=swapped.outcome, **seats)], state)
    return play([MakeFinal(force=True)] * final, state)


def _entrant(rng, form, who):
    size = {"pairs": 2, "teams": 5, "individual": 1}[form]
    return Entrant(
        id=who,
        players=tuple(Player(name=rng.choice(NAMES), member=f"00{rng.randrange(10**7, 10**8)}") for _ in range(size)),
        team=rng.choice(NAMES) if form == "teams" else "",
        club=rng.choice(NAMES),
        field=rng.choice([None, None, "NS", "Red"]),
        carry_over=rng.choice([0, 0, 3.25]),
        ranked=who != "2",
    )


def _round(rng, form, ids, number):
    """Two sessions of two rounds, on the same board numbers."""
    first = (number - 1) % 2 * 3 + 1
    common = {"round": number, "session": (number + 1) // 2, "boards": (first, first + 1, first + 2)}
    order, size = rng.sample(ids, len(ids)), 2 if form == "individual" else 1
    for table, start in enumerate(range(0, len(order) - 1, 2 * size), start=1):
        ns, ew = tuple(order[start : start + size]), tuple(order[start + size : start + 2 * size])
        yield Sitting(table=table, ns=ns, ew=ew, section="" if form == "teams" else "AB"[table % 2], **common)
        if form == "teams":
            yield Sitting(table=table + 10, ns=ew, ew=ns, **common)
    yield Sitting(table=99, ns=(order[-1],), ew=(), sit_out_score=rng.choice([None, "average_plus"]), **common)


def _outcome(rng):
    contract = rng.choice(["1NT", "3NT", "4S", "4HX", "5DXX", "PASS"])
    played = {"contract": contract, "declarer": rng.choice("NESW"), "tricks": rng.randint(6, 12), "lead": "DT"}
    weighted = Assigned(scores=(Weighted(score=420, percent=30, note="4S"), Weighted(score=-50, percent=70)))
    awards = [Artificial(grade="average_plus"), Artificial(grade="average_minus"), Artificial(percent=72.5), weighted]
    return rng.choice(
        [Outcome(**played)] * 8
        + [
            Outcome(score=rng.choice([-100, 0, 650])),
            Outcome(**played, group="2", note=rng.choice(NAMES)),
            Outcome(**played, vulnerable="All"),
            Outcome(**played, ns_award=rng.choice(awards)),
            Outcome(ns_award=rng.choice(awards), ew_award=rng.choice(awards)),
            Outcome(ns_award=weighted, ew_award=Assigned(scores=(Weighted(score=-620),))),
            Outcome(status=rng.choice(["not_played", "pending", "late_play"])),
        ]
    )


def _match_entries(rng, state):
    total, ruled, lined_up = rng.sample([fixture for fixture in state.fixtures.values() if fixture.away], 3)
    if state.rules.method == "imps":
        yield SubmitMatchTotal(match=total.label, home=total.away, away=total.home, home_imps=17, away_imps=4)
    rulings = [
        MatchRuling(defaulted=(ruled.home,)),
        MatchRuling(fines={ruled.away: 3}, carry_over={ruled.home: 5.5}),
        MatchRuling(points={ruled.home: 13.5}, reason=rng.choice(NAMES)),
    ]
    yield RuleOnMatch(match=ruled.label, ruling=rng.choice(rulings))
    for sitting, players in zip(lined_up.sittings, [(5, 2), (1, 3)], strict=True):
        yield SetLineUp(round=sitting.round, table=sitting.table_id, team=lined_up.home, players=players)
