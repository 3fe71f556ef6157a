"""A Windows of its own for `check_windows.py`: a Wine prefix, with what Wine 8 lacks for the zip as it is built."""

import os
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from build_windows import fetch_python
from setup_env import system_package

# Rust's standard library, and so pydantic, asks this library for random bytes. An older one has the same function.
_RANDOM_BYTES = "LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n"
# Wine's C runtime lacks the complex numbers that numpy needs. Its WMI crashes, and Python does without. Nor is
# Wine to fetch its own .NET and browser engine, or to write menu entries.
_LIBRARIES = "ucrtbase=n,b;wbemprox=;mscoree=;mshtml=;winemenubuilder.exe="


class Wine:
    def __init__(self, folder: Path) -> None:
        self.drive = folder / "prefix" / "drive_c"
        self._opened = folder / "opened"
        self._environment = {name: os.environ[name] for name in ("PATH", "HOME")} | {
            "LANG": "C.UTF-8",
            "WINEPREFIX": str(folder / "prefix"),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": _LIBRARIES,
        }

    def start(self, *command: str | Path, output: int = subprocess.DEVNULL) -> subprocess.Popen[bytes]:
        words = ["wine", *(self.path(word) if isinstance(word, Path) else word for word in command)]
        return subprocess.Popen(
            words, cwd=self.drive.parent, env=self._environment, stdin=subprocess.DEVNULL, stdout=output, stderr=output
        )

    def run(self, *command: str | Path, check: bool = True) -> str:
        """Gives its standard error, and then its standard output."""
        process = self.start(*command, output=subprocess.PIPE)
        text = b"".join(reversed(process.communicate(timeout=300))).decode("utf-8", "replace")
        if check and process.returncode:
            raise SystemExit(f"{command} ended with {process.returncode}:\n{text}")
        return text

    def path(self, path: Path) -> str:
        return "C:\\" + "\\".join(path.relative_to(self.drive).parts)

    def opened(self) -> list[str]:
        """The addresses that Windows has been asked to open in the browser."""
        return self._opened.read_text("utf-8").split() if self._opened.exists() else []

    def pythons(self, word: str) -> list[psutil.Process]:
        """This prefix's, with `word` among their arguments."""
        found = []
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                words = process.cmdline()
                wanted = word in words and words[0].endswith("python.exe")
                if wanted and process.environ().get("WINEPREFIX") == self._environment["WINEPREFIX"]:
                    found.append(process)
        return found

    def prepare(self) -> None:
        folder, system = self.drive.parents[1], self.drive / "windows" / "system32"
        self.drive.parent.mkdir()
        # Wine's services are started now and kept, or they would inherit a command's pipe and hold it open.
        subprocess.run(["wineserver", "--persistent"], env=self._environment, check=True)
        self.start("wineboot").wait(300)
        self.run("winecfg", "-v", "win10")
        (folder / "random.def").write_text(_RANDOM_BYTES, "utf-8")
        link = ["x86_64-w64-mingw32-ld", "--shared", "--entry", "0", "random.def", "-o"]
        subprocess.run([*link, system / "bcryptprimitives.dll"], cwd=folder, check=True)
        fetch_python(folder / "python")
        (system / "ucrtbase.dll").unlink()
        shutil.copy(folder / "python" / "ucrtbase.dll", system)
        browser = folder / "browser"
        browser.write_text(f'#!/bin/sh\necho "$1" >> "{self._opened}"\n', "utf-8")
        browser.chmod(0o700)
        self.run("reg", "add", r"HKCU\Software\Wine\WineBrowser", "/v", "Browsers", "/d", str(browser), "/f")

    def stop(self) -> None:
        subprocess.run(["wineserver", "--kill"], env=self._environment, check=False)


@contextmanager
def fresh_wine(folder: Path) -> Iterator[Wine]:
    system_package("Wine")
    system_package("a linker for Windows")
    wine = Wine(folder)
    try:
        wine.prepare()
        yield wine
    finally:
        wine.stop()
