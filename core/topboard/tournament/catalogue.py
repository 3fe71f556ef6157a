"""A path that programs import. New ones use `topboard.commands`."""

from topboard.tournament.registry import COMMANDS

__all__ = ["COMMANDS"]
