import json
import re

import pytest

from tests.support.processes import topboard
from tests.support.published import tables
from tests.support.views import shown
from topboard.errors import InputError
from topboard.formats.pbn.syntax import parse_pbn
from topboard.formats.results import read_results
from topboard.formats.script import script_of, tournament_of
from topboard.formats.text import decode_text
from topboard.views.matches import match_card
from topboard.views.team_pairs import pairs_butler
from topboard_clients.replay import replay_script
from topboard_server.cli.results_file import score_file

RUTER, REALBRIDGE = "results/ruter-fi-swiss-teams-vp.pbn", "results/realbridge-2021-qualifier-r2.pbn"


def published(corpus):
    totals = tables(corpus / RUTER, "TotalScoreTable")
    return [(row["TeamId"], int(row["Rank"]), float(row["TotalScoreVP"])) for row in totals]


def test_ruters_totals_follow_from_the_imps(corpus):
    done = topboard("score", corpus / RUTER, "--json")
    assert [(row["id"], row["rank"], row["score"]) for row in json.loads(done.stdout)["standings"]] == published(corpus)
    assert "Assumed 8 boards" in done.stderr


def test_without_published_points_the_length_must_be_given(corpus, tmp_path):
    bare = re.sub(rb'(,\d+") +[\d.]+ +[\d.]+ ', rb"\1 - - ", (corpus / RUTER).read_bytes())
    with pytest.raises(InputError, match="how long a match is"):
        read_results(bare, "teams.pbn")
    (tmp_path / "teams.pbn").write_bytes(bare)
    with pytest.raises(InputError, match="with --match-boards"):
        score_file(tmp_path / "teams.pbn")
    state = tournament_of(read_results(bare, "teams.pbn", 8))
    assert [(p.id, p.rank, p.score) for p in state.standings().places()] == published(corpus)
    assert len(state.match_book.line_ups) == 6 * 10 * 2


def test_realbridges_board_imps_follow_from_the_scores(corpus):
    data = (corpus / REALBRIDGE).read_bytes()
    state = tournament_of(read_results(re.sub(rb"\[ScoreIMP .*\]", b"", data), "teams.pbn"))
    scored = {
        (team, board["board"]): value
        for card in (shown(match_card, state, match=label) for label in state.fixtures)
        for board in card["boards"]
        for team, value in zip((card["home"], card["away"]), board["values"] or (), strict=False)
    }
    games = parse_pbn(decode_text(data)).games
    printed = {(game.get("HomeTeam"), int(game.get("Board"))): int(game.get("ScoreIMP").split()[1]) for game in games}
    assert len(scored) == 278  # but for one match that was never played, and one board with a single table
    assert scored == {key: printed[key] for key in scored}
    assert len(pairs_butler(state, state.entered())) == 56


def test_plain_pbn_seats_the_home_team_east_west_in_the_closed_room():
    game = '[Board "1"]\n[Room "{}"]\n[HomeTeam "Aces"]\n[VisitTeam "Kings"]\n[Score "{}"]\n\n'
    state = tournament_of(read_results((game.format("Open", "NS 420") + game.format("Closed", "EW 50")).encode(), "x"))
    assert [(m.home, m.home_imps, m.away_imps) for m in state.scorer.matches()] == [("Aces", 10, 0)]


async def test_match_totals_reach_the_projector_live(corpus, server):
    script = script_of(read_results((corpus / RUTER).read_bytes(), "teams.pbn"))
    rows = await replay_script(server.url, server.key, script)
    assert [(row["id"], row["rank"], row["score"]) for row in rows] == published(corpus)


def test_the_scale_command():
    rows = json.loads(topboard("scale", "wbf-25", "--boards", 8, "--json").stdout)["rows"]
    assert [row["margin"] for row in rows] == list(range(52))
    assert rows[-2:] == [{"margin": 50, "winner": 25, "loser": 1}, {"margin": 51, "winner": 25, "loser": 0}]
    refused = topboard("scale", "wbf-25", "--boards", 9)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "no column for 9 boards" in refused.stderr
