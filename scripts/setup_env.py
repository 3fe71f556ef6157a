"""Set-up shared by the scripts here. It needs nothing but Python 3.11 or later, and says what it installs."""

import hashlib
import os
import shutil
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")

# The programs that will do, and the package's name with each package manager.
SYSTEM = {
    "Wine": (("wine",), {"apt-get": "wine"}),
    "a linker for Windows": (("x86_64-w64-mingw32-ld",), {"apt-get": "binutils-mingw-w64-x86-64"}),
    "Redis": (("redis-server", "valkey-server"), {"apt-get": "redis-server", "dnf": "valkey", "brew": "redis"}),
    "nginx": (("nginx", "/usr/sbin/nginx"), {"apt-get": "nginx", "dnf": "nginx", "brew": "nginx"}),
    "mdbtools": (("mdb-export",), {"apt-get": "mdbtools", "dnf": "mdbtools", "brew": "mdbtools"}),
    "a C compiler": (("cc",), {"apt-get": "gcc", "dnf": "gcc", "brew": "gcc"}),
    "Node": (("npm",), {"apt-get": "npm", "dnf": "nodejs-npm", "brew": "node"}),
    "Firefox": (("firefox-esr", "firefox"), {"apt-get": "firefox-esr", "dnf": "firefox", "brew": "firefox"}),
    "Chromium": (
        ("chromium", "chromium-browser", "google-chrome"),
        {"apt-get": "chromium", "dnf": "chromium", "brew": "chromium"},
    ),
}


def run(*command: str | Path) -> None:
    """Stop with the command's own status if it fails."""
    try:
        status = subprocess.call(command, cwd=ROOT)
    except KeyboardInterrupt:
        status = 130
    if status:
        sys.exit(status)


def python_packages(extras: str = "") -> None:
    """Install Topboard in .venv, unless it is already there as the project files now describe it."""
    if sys.version_info < (3, 11):  # noqa: UP036 - this runs before anything is installed
        sys.exit("Topboard needs Python 3.11 or later.")
    described = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt"))
    done = VENV / f"installed-{hashlib.sha256(described + extras.encode()).hexdigest()[:12]}"
    if done.exists():
        return
    print(f"Installing Topboard{extras} and its Python packages in {VENV}", flush=True)
    if not shutil.which("pip", path=BIN):
        venv.create(VENV, with_pip=True)
    run(BIN / "python", "-m", "pip", "install", "--quiet", "-c", "constraints.txt", "-e", f".{extras}")
    done.touch()


def node_packages() -> None:
    """Install the tools that check the pages, unless they are already there as the lock file now describes them."""
    system_package("Node")
    described = (ROOT / "package-lock.json").read_bytes()
    done = ROOT / "node_modules" / f".installed-{hashlib.sha256(described).hexdigest()[:12]}"
    if done.exists():
        return
    print(f"Installing the pages' checks in {done.parent}", flush=True)
    run(shutil.which("npm") or "npm", "ci", "--no-audit", "--no-fund")  # on Windows it is npm.cmd
    done.touch()


def system_package(name: str) -> None:
    programs, packages = SYSTEM[name]
    if any(map(shutil.which, programs)):
        return
    manager = next((manager for manager in packages if shutil.which(manager)), None)
    if manager is None:
        sys.exit(f"Install {name} with your system's package manager, so that {programs[0]} is on PATH.")
    print(f"Installing {name}: the package {packages[manager]}, with {manager}", flush=True)
    if manager == "brew":
        run("brew", "install", packages[manager])
        return
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if manager == "apt-get":
        run(*sudo, "apt-get", "update", "-qq")
    run(*sudo, manager, "install", "-y", "-q", packages[manager])
