"""A tournament as a state machine: commands are decided into facts, and facts make the state."""
