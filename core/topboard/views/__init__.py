"""What each audience is shown. `policy.py` says who may know what; the other modules each give one topic its shapes.

Nothing here changes the state. What is worth keeping between two questions is in `indexes`.
"""
