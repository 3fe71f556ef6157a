"""Running a command's coroutine until it ends or the user stops it."""

import asyncio
import gc
import signal
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import Any

from topboard.errors import InputError
from topboard.store.interface import StoreError
from topboard_server.hosting.logs import configure_logging


def run(main: Coroutine[Any, Any, None], *, must_finish: bool = False, log_file: Path | None = None) -> None:
    """Ctrl-C and SIGTERM both cancel `main`, which then tidies up. With `must_finish`, the exit status shows it."""
    configure_logging(log_file)
    # A burst of results makes many objects that last, and the collector would search them again and again.
    gc.freeze()
    gc.set_threshold(50_000)
    sys.setswitchinterval(0.0005)  # while a thread works, the event loop waits this long after each system call
    try:
        with asyncio.Runner(loop_factory=_loop_factory()) as runner:
            runner.run(_stoppable(main))
    except (KeyboardInterrupt, asyncio.CancelledError):
        if must_finish:
            sys.exit(130)
    except StoreError as error:
        raise InputError(f"The store failed. {error}") from None


async def _stoppable(main: Coroutine[Any, Any, None]) -> None:
    task = asyncio.current_task()
    if sys.platform != "win32" and task is not None:
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)
        if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # a closed terminal, unless under nohup
            asyncio.get_running_loop().add_signal_handler(signal.SIGHUP, task.cancel)
    await main


def _loop_factory() -> Callable[[], asyncio.AbstractEventLoop]:
    if sys.platform == "win32":
        from topboard_server.hosting.windows_loop import WindowsLoop

        return WindowsLoop
    import uvloop

    return uvloop.new_event_loop
