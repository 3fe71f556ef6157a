"""Long work in other processes, so that no result and no other event waits for it."""
