"""The Laws of a single board: seats, vulnerability, contracts."""
