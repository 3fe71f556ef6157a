"""Everything that a tournament's facts add up to. `tournament.py` declares it, from the other modules' parts."""

from topboard.tournament.state.tournament import Tournament

__all__ = ["Tournament"]
