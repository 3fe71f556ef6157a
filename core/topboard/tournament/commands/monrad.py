"""A path that programs import. New ones use `topboard.commands`."""

from topboard.tournament.drawing.monrad import ChangePlan, DrawNow, StartMonrad

__all__ = ["ChangePlan", "DrawNow", "StartMonrad"]
