import os
import pkgutil
import subprocess
import sys

import pytest
import typer.main
from typer.testing import CliRunner

import topboard
from topboard_server.cli import commands
from topboard_server.cli.application import application

BOARD = '[Board "1"]\n[Scoring "MatchPoints"]\n[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n1 2 "420"\n3 4 "450"\n'
NOT_FOR_A_PBN_FILE = {
    *("fastapi", "starlette", "uvicorn", "redis", "websockets", "httpx", "asyncio", "ssl", "sqlite3"),
    *("rich", "jinja2", "openpyxl", "segno", "psutil", "endplay", "access_parser", "defusedxml"),
    *("topboard_workers", "topboard_clients", "topboard.store", "topboard.wire", "topboard.club"),
    *("topboard.formats.usebio", "topboard.formats.bws", "topboard.exports.kinds"),
}


def at_exit(expression, script, *arguments, env=None):
    """The words that `expression` gives once the script has run in a process of its own."""
    script = f"import atexit, os, sys; atexit.register(lambda: print(*{expression})); {script}"
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True, check=True, env=env
    )
    return done.stdout.splitlines()[-1].split()


def test_score_imports_no_server_code_and_no_other_format_or_command(tmp_path):
    (tmp_path / "event.pbn").write_text(BOARD)
    imported = at_exit("sys.modules", "import topboard_server.__main__", "score", tmp_path / "event.pbn", "--json")
    assert "topboard.formats.results" in imported
    assert NOT_FOR_A_PBN_FILE.intersection(imported) == set()
    assert [name for name in imported if name.startswith("topboard_server.") and ".cli" not in name] == []
    assert [name for name in imported if name.startswith(f"{commands.__name__}.")] == [f"{commands.__name__}.score"]


def test_the_package_loads_a_public_name_only_when_asked():
    assert [name for name in at_exit("sys.modules", "import topboard") if name.startswith("topboard.")] == []
    assert all(hasattr(topboard, name) for name in topboard.__all__)
    assert set(topboard.__all__) <= set(dir(topboard))
    assert not hasattr(topboard, "Entrnat")


def test_every_module_of_subcommands_is_in_the_table():
    listed = {each.callback.__module__ for each in application().registered_commands}
    assert listed == {each.name for each in pkgutil.iter_modules(commands.__path__, f"{commands.__name__}.")}


def test_a_subcommand_alone_has_the_help_that_it_has_among_all():
    whole = application()
    for name in ("score", "worker"):
        alone = application([name, "--help"])
        assert list(typer.main.get_command(alone).commands) == [name]
        assert CliRunner().invoke(alone, [name, "--help"]).output == CliRunner().invoke(whole, [name, "--help"]).output


def test_a_misspelt_subcommand_is_compared_with_all():
    done = CliRunner().invoke(application(["scroe"]), ["scroe"])
    assert done.exit_code == 2
    assert "'score'" in done.output


@pytest.mark.parametrize(
    ("script", "given", "expected"),
    [
        ("topboard_server.__main__", None, "1"),
        ("topboard_server.__main__", "3", "3"),
        ("topboard.commands", None, "None"),
    ],
)
def test_only_the_command_limits_numpys_threads_and_only_if_the_user_has_not(script, given, expected):
    name = "OPENBLAS_NUM_THREADS"
    env = {key: value for key, value in (os.environ | {name: given}).items() if value is not None}
    assert at_exit(f"[os.environ.get({name!r})]", f"import {script}", "--version", env=env) == [expected]
