"""Live scoring for duplicate bridge.

The public names are here and in `topboard.commands`: see `docs/reference/python.md`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from topboard.draws.plan import MonradPlan
    from topboard.draws.tables import FixedSeat
    from topboard.errors import InputError, RefusalError
    from topboard.log.protocol import Command, Verdict
    from topboard.model.deal import Analysis, Deal, ParContract
    from topboard.model.entrant import Entrant, Player, Substitute
    from topboard.model.match import MatchRuling
    from topboard.model.member import Member
    from topboard.model.prize import Prizes
    from topboard.model.qualifier import Qualifier
    from topboard.model.result import Artificial, Assigned, Outcome, Weighted
    from topboard.model.screens import Programme
    from topboard.model.sitting import Sitting
    from topboard.movements.plan import Movement

__version__ = "0.2.0"

__all__ = [
    "Analysis",
    "Artificial",
    "Assigned",
    "Command",
    "Deal",
    "Entrant",
    "FixedSeat",
    "InputError",
    "MatchRuling",
    "Member",
    "MonradPlan",
    "Movement",
    "Outcome",
    "ParContract",
    "Player",
    "Prizes",
    "Programme",
    "Qualifier",
    "RefusalError",
    "Sitting",
    "Substitute",
    "Verdict",
    "Weighted",
]

# Every import of the core passes through here, so a name is loaded only when it is asked for.
_HOMES = {
    "Analysis": "topboard.model.deal",
    "Artificial": "topboard.model.result",
    "Assigned": "topboard.model.result",
    "Command": "topboard.log.protocol",
    "Deal": "topboard.model.deal",
    "Entrant": "topboard.model.entrant",
    "FixedSeat": "topboard.draws.tables",
    "InputError": "topboard.errors",
    "MatchRuling": "topboard.model.match",
    "Member": "topboard.model.member",
    "MonradPlan": "topboard.draws.plan",
    "Movement": "topboard.movements.plan",
    "Outcome": "topboard.model.result",
    "ParContract": "topboard.model.deal",
    "Player": "topboard.model.entrant",
    "Prizes": "topboard.model.prize",
    "Programme": "topboard.model.screens",
    "Qualifier": "topboard.model.qualifier",
    "RefusalError": "topboard.errors",
    "Sitting": "topboard.model.sitting",
    "Substitute": "topboard.model.entrant",
    "Verdict": "topboard.log.protocol",
    "Weighted": "topboard.model.result",
}

if not TYPE_CHECKING:  # where it would make any misspelt name pass

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
