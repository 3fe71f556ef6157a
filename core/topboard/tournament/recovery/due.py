"""The work that falls due by itself. Draws wait while commands are held, since the log may have lost one."""

from topboard.log.engine import Work
from topboard.tournament.deals.fingerprints import due_fingerprint
from topboard.tournament.drawing.editing import EditDraw, PublishDraft, Redraw
from topboard.tournament.drawing.knockout import AddExtraBoards, due_ties
from topboard.tournament.drawing.monrad import due_draw
from topboard.tournament.recovery.adoption import AdoptSeating
from topboard.tournament.results.entry import SubmitResult
from topboard.tournament.results.mishaps import RecordSitting, SwapSides
from topboard.tournament.room.quota import cut_off
from topboard.tournament.seating.drafts import DraftSet
from topboard.tournament.seating.publishing import RoundSeated
from topboard.tournament.state import Tournament
from topboard.tournament.state.drawing import Draft

NAME_A_DRAW = (SubmitResult, SwapSides, RecordSitting, EditDraw, PublishDraft, Redraw, AddExtraBoards, AdoptSeating)


def due(state: Tournament) -> Work | None:
    if state.tables.over_quota:
        return lambda: cut_off(state)
    if not state.final and (fingerprint := due_fingerprint(state)):
        return fingerprint
    work = None if state.final else due_draw(state) or due_ties(state)
    if work is None or not _signs_of_loss(state):
        return work
    # A draw is made now only if it proves to be the very one that was lost.
    named = {command.draw for command, _ in state.held.values() if isinstance(command, NAME_A_DRAW) and command.draw}
    named -= state.seating.draws
    facts = work() if named else ()
    made = {fact.draw for fact in facts if isinstance(fact, RoundSeated)}
    made.update(Draft(fact.sittings).draw for fact in facts if isinstance(fact, DraftSet))
    return (lambda: facts) if made & named else None


def _signs_of_loss(state: Tournament) -> bool:
    """Any table can make up a result that must be held, so the word of one alone does not stop the room."""
    senders = {stamp.table for _, stamp in state.held.values()}
    return len(senders) > 1 or "" in senders
