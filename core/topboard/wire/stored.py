"""How commands and steps are written in the store."""

from collections.abc import Sequence
from typing import Any

from topboard.errors import InputError
from topboard.model.shapes import from_plain, to_plain
from topboard.tournament.catalogue import command_from, fact_from
from topboard.tournament.engine import Step
from topboard.tournament.protocol import Command, Stamp, Verdict
from topboard.wire.codec import pack, unpack

FORMAT = 1  # of all that is stored: commands, facts, stores, data folders and backups


class NewerFormatError(InputError):
    """Stored by a later Topboard. It is left untouched."""


def pack_command(command: dict[str, Any], sender: Stamp, at: float | None = None) -> bytes:
    stamp = to_plain(sender)
    if at is not None:
        stamp["at"] = at
    try:
        return pack({"format": FORMAT, "command": command, "stamp": stamp})
    except (ValueError, OverflowError, TypeError) as error:
        raise InputError(f"The command holds a value that cannot be stored: {error}.") from None


def unpack_command(data: bytes) -> tuple[Command, Stamp]:
    stored = _checked(unpack(data))
    return command_from(stored["command"]), from_plain(Stamp, stored["stamp"])


def pack_steps(steps: Sequence[Step]) -> tuple[bytes, bytes]:
    """The verdicts and the facts, apart, so that a server passes on verdicts without reading facts."""
    facts = [{"stamp": step.stamp, "facts": step.facts} for step in steps]
    return pack([step.verdict for step in steps], to_plain), pack({"format": FORMAT, "steps": facts}, to_plain)


def unpack_steps(verdicts: bytes, facts: bytes) -> list[Step]:
    return [
        Step(
            from_plain(Stamp, step["stamp"]),
            [fact_from(fact) for fact in step["facts"]],
            verdict and from_plain(Verdict, verdict),
        )
        for step, verdict in zip(_checked(unpack(facts))["steps"], unpack(verdicts), strict=True)
    ]


def check_format(found: int, what: str) -> None:
    if found > FORMAT:
        raise NewerFormatError(
            f"{what} has format {found}, and this Topboard reads up to {FORMAT}. Nothing was changed. Upgrade Topboard."
        )


def _checked(stored: dict[str, Any]) -> dict[str, Any]:
    check_format(stored["format"], "This data")
    return stored
