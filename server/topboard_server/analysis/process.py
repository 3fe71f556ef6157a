"""Both ends of a solver's process, which answers each line of JSON with one. A crash there harms no event."""

import asyncio
import json
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from topboard_workers.offload.priority import run_in_background


@asynccontextmanager
async def solver_process(module: str, limit_s: float) -> AsyncIterator[Callable[[Any], Awaitable[Any]]]:
    """Gives a function that asks one question. After an `OSError`, such as a timeout, it must not be used again."""
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", module, stdin=asyncio.subprocess.PIPE, stdout=asyncio.subprocess.PIPE
    )

    async def ask(question: Any) -> Any:
        assert process.stdin
        assert process.stdout
        line = b""
        if not process.stdin.is_closing():  # uvloop raises on a write to a process that has ended
            process.stdin.write(json.dumps(question).encode() + b"\n")
            async with asyncio.timeout(limit_s):
                line = await process.stdout.readline()
        if not line.endswith(b"\n"):
            raise ChildProcessError("the solver stopped")
        return json.loads(line)

    try:
        yield ask
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        try:
            await process.wait()
        except asyncio.CancelledError:  # its pipes close only once it has ended, which takes a moment
            await process.wait()
            raise


def answer_lines(answer: Callable[[Any], Any]) -> None:
    """The process's own loop. It ends when the server does."""
    run_in_background()
    for line in sys.stdin:
        print(json.dumps(answer(json.loads(line))), flush=True)
