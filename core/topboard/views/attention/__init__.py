"""The director's list of all that needs attention."""
