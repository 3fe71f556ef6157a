"""Every pairs event and individual of the corpus, reviewed."""

from dataclasses import replace

import pytest

from tests.support.exact import imps
from tests.support.processes import topboard, topboard_json
from topboard.formats.results import read_results
from topboard.formats.script import tournament_of
from topboard.views.indexes import Indexes
from topboard.views.policy import Audience
from topboard.views.review import review


def scored(path, **rules):
    """As `score` does, without the amounts that belong to one method."""
    event = read_results(path.read_bytes(), path.name)
    event.adjustments, event.entrants = [], [each.without_carry_over() for each in event.entrants]
    event.change_rules(None, {**rules, "tiebreaks": [], "totals_per_board": False, "factor_totals": False})
    return {place.id: place for place in tournament_of(event).standings().places()}


def test_the_boards_add_up_to_the_score_under_each_method(corpus):
    paths = [*corpus.glob("results/*.pbn"), *corpus.glob("results/*.xml"), *corpus.glob("bridgemate/*.bws")]
    events = 0
    for path in paths:
        if (event := read_results(path.read_bytes(), path.name)).form == "teams":
            continue
        events += 1
        audience = Audience.director(Indexes(tournament_of(event)))
        by_percent, by_imps = (
            scored(path, method="matchpoints"),
            scored(path, method="cross_imps", cross_imp_divisor="comparisons"),
        )
        for who, place in by_percent.items():
            found = review(audience, who)
            boards = [*found["boards"], *found["sit_outs"]]
            assert sum(each["imps"] for each in boards) == pytest.approx(by_imps[who].score, abs=1e-4), (path.name, who)
            assert found["total"] == pytest.approx({"percent": place.percent, "imps": by_imps[who].score}, abs=1e-4)
            if event.rules.neuberg:  # otherwise a short board counts for less
                assert sum(each["percent"] for each in boards) / len(boards) == pytest.approx(place.percent, abs=1e-4)
            for method, standing in (("at_matchpoints", place), ("at_imps", by_imps[who])):
                assert found[method]["official"] or found[method]["rank"] == standing.rank
    assert events >= 24


def test_one_trick_more_is_what_the_event_would_have_given(corpus):
    path = corpus / "results/ebuscore-mp-mitchell-avg.xml"
    event = read_results(path.read_bytes(), path.name)
    state = tournament_of(event)
    who, checked = next(iter(state.entrants)), 0
    for board in review(Audience.director(Indexes(state)), who)["boards"][:8]:
        if board["one_more"]:
            tricks = board["outcome"].tricks + (1 if board["role"] == "declaring" else -1)
            changed = replace(board["outcome"], tricks=tricks, score=None)
            rows = [
                replace(r, outcome=changed) if r.board == board["board"] and who in r.ns + r.ew else r
                for r in event.rows
            ]
            again = review(Audience.director(Indexes(tournament_of(replace(event, rows=rows)))), who)["boards"]
            (now,) = (each for each in again if each["board"] == board["board"])
            assert board["one_more"] == pytest.approx({"percent": now["percent"], "imps": now["imps"]}, abs=1e-5)
            checked += 1
    assert checked > 4


def test_the_command(corpus):
    path = corpus / "results/ruter-no-butler-16.pbn"
    rows = [row for row in read_results(path.read_bytes(), "").rows if row.outcome]
    found = topboard_json("review", path, "--entrant", "3")
    assert len(found["boards"]) == sum("3" in row.ns + row.ew for row in rows)
    for board in found["boards"]:
        sign = 1 if board["direction"] == "NS" else -1
        others = [sign * r.outcome.score for r in rows if r.board == board["board"] and "3" not in r.ns + r.ew]
        assert board["imps"] == pytest.approx(
            sum(imps(board["score"] - each) for each in others) / len(others), abs=1e-5
        )
    assert "Where the points went" in topboard("review", path, "--entrant", "3").stdout
    done = topboard("review", path, "--entrant", "99")
    assert (done.returncode, "There is no entrant 99." in done.stderr) == (2, True)
