"""A state machine on a log: commands are decided into facts, and facts make the state. It knows no bridge."""
