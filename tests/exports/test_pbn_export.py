"""Topboard's PBN as another program finds it: without the notes."""

import random
import re
from itertools import product
from typing import get_args

import pytest

from tests.formats.test_damaged import survives
from tests.support.boards import event
from tests.support.events import random_event
from topboard.exports.pbn import write_pbn
from topboard.exports.report import Report
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.model.entrant import Entrant, Player
from topboard.model.match import MatchRuling
from topboard.model.result import Artificial, Assigned, Outcome, Weighted
from topboard.model.sitting import Sitting
from topboard.movements.checker import FaultKind
from topboard.tournament.event.settings import CreateTournament, MakeFinal
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.matches.commands import RuleOnMatch, SubmitMatchTotal
from topboard.tournament.offline import play
from topboard.tournament.results.adjustments import Adjust
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.seating.publishing import PublishSeating

METHODS = {
    "MatchPoints;MP1": {},
    "MatchPoints;MP1 ": {"matchpoint_scale": "zero_based"},
    "MatchPoints;MP2": {"matchpoint_scale": "1/0.5/0"},
    "IMP;Butler;Mean": {"method": "butler", "butler": {"trim_results": 0}},
    "IMP;Butler-2;Mean": {"method": "butler"},
    "IMP;Butler-4;Mean": {"method": "butler", "butler": {"trim_results": 2}},
    "IMP;Butler;Median": {"method": "butler", "butler": {"trim_percent": 50}},
    "IMP;ButlerPercent-25;Mean": {"method": "butler", "butler": {"trim_percent": 12.5}},
    "IMP;Cross": {"method": "cross_imps", "cross_imp_divisor": "none"},
    "IMP;Cross1": {"method": "cross_imps", "cross_imp_divisor": "results"},
    "IMP;Cross2": {"method": "cross_imps"},
    "IMP;CrossRoot": {"method": "cross_imps", "cross_imp_divisor": "root"},
}
TEAMS = [
    *({"matches": {"scale": scale}} for scale in ("wbf_continuous", "wbf_discrete", "wbf_25", "imps")),
    *({"method": "board_a_match", "matches": {"board_win": win}} for win in (1, 2)),
]
AWARDS = [Artificial(grade=grade) for grade in ("average_plus", "average", "average_minus")]
AWARDS += [Artificial(percent=72.5), *(Assigned(scores=(Weighted(score=score),)) for score in (0, 620, -100))]


def stripped(state, **options):
    return re.sub(rb"(?m)^%Topboard .*\n", b"", write_pbn(Report.for_director(state, **options)))


def standings(state):
    return {p.id: (p.field, p.rank, round(p.score, 5), p.percent and round(p.percent, 5)) for p in places(state)}


def places(state):
    return state.standings().places()


def rescored(data):
    return standings(tournament_of(read_results(data, "x")))


