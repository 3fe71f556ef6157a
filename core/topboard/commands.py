"""Every command, by a name that later releases keep. `COMMANDS` holds them by their names on the wire."""

from topboard.log.going_back import SettleOffered
from topboard.log.held import GiveUpHeld
from topboard.tournament.bridgemates.incoming import EnterFromUnit
from topboard.tournament.bridgemates.outgoing import PrepareUnits, UseBridgemates
from topboard.tournament.deals.commands import RecordAnalysis, RemoveDeals, SetDeals
from topboard.tournament.drawing.clearing import ClearSeating
from topboard.tournament.drawing.editing import EditDraw, PublishDraft, Redraw
from topboard.tournament.drawing.half_table import FillHalfTable
from topboard.tournament.drawing.knockout import AddExtraBoards, StartKnockout
from topboard.tournament.drawing.length import SetLastRound
from topboard.tournament.drawing.monrad import ChangePlan, DrawNow, StartMonrad
from topboard.tournament.drawing.movement import SetMovement
from topboard.tournament.event.prizes import RevealPrizes, SetPrizes
from topboard.tournament.event.publication import SetPublication
from topboard.tournament.event.reveal import ChangeReveal
from topboard.tournament.event.sessions import SetSessionDate
from topboard.tournament.event.settings import ChangeRules, CreateTournament, Describe, MakeFinal, Reopen
from topboard.tournament.field.arrivals import EnterLate, Reinstate, SetStationary
from topboard.tournament.field.departures import SetAway, Withdraw
from topboard.tournament.field.entrants import GiveNames, SetEntrants
from topboard.tournament.field.finals import SetFinals, SetQualifier
from topboard.tournament.field.handicaps import UseHandicaps
from topboard.tournament.field.members import SetMembers
from topboard.tournament.field.register import ConsultClub
from topboard.tournament.field.removal import RemoveEntrants
from topboard.tournament.field.substitutes import SetSubstitutes
from topboard.tournament.matches.commands import RuleOnMatch, SetLineUp, SubmitMatchTotal
from topboard.tournament.preparing.form import ChangeForm
from topboard.tournament.recovery.adoption import AdoptSeating
from topboard.tournament.recovery.undo import Undo
from topboard.tournament.registry import COMMANDS
from topboard.tournament.results.adjustments import Adjust, CancelAdjustment
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.results.mishaps import MoveResult, RecordSitting, SwapSides
from topboard.tournament.room.announcements import Announce, WithdrawAnnouncement
from topboard.tournament.room.calls import AnswerCall, CallDirector, CancelCall, DismissSuspect
from topboard.tournament.room.clock import AddTime, PauseClock, SetClock, StartClock
from topboard.tournament.room.codes import RevokeCode
from topboard.tournament.room.dismissal import Dismiss
from topboard.tournament.room.links import ShowLink
from topboard.tournament.room.projectors import SetProjector
from topboard.tournament.room.tables import ClaimTable, DismissTakeover, FinishRound
from topboard.tournament.seating.publishing import PublishSeating

__all__ = [
    "COMMANDS",
    "AddExtraBoards",
    "AddTime",
    "Adjust",
    "AdoptSeating",
    "Announce",
    "AnswerCall",
    "CallDirector",
    "CancelAdjustment",
    "CancelCall",
    "ChangeForm",
    "ChangePlan",
    "ChangeReveal",
    "ChangeRules",
    "ClaimTable",
    "ClearSeating",
    "ConsultClub",
    "CreateTournament",
    "Describe",
    "Dismiss",
    "DismissSuspect",
    "DismissTakeover",
    "DrawNow",
    "EditDraw",
    "EnterFromUnit",
    "EnterLate",
    "FillHalfTable",
    "FinishRound",
    "GiveNames",
    "GiveUpHeld",
    "MakeFinal",
    "MoveResult",
    "PauseClock",
    "PrepareUnits",
    "PublishDraft",
    "PublishSeating",
    "RecordAnalysis",
    "RecordSitting",
    "Redraw",
    "Reinstate",
    "RemoveDeals",
    "RemoveEntrants",
    "Reopen",
    "RevealPrizes",
    "RevokeCode",
    "RuleOnMatch",
    "SetAway",
    "SetClock",
    "SetDeals",
    "SetEntrants",
    "SetFinals",
    "SetLastRound",
    "SetLineUp",
    "SetMembers",
    "SetMovement",
    "SetPrizes",
    "SetProjector",
    "SetPublication",
    "SetQualifier",
    "SetSessionDate",
    "SetStationary",
    "SetSubstitutes",
    "SettleOffered",
    "ShowLink",
    "StartClock",
    "StartKnockout",
    "StartMonrad",
    "SubmitMatchTotal",
    "SubmitResult",
    "SwapSides",
    "Undo",
    "UseBridgemates",
    "UseHandicaps",
    "Withdraw",
    "WithdrawAnnouncement",
]
