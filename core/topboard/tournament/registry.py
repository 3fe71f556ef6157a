"""Every command and fact of a tournament, and the engine that runs them. A new one must be listed here."""

from functools import reduce
from operator import or_
from typing import TYPE_CHECKING, Annotated

from pydantic import Discriminator
from typing_extensions import TypeAliasType

from topboard.log.catalogue import Catalogue
from topboard.log.engine import Engine
from topboard.log.going_back import OfferedSettled, SettleOffered, WentBack
from topboard.log.held import CommandHeld, GiveUpHeld, HeldGivenUp
from topboard.log.protocol import Command
from topboard.tournament.admission import admit, admit_held
from topboard.tournament.bridgemates.incoming import EnterFromUnit, UnitHeard
from topboard.tournament.bridgemates.outgoing import BridgematesUsed, PrepareUnits, UnitsPrepared, UseBridgemates
from topboard.tournament.deals.commands import (
    DealAnalysed,
    DealsRemoved,
    DealsSet,
    RecordAnalysis,
    RemoveDeals,
    SetDeals,
)
from topboard.tournament.deals.fingerprints import DealsFingerprinted, note_time
from topboard.tournament.drawing.clearing import ClearSeating, PlansCleared, PlansSet
from topboard.tournament.drawing.editing import EditDraw, PublishDraft, Redraw
from topboard.tournament.drawing.half_table import FillHalfTable
from topboard.tournament.drawing.knockout import AddExtraBoards, KnockoutPlanned, StartKnockout
from topboard.tournament.drawing.length import SetLastRound
from topboard.tournament.drawing.monrad import ChangePlan, DrawNow, MonradPlanned, StartMonrad
from topboard.tournament.drawing.movement import MovementSet, SetMovement
from topboard.tournament.drawing.rounds import RoundDrawn
from topboard.tournament.event.advice import Advice
from topboard.tournament.event.prizes import CeremonyMoved, PrizesSet, RevealPrizes, SetPrizes
from topboard.tournament.event.publication import PublicationSet, SetPublication
from topboard.tournament.event.reveal import ChangeReveal, RevealSet
from topboard.tournament.event.sessions import SessionDated, SetSessionDate
from topboard.tournament.event.settings import (
    ChangeRules,
    CreateTournament,
    Describe,
    Described,
    FinalitySet,
    MakeFinal,
    Reopen,
    RulesSet,
    TournamentCreated,
)
from topboard.tournament.event.standings import StandingsStored
from topboard.tournament.field.arrivals import EnterLate, Reinstate, SetStationary, StationarySet
from topboard.tournament.field.departures import AbsencesSet, SetAway, Withdraw
from topboard.tournament.field.entrants import EntrantsSet, GiveNames, NamesGiven, SetEntrants
from topboard.tournament.field.finals import FinalsSet, QualifierSet, SetFinals, SetQualifier
from topboard.tournament.field.handicaps import HandicapsFrozen, HandicapsUsed, UseHandicaps
from topboard.tournament.field.members import MembersSet, SetMembers
from topboard.tournament.field.register import ClubConsulted, ConsultClub, PlayersLinked
from topboard.tournament.field.removal import EntrantsRemoved, RemoveEntrants
from topboard.tournament.field.substitutes import SetSubstitutes
from topboard.tournament.matches.commands import (
    LineUpSet,
    MatchRuled,
    MatchTotalRecorded,
    RuleOnMatch,
    SetLineUp,
    SubmitMatchTotal,
)
from topboard.tournament.preparing.form import ChangeForm, FormSet
from topboard.tournament.recovery.adoption import AdoptSeating
from topboard.tournament.recovery.changes import note_change
from topboard.tournament.recovery.due import due
from topboard.tournament.recovery.review import review
from topboard.tournament.recovery.undo import Undo
from topboard.tournament.results.adjustments import Adjust, Adjusted, AdjustmentCancelled, CancelAdjustment
from topboard.tournament.results.entry import ResultRecorded, ResultRefused, SubmitResult
from topboard.tournament.results.mishaps import MoveResult, RecordSitting, SittingDeparted, SwapSides
from topboard.tournament.results.seen import SeenResultChanged
from topboard.tournament.results.set_aside import ResultRefitted, ResultSetAside
from topboard.tournament.room.announcements import Announce, Announced, AnnouncementWithdrawn, WithdrawAnnouncement
from topboard.tournament.room.calls import (
    AnswerCall,
    CallDirector,
    CallEnded,
    CancelCall,
    DirectorCalled,
    DismissSuspect,
    SuspectDismissed,
)
from topboard.tournament.room.clock import AddTime, ClockSet, PauseClock, SetClock, StartClock
from topboard.tournament.room.codes import CodeRevoked, RevokeCode
from topboard.tournament.room.dismissal import Dismiss, Dismissed, Relisted
from topboard.tournament.room.links import LinkShown, ShowLink
from topboard.tournament.room.projectors import ProjectorSet, SetProjector
from topboard.tournament.room.quota import count_traffic
from topboard.tournament.room.tables import (
    ClaimTable,
    DismissTakeover,
    FinishRound,
    RoundFinished,
    TableClaimed,
    TakeoverDismissed,
)
from topboard.tournament.seating.drafts import DraftSet, RoundsDropped
from topboard.tournament.seating.guessed import SeatingAdopted
from topboard.tournament.seating.publishing import PublishSeating, RoundSeated, RoundsUnseated

