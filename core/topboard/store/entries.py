"""Commands and steps, to and from the bytes of the inbox and the log."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from topboard.errors import InputError
from topboard.log.catalogue import UnknownTypeError
from topboard.log.held import CommandHeld
from topboard.log.protocol import Command, Fact, Stamp, Step, Verdict
from topboard.model.shapes import UnknownFieldError, all_to_plain, from_stored
from topboard.store import format as stored_format
from topboard.store.format import NewerFormatError, check_format, upgraded_command, upgraded_fact
from topboard.tournament.registry import CATALOGUE
from topboard.wire.codec import pack, unpack

_MOST_RECENT, _LARGEST_RECENT_BYTES = 10_000, 1000


class RecentCommands:
    """What this process has just checked and packed, so that a worker in the same process need not read it again."""

    def __init__(self) -> None:
        self._known: dict[bytes, tuple[Command, Stamp]] = {}

    def pack(self, command: Command, sent: dict[str, Any], stamp: Stamp) -> bytes:
        """`command` is what `sent` was read as."""
        data = pack_command(sent, stamp)
        if len(self._known) >= _MOST_RECENT:  # other processes' workers have taken them
            self._known.clear()
        if len(data) <= _LARGEST_RECENT_BYTES:
            self._known[data] = command, stamp
        return data

    def unpack(self, data: bytes) -> tuple[Command, Stamp]:
        return self._known.pop(data, None) or unpack_command(data)


def pack_command(command: dict[str, Any], stamp: Stamp) -> bytes:
    try:
        return pack({"format": stored_format.FORMAT, "command": command, "stamp": stamp})
    except (ValueError, OverflowError, TypeError) as error:
        raise InputError(f"The command holds a value that cannot be stored: {error}.") from None


def unpack_command(data: bytes) -> tuple[Command, Stamp]:
    """The server that stored it held it to its own release's limits, which may have been wider than today's."""
    stored = unpack(data)
    check_format(stored["format"], "This data")
    command = upgraded_command(stored["command"], stored["format"])
    return CATALOGUE.stored_command(command), from_stored(Stamp, stored["stamp"])


def pack_steps(steps: Sequence[Step]) -> tuple[bytes, bytes]:
    """The verdicts and the facts, apart, so that a server passes on verdicts without reading facts."""
    stamps = all_to_plain(Stamp, [step.stamp for step in steps])
    stored = [{"stamp": stamp, "facts": step.facts} for stamp, step in zip(stamps, steps, strict=True)]
    verdicts = all_to_plain(Verdict | None, [step.verdict for step in steps])
    return pack(verdicts), pack({"format": stored_format.FORMAT, "steps": stored})


def unpack_steps(verdicts: bytes, facts: bytes) -> list[Step]:
    stored = unpack(facts)
    found = stored["format"]
    check_format(found, "This data")
    try:
        return [
            Step(
                from_stored(Stamp, step["stamp"]),
                [_fact(upgraded_fact(fact, found)) for fact in step["facts"]],
                verdict and from_stored(Verdict, verdict),
            )
            for step, verdict in zip(stored["steps"], unpack(verdicts), strict=True)
        ]
    except (UnknownTypeError, UnknownFieldError) as error:
        # To pass over what is not understood could give a wrong score.
        reason = f"This data was stored by a later Topboard. {error} Nothing was changed. Upgrade Topboard."
        raise NewerFormatError(reason) from None


def as_stored(step: Step) -> Step:
    """The step as a rebuild will read it. One that is beyond today's limits raises, and so never reaches the log."""
    return replace(step, facts=[CATALOGUE.checked_fact(fact) for fact in unpack(pack(step.facts))])


def _fact(data: dict[str, Any]) -> Fact:
    fact = CATALOGUE.stored_fact(data)
    if isinstance(fact, CommandHeld):
        CATALOGUE.stored_command(fact.command)  # so that a later release's command is named here, before any is applied
    return fact
