"""What the director should know about the chosen tie-breaks."""

from topboard.scoring.tiebreaks.crosstable import KOYA_WARNING, is_round_robin
from topboard.tournament.state import Tournament


def tiebreak_advice(state: Tournament) -> dict[str, str]:
    """Messages by code, judged on the seating as it stands."""
    if not any(tiebreak.name == "koya" for tiebreak in state.rules.tiebreaks):
        return {}
    # A match may have several tables and segments, so each two entrants count once.
    meetings = {(min(s.entrants), max(s.entrants)) for s in state.seating.sittings() if not s.sit_out}
    return {} if is_round_robin(meetings) else {"koya_outside_round_robin": KOYA_WARNING}
