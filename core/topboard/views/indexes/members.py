"""Member numbers that have been given for more than one player."""

from topboard.model.member import member_key
from topboard.tournament.state import Tournament


def members_twice(state: Tournament) -> dict[str, list[str]]:
    """By `member_key`, the entrants that have the number."""
    holders: dict[str, list[str]] = {}
    for entrant in state.entrants.values():
        for player in entrant.players:
            holders.setdefault(member_key(player.member), []).append(entrant.id)
    holders.pop("0", None)  # no number; some lists give every guest 0
    return {key: entrants for key, entrants in holders.items() if len(entrants) > 1}
