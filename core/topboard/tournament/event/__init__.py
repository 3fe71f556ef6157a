"""The event as a whole: its name, its rules, who may see what, and whether it is final."""
