import subprocess
import sys

BOARD = '[Board "1"]\n[Scoring "MatchPoints"]\n[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n1 2 "420"\n3 4 "450"\n'


def test_score_imports_no_server_code(tmp_path):
    (tmp_path / "event.pbn").write_text(BOARD)
    script = "import atexit, sys; atexit.register(lambda: print(*sys.modules)); import topboard_server.__main__"
    command = [sys.executable, "-c", script, "score", tmp_path / "event.pbn", "--json"]
    imported = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()[-1].split()
    assert "topboard.formats.results" in imported
    assert {"fastapi", "starlette", "uvicorn", "redis", "websockets", "httpx", "topboard_workers"}.isdisjoint(imported)
    assert [name for name in imported if name.startswith("topboard_server.") and ".cli" not in name] == []
