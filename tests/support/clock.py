"""A wall clock that a test can set, for the processes that it starts with `env`. Monotonic clocks are left alone."""

import struct
import subprocess
from pathlib import Path


class WallClock:
    def __init__(self, folder):
        library, self._file, self.offset = Path(folder, "clock.so"), Path(folder, "clock"), 0
        subprocess.run(["cc", "-shared", "-fPIC", "-o", library, Path(__file__).with_suffix(".c")], check=True)
        self._file.write_bytes(bytes(8))
        self.env = {"LD_PRELOAD": str(library), "CLOCK_OFFSET": str(self._file)}

    def step(self, seconds):
        self.offset += seconds
        with self._file.open("r+b") as file:
            file.write(struct.pack("q", self.offset))
