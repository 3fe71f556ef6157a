"""Tie-breaks: pure functions over the matches of any game, tried in the director's order."""
