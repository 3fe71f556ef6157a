"""Install Topboard outside the checkout, and run the demo with its pages and its manual.

It is installed from a wheel, from a git URL, and with the lowest version of each dependency that it allows.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import threading
import urllib.request
import venv
import zipfile
from pathlib import Path

from setup_env import BIN, ROOT, python_packages

WEB = ROOT / "clients" / "topboard_clients" / "web"
FILES = {path.relative_to(WEB).as_posix(): path for path in WEB.rglob("*") if path.is_file()}
ENVIRONMENT = {name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "TOPBOARD"))}


def run(folder: Path, *command: str | Path) -> None:
    subprocess.run(command, cwd=folder, env=ENVIRONMENT, check=True, timeout=600)


def check_wheel(wheel: Path) -> None:
    with zipfile.ZipFile(wheel) as archive:
        held = set(archive.namelist())
    if missing := [name for name in FILES if f"topboard_clients/web/{name}" not in held]:
        sys.exit(f"The wheel lacks these web files: {', '.join(missing)}")
    print(f"The wheel holds all {len(FILES)} web files.", flush=True)


def check_demo(topboard: Path, folder: Path, environment: dict[str, str]) -> None:
    demo = [str(topboard), "demo", "--entrants", "8", "--rounds", "3"]
    played = subprocess.check_output([*demo, "--fast", "--json"], cwd=folder, env=environment, timeout=120)
    if len(json.loads(played)["standings"]) != 8:
        sys.exit(f"The demo did not rank its 8 pairs: {played!r}")
    with subprocess.Popen(demo, cwd=folder, env=environment, stdout=subprocess.PIPE, encoding="utf-8") as process:
        patience = threading.Timer(120, process.terminate)
        patience.start()
        try:
            assert process.stdout is not None
            links = {}
            for line in process.stdout:
                name, _, link = line.strip().partition(": ")
                links[name] = link.partition("#")[0]
                if links.keys() >= {"Director", "Projector", "Table"}:
                    break
            else:
                sys.exit(f"The demo ended without printing its links: {links}")
            site = links["Director"].rpartition("/")[0]
            wanted = {f"{site}/{name}": path for name, path in FILES.items()}
            wanted |= {links[page]: FILES[f"{page.lower()}.html"] for page in ("Director", "Projector", "Table")}
            opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
            for url, path in wanted.items():
                with opener.open(url, timeout=30) as reply:
                    if _unversioned(reply.read()) != _unversioned(path.read_bytes()):
                        sys.exit(f"{url} is not {path}")
            for page in ("guide/README.md", "images/table.png", "reference/command-line.md"):
                opener.open(f"{site}/manual/{page}", timeout=30).close()  # which raises if it is missing
        finally:
            patience.cancel()
            process.terminate()


def check_export(topboard: Path, folder: Path) -> None:
    """A web page needs the core's templates and the pages' strings."""
    table = '[ScoreTable "PairId_NS;PairId_EW;Score_NS"]\n1 2 420\n3 4 170\n'
    (folder / "event.pbn").write_text(f'[Board "1"]\n[Scoring "MatchPoints"]\n{table}', "utf-8")
    run(folder, topboard, "convert", "event.pbn", "event.html", "--language", "nb")
    if "Resultatliste" not in (folder / "event.html").read_text("utf-8"):
        sys.exit("The exported page lacks its ranking.")


def _unversioned(body: bytes) -> bytes:
    """The server puts its version in the addresses of a page's scripts."""
    return re.sub(rb'="/v/\w+/', b'="/', body)


def check_wheel_and_git(scratch: Path) -> None:
    venv.create(scratch / "venv", with_pip=True)
    programs = scratch / "venv" / BIN.name
    pip: list[str | Path] = [programs / "python", "-m", "pip", "--quiet", "--disable-pip-version-check"]
    install = [*pip, "install", "--no-compile", "-c", ROOT / "constraints.txt"]

    run(scratch, *pip, "wheel", "--no-deps", ROOT)
    (wheel,) = scratch.glob("*.whl")
    check_wheel(wheel)
    run(scratch, *install, wheel)
    check_demo(programs / "topboard", scratch, {**ENVIRONMENT, "PATH": str(programs)})
    check_export(programs / "topboard", scratch)
    print("From the wheel, with nothing but Python on PATH, the demo runs with its pages.", flush=True)

    # A repository of the files as they now stand, so that changes not yet committed are checked too.
    repository = scratch / "topboard.git"
    run(scratch, "git", "init", "--quiet", "--bare", repository)
    git: list[str | Path] = ["git", "--git-dir", repository, "--work-tree", ROOT]
    run(ROOT, *git, "add", "--all")
    run(ROOT, *git, "-c", "user.name=check", "-c", "user.email=check@invalid", "commit", "--quiet", "-m", "Check")
    run(scratch, *pip, "uninstall", "--yes", "topboard")
    run(scratch, *install, f"git+{repository.as_uri()}")
    check_demo(programs / "topboard", scratch, ENVIRONMENT)
    print("From a git URL, the demo runs with its pages.", flush=True)


def check_lowest_bounds(scratch: Path) -> None:
    """The project is named as a file of requirements, so that its dependencies count as direct ones."""
    programs = scratch / "lowest" / BIN.name
    venv.create(programs.parent)
    install: list[str | Path] = [BIN / "uv", "pip", "install", "--quiet", "--python", programs / "python"]
    run(scratch, *install, "--resolution", "lowest-direct", "--requirements", ROOT / "pyproject.toml")
    run(scratch, *install, "--no-deps", *scratch.glob("*.whl"))
    check_demo(programs / "topboard", scratch, ENVIRONMENT)
    check_export(programs / "topboard", scratch)
    print("At the lowest bounds, the demo runs with its pages.")


if __name__ == "__main__":
    python_packages("[dev]")
    with tempfile.TemporaryDirectory(prefix="topboard-install-") as name:
        check_wheel_and_git(Path(name))
        check_lowest_bounds(Path(name))
