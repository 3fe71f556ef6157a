"""Live scoring for duplicate bridge. The public names are here and in `topboard.commands`: see `docs/python.md`."""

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

__version__ = "0.1.0"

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