_COMMANDS = (
    # event
    SetPublication,
    SetPrizes,
    RevealPrizes,
    ChangeReveal,
    SetSessionDate,
    CreateTournament,
    Describe,
    ChangeRules,
    MakeFinal,
    Reopen,
    # preparing
    ChangeForm,
    # field
    EnterLate,
    Reinstate,
    SetStationary,
    Withdraw,
    SetAway,
    SetEntrants,
    GiveNames,
    SetSubstitutes,
    SetFinals,
    SetQualifier,
    SetMembers,
    ConsultClub,
    UseHandicaps,
    RemoveEntrants,
    # seating
    PublishSeating,
    # drawing
    ClearSeating,
    EditDraw,
    PublishDraft,
    Redraw,
    StartKnockout,
    AddExtraBoards,
    SetLastRound,
    StartMonrad,
    ChangePlan,
    DrawNow,
    SetMovement,
    FillHalfTable,
    # results
    Adjust,
    CancelAdjustment,
    SubmitResult,
    SwapSides,
    RecordSitting,
    MoveResult,
    # matches
    SubmitMatchTotal,
    RuleOnMatch,
    SetLineUp,
    # deals
    SetDeals,
    RemoveDeals,
    RecordAnalysis,
    # room
    Announce,
    WithdrawAnnouncement,
    CallDirector,
    AnswerCall,
    CancelCall,
    DismissSuspect,
    SetClock,
    StartClock,
    PauseClock,
    AddTime,
    RevokeCode,
    Dismiss,
    SetProjector,
    ShowLink,
    ClaimTable,
    DismissTakeover,
    FinishRound,
    # recovery
    AdoptSeating,
    Undo,
    # bridgemates
    UseBridgemates,
    PrepareUnits,
    EnterFromUnit,
    # log
    GiveUpHeld,
    SettleOffered,
)
_FACTS = (
    # event
    Advice,
    PublicationSet,
    PrizesSet,
    CeremonyMoved,
    RevealSet,
    SessionDated,
    TournamentCreated,
    Described,
    RulesSet,
    FinalitySet,
    StandingsStored,
    # preparing
    FormSet,
    # field
    StationarySet,
    AbsencesSet,
    EntrantsSet,
    NamesGiven,
    FinalsSet,
    QualifierSet,
    MembersSet,
    ClubConsulted,
    PlayersLinked,
    HandicapsUsed,
    HandicapsFrozen,
    EntrantsRemoved,
    # seating
    DraftSet,
    RoundsDropped,
    SeatingAdopted,
    RoundSeated,
    RoundsUnseated,
    # drawing
    PlansCleared,
    PlansSet,
    KnockoutPlanned,
    MonradPlanned,
    MovementSet,
    RoundDrawn,
    # results
    Adjusted,
    AdjustmentCancelled,
    ResultRecorded,
    ResultRefused,
    SeenResultChanged,
    SittingDeparted,
    ResultSetAside,
    ResultRefitted,
    # matches
    MatchTotalRecorded,
    MatchRuled,
    LineUpSet,
    # deals
    DealsSet,
    DealsRemoved,
    DealAnalysed,
    DealsFingerprinted,
    # room
    Announced,
    AnnouncementWithdrawn,
    DirectorCalled,
    CallEnded,
    SuspectDismissed,
    ClockSet,
    CodeRevoked,
    Dismissed,
    Relisted,
    ProjectorSet,
    LinkShown,
    TableClaimed,
    TakeoverDismissed,
    RoundFinished,
    # bridgemates
    BridgematesUsed,
    UnitsPrepared,
    UnitHeard,
    # log
    CommandHeld,
    HeldGivenUp,
    WentBack,
    OfferedSettled,
)

CATALOGUE = Catalogue(_COMMANDS, _FACTS)
COMMANDS, FACTS, command_from = CATALOGUE.commands, CATALOGUE.facts, CATALOGUE.command_from
if TYPE_CHECKING:
    AnyCommand = Command
else:  # in the published description, a command is one of all these
    AnyCommand = TypeAliasType("Command", Annotated[reduce(or_, COMMANDS.values()), Discriminator("type")])
ENGINE = Engine(CATALOGUE, admit, admit_held, due, review, observers=(note_change, count_traffic, note_time))
