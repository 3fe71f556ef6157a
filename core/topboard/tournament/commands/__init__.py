"""Paths that programs import. New ones use `topboard.commands`."""
