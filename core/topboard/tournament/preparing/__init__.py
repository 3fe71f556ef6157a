"""Changes to the set-up that reach into several topics."""
