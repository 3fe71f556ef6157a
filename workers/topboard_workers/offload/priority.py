"""How a process that a server starts should run."""

import os
import signal
import sys

import psutil


def run_in_background() -> None:
    """At low priority, since results come first. Ctrl-C reaches the whole process group, and is for the server."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(10)
