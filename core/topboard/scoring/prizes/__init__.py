"""Who takes which prize. `awards.py` has the rule."""
