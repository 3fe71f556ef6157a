"""A path that programs import. New ones use `topboard.commands`."""

from topboard.tournament.field.entrants import GiveNames, SetEntrants

__all__ = ["GiveNames", "SetEntrants"]
