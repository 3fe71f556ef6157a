"""A path that programs import. New ones use `topboard.commands`."""

from topboard.tournament.event.settings import ChangeRules, CreateTournament, Describe, MakeFinal, Reopen

__all__ = ["ChangeRules", "CreateTournament", "Describe", "MakeFinal", "Reopen"]