def played(rng, form, rules):
    """With all that the format can say: awards, split scores, sit-outs, fines, carry-overs, lists and sessions."""
    size, length = 2 if form == "individual" else 1, 8 if form == "teams" else 3
    ids = [str(n) for n in range(1, (6 if form == "teams" else 12 * size) + rng.choice([1, 2]))]
    entrants = [
        Entrant(
            id=who,
            players=(Player(name=f"Åse {who}"),),
            field=rng.choice([None, "Red"]),
            carry_over=rng.choice([0, 0, 3.125]),
            ranked=who != "2",
        )
        for who in ids
    ]
    sittings, sessions = [], rng.choice([1, 2])
    for number in range(1, 5):
        session, place = divmod(number - 1, 4 // sessions)
        boards = tuple(range(place * length + 1, (place + 1) * length + 1))
        common, order = {"round": number, "session": session + 1, "boards": boards}, rng.sample(ids, len(ids))
        for table, start in enumerate(range(0, len(order) - 1, 2 * size), start=1):
            ns, ew = tuple(order[start : start + size]), tuple(order[start + size : start + 2 * size])
            sittings.append(Sitting(table=table, ns=ns, ew=ew, section="AB"[table % 2] * (form != "teams"), **common))
            sittings += [Sitting(table=table + 10, ns=ew, ew=ns, **common)] * (form == "teams")
        sittings += [Sitting(table=99, ns=(order[-1],), ew=(), **common)] * (len(ids) % 2)
    state = play(
        [
            CreateTournament(name="##1", form=form, rules=rules),
            SetEntrants(entrants=tuple(entrants)),
            PublishSeating(sittings=tuple(sittings), allow=get_args(FaultKind)),
            *(Adjust(entrant=rng.choice(ids), amount=rng.choice([-1.5, 2])) for _ in range(3)),
        ]
    )
    excused = _without_boards(rng, state) if form == "teams" else []
    slots = [slot for sitting in sittings if sitting not in excused for slot in sitting.slots]
    results = [SubmitResult(**slot._asdict(), outcome=_outcome(rng, slot.round > 1)) for slot in slots]
    return play([*results, MakeFinal(force=True)], state)


def _without_boards(rng, state):
    total, default = rng.sample([fixture for fixture in state.fixtures.values() if fixture.away], 2)
    play([RuleOnMatch(match=default.label, ruling=MatchRuling(defaulted=(default.home,)))], state)
    if state.rules.method == "board_a_match":
        return default.sittings
    play([SubmitMatchTotal(match=total.label, home=total.home, away=total.away, home_imps=17, away_imps=4)], state)
    return default.sittings + total.sittings


def _outcome(rng, may_be_lost):
    contract = rng.choice(["1NT", "3NT", "4S", "4HX", "5DXX", "PASS"])
    real = {"contract": contract, "declarer": rng.choice("NESW"), "tricks": rng.randint(6, 12)}
    ruled = [Outcome(**real, ns_award=rng.choice(AWARDS)), Outcome(**real, vulnerable="All")]
    ruled += [Outcome(ns_award=rng.choice(AWARDS), ew_award=rng.choice(AWARDS))]
    return rng.choice(
        [Outcome(**real)] * 12 + ruled + [Outcome(status="not_played")] * (may_be_lost and rng.random() < 0.3)
    )


@pytest.mark.parametrize(
    ("tag", "form"),
    [each for each in product(METHODS, ["pairs", "individual", "swiss pairs"]) if each != ("IMP;Cross", "swiss pairs")],
)
def test_pairs_and_individuals_rescore_to_the_same_standings(tag, form):
    for seed in range(4):
        rng = random.Random(f"{tag}{form}{seed}")
        rules = METHODS[tag] | {"sit_out": rng.choice(["none", "own_average"])}
        if form == "swiss pairs":
            rules["matches"] = {"pairs_by_vp": True, "scale": rng.choice(["wbf_continuous", "wbf_discrete"])}
        elif "method" in rules:
            rules["totals_per_board"] = rng.random() < 0.3
        state = played(rng, form.removeprefix("swiss "), rules)
        data = stripped(state, real_rounds=form == "swiss pairs" or seed > 0)
        assert set(re.findall(r'\[Scoring "(.*)"', data.decode())) == {tag.strip()}
        assert rescored(data) == standings(state), seed
        assert read_results(data, "x").name == "##1"


@pytest.mark.parametrize("rules", TEAMS, ids=str)
def test_teams_rescore_to_the_same_standings(rules):
    for seed in range(6):
        state = played(random.Random(f"{rules}{seed}"), "teams", rules)
        assert rescored(stripped(state)) == standings(state), seed


def test_real_events_rescore_to_the_same_standings(corpus):
    """Three conventions that the format cannot say are first given their usual values."""
    paths = [path for path in (corpus / "results").iterdir() if path.suffix in (".pbn", ".xml")]
    assert len(paths) > 20
    for path in paths:
        found = read_results(path.read_bytes(), path.name)
        found.change_rules(None, {"neuberg": True, "board_decimals": None, "average_plus_imps": 3})
        state = tournament_of(found)
        assert rescored(stripped(state, real_rounds=found.has_rounds)) == standings(state), path.name


def test_results_do_not_claim_the_export_format():
    assert b"% EXPORT" not in write_pbn(Report.for_director(event([420, 170]).state))


@pytest.mark.parametrize("kind", ["swiss_pairs", "individual", "teams", "board_a_match", "knockout"])
def test_a_damaged_file_without_notes_gives_a_result_or_a_message(kind):
    survives(stripped(random_event(kind, 1)), kind)
