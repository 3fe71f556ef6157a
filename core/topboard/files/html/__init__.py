"""One page of a whole event, for a club's site. It needs no script and no other file."""
