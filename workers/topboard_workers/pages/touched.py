"""Which pages a fact may change. A fact that is not listed here may change any, which is always safe."""

from topboard.log.held import CommandHeld
from topboard.log.protocol import Fact
from topboard.tournament.bridgemates.incoming import UnitHeard
from topboard.tournament.bridgemates.outgoing import BridgematesUsed, UnitsPrepared
from topboard.tournament.deals.commands import DealAnalysed
from topboard.tournament.event.prizes import CeremonyMoved, PrizesSet
from topboard.tournament.field.entrants import NamesGiven
from topboard.tournament.field.register import PlayersLinked
from topboard.tournament.matches.commands import LineUpSet
from topboard.tournament.results.entry import ResultRecorded, ResultRefused
from topboard.tournament.results.seen import SeenResultChanged
from topboard.tournament.room.announcements import Announced, AnnouncementWithdrawn
from topboard.tournament.room.calls import CallEnded, DirectorCalled, SuspectDismissed
from topboard.tournament.room.clock import ClockSet
from topboard.tournament.room.dismissal import Dismissed, Relisted
from topboard.tournament.room.links import LinkShown
from topboard.tournament.room.projectors import ProjectorSet
from topboard.tournament.room.tables import RoundFinished, TableClaimed, TakeoverDismissed

# These change only pages that are made afresh every time.
_NO_TABLE = (
    Announced,
    BridgematesUsed,
    UnitHeard,
    UnitsPrepared,
    AnnouncementWithdrawn,
    CeremonyMoved,
    ClockSet,
    CommandHeld,
    DealAnalysed,
    Dismissed,
    LinkShown,
    PrizesSet,
    ProjectorSet,
    Relisted,
    ResultRefused,
    SeenResultChanged,
    SuspectDismissed,
    TakeoverDismissed,
)
# These change one table's page too.
_ONE_TABLE = (CallEnded, DirectorCalled, LineUpSet, RoundFinished, TableClaimed)
LOCAL_FACTS = frozenset((ResultRecorded, *_NO_TABLE, *_ONE_TABLE))
# Builders follow these by the state's `renamed`.
_NAMES = (NamesGiven, PlayersLinked)


def tables_touched(fact: Fact) -> tuple[str, ...] | None:
    """The tables whose pages may change, or None if any page may."""
    if isinstance(fact, ResultRecorded):
        return (fact.result.table,)
    if isinstance(fact, _ONE_TABLE):
        return (fact.table,)
    return () if isinstance(fact, _NO_TABLE + _NAMES) else None
