"""Telling an event that a director made final here from one that came final, in a backup or an old file."""

import asyncio
from collections.abc import Sequence

from topboard.log.going_back import WentBack
from topboard.store.entries import unpack_steps
from topboard.store.interface import LogEntry, Store
from topboard.tournament.event.settings import FinalitySet


async def was_made_final_here(store: Store, event: str) -> bool:
    if not (await store.cursor(event)).restores:
        return True
    here, position = False, 0
    while entries := await store.read_log(event, position):
        here, position = await asyncio.to_thread(_after, entries, here), entries[-1].position
    return here


def _after(entries: Sequence[LogEntry], here: bool) -> bool:
    """A log that is put in place is given a last entry that has no step, or only says that it went back."""
    for entry in entries:
        steps = unpack_steps(entry.verdicts, entry.facts)
        kinds = {type(fact) for step in steps for fact in step.facts}
        here = bool(steps) and WentBack not in kinds and (here or FinalitySet in kinds)
    return here
