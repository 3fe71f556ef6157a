"""A path that programs import. New ones use `topboard`."""

from topboard.log.protocol import Command, Verdict

__all__ = ["Command", "Verdict"]
