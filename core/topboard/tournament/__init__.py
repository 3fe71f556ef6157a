"""A tournament on the log: its state, a folder of commands and facts for each topic, and the registry of them all."""
