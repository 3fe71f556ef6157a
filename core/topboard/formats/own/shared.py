"""What the writer and the reader of notes must agree on."""

from collections.abc import Iterable

from topboard.model.result import Assigned, Outcome
from topboard.model.sitting import Side, Sitting, Slot

FORMAT = 1
PROVISIONAL = " (provisional)"  # ends the event's name until its results are final

# All that a traveller's line is sure to say of where it belongs: session, board, North-South and East-West.
Meeting = tuple[int, int, Side, Side]


def meetings(sittings: Iterable[Sitting]) -> dict[Meeting, list[Slot]]:
    found: dict[Meeting, list[Slot]] = {}
    for sitting in sittings:
        for slot in sitting.slots:
            found.setdefault((sitting.session, slot.board, sitting.ns, sitting.ew), []).append(slot)
    return found


def side_scores(outcome: Outcome) -> tuple[int | None, int | None]:
    """For each side, the North-South score that weighs most; None for an artificial score."""
    ns, ew = (
        max(award.scores, key=lambda share: share.percent).score
        if isinstance(award, Assigned)
        else (None if award else outcome.score)
        for award in (outcome.ns_award, outcome.ew_award)
    )
    return ns, ew


def shown_score(outcome: Outcome) -> int | None:
    """The one score that stands for a result in a format with no room for rulings."""
    return next((score for score in side_scores(outcome) if score is not None), None)
