"""The entrants: who takes part, who comes late and who leaves."""
