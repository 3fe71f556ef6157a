"""The values that every part shares: entrants, sittings, results, rules."""
