"""Fines and bonuses, which stand apart from the boards (Law 90)."""

from topboard.model.record import Amount, Id, RoundNumber, Text, record


@record
class Adjustment:
    id: Id
    entrant: Id
    amount: Amount  # on the event's own scale; a fine is negative
    round: RoundNumber = 1  # it counts in standings from this round on
    reason: Text = ""
