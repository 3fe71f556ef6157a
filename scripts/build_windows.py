"""Build dist/Topboard-VERSION-windows.zip: Python, Topboard and its analysis, to be started by a double click.

It needs micromamba on PATH, for conda-forge's build of Python. It has been run on Linux only.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from setup_env import BIN, ROOT, python_packages, run

PYTHON = "3.13"  # the latest for which endplay has a wheel
# Windows 10 and later have the C runtime, and Topboard opens no window of its own.
_UNUSED = shutil.ignore_patterns(
    *("api-ms-*", "ucrtbase.dll", "tcl*", "tk*", "_tkinter*", "idlelib", "turtle*"),
    *("test", "ensurepip", "site-packages", "*.pdb", "__pycache__"),
)


def fetch_python(environment: Path) -> None:
    if not shutil.which("micromamba"):
        sys.exit("Install micromamba, which fetches Python for Windows from conda-forge, and put it on PATH.")
    source = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
    run("micromamba", "create", "--quiet", "--yes", "--prefix", environment, *source, f"python={PYTHON}")


def copy_python(environment: Path, target: Path) -> None:
    for folder in ("DLLs", "Lib"):
        shutil.copytree(environment / folder, target / folder, ignore=_UNUSED)
    # Windows looks for libraries beside the program, and conda's folder for them is on no PATH.
    for path in (environment / "python.exe", *environment.glob("*.dll"), *environment.glob("Library/bin/*.dll")):
        if not _UNUSED(path.parent, [path.name]):
            shutil.copy(path, target)
    # This file makes Python ignore the registry, the environment and any other Python on the laptop.
    (target / f"python{PYTHON.replace('.', '')}._pth").write_text("Lib\nDLLs\nLib\\site-packages\n", "utf-8")
    for record in environment.glob("conda-meta/*.json"):
        package = json.loads(record.read_bytes())
        if (licences := Path(package["extracted_package_dir"], "info", "licenses")).is_dir():
            shutil.copytree(licences, target / "licences" / package["name"])


def install_topboard(target: Path) -> None:
    """By uv, since pip would choose the dependencies of the system that it runs on."""
    install = BIN / "uv", "pip", "install", "--quiet", "--python", BIN / "python"
    windows = ["--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON]
    fresh = ["--reinstall-package", "topboard", "--link-mode", "copy", "--constraints", "constraints.txt"]
    run(*install, *windows, *fresh, "--target", target, ".[analysis]")
    shutil.rmtree(target / "bin")  # launchers for the system that builds
    for origin in target.glob("topboard-*.dist-info/direct_url.json"):  # which names the checkout's path
        origin.unlink()


def copy_launchers(target: Path) -> None:
    source = ROOT / "deploy" / "windows"
    for path in filter(Path.is_file, source.rglob("*")):
        (target / path.relative_to(source)).write_text(path.read_text("utf-8"), "utf-8", newline="\r\n")
    shutil.copy(ROOT / "LICENSE", target / "python" / "licences" / "topboard.txt")


def build() -> Path:
    python_packages("[dev]")
    version = subprocess.check_output([BIN / "topboard", "--version"], encoding="utf-8").strip()
    with tempfile.TemporaryDirectory(prefix="topboard-windows-") as name:
        environment, bundle = Path(name, "environment"), Path(name, "bundle")
        fetch_python(environment)
        copy_python(environment, bundle / "python")
        install_topboard(bundle / "python" / "Lib" / "site-packages")
        copy_launchers(bundle)
        return Path(shutil.make_archive(str(ROOT / "dist" / f"Topboard-{version}-windows"), "zip", bundle))


if __name__ == "__main__":
    built = build()
    print(f"{built}: {built.stat().st_size // 1_000_000} MB")
