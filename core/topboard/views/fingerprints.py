"""The deals' fingerprints. Each is public at once, and its text, with the salt, once all of its deals are."""

from typing_extensions import TypedDict

from topboard.errors import RefusalError
from topboard.model.fingerprint import fingerprint_text
from topboard.tournament.state import Tournament
from topboard.tournament.state.deals import Fingerprint
from topboard.views.indexes import Indexes
from topboard.views.policy import VIEWER, Audience


class FingerprintView(TypedDict):
    fingerprint: str
    at: float
    session: int
    boards: list[int]
    late: bool  # whether one of them had been played when it was made
    changed: list[int]  # the boards that now have other cards, or none


class PublicFingerprint(FingerprintView):
    text: str | None  # whose SHA-256 it is


def fingerprint_view(state: Tournament, made: Fingerprint) -> FingerprintView:
    return {
        "fingerprint": made.digest,
        "at": made.at,
        "session": made.session,
        "boards": list(made.deals),
        "late": made.late,
        "changed": state.deals.changed_since(made),
    }


def fingerprints_page(indexes: Indexes) -> list[PublicFingerprint]:
    """Oldest first."""
    state, public = indexes.state, Audience(indexes, VIEWER)
    return [
        {**fingerprint_view(state, each), "text": _text(each) if is_open(public, each) else None}
        for each in state.deals.fingerprints
    ]


def is_open(audience: Audience, made: Fingerprint) -> bool:
    """Deals that were replaced or never played may be another evening's. Only the director may pass those on."""
    if audience.state.final and audience.is_director and audience.who.staff_role not in ("scorer", "reader"):
        return True
    seen = all(audience.may_export_deal(made.session, board) for board in made.deals)
    return seen and not audience.state.deals.changed_since(made)


def text_of(audience: Audience, fingerprint: str) -> str:
    made = next((each for each in audience.state.deals.fingerprints if each.digest == fingerprint), None)
    if made is None:
        raise RefusalError("not_found", "The event has no such fingerprint.")
    if not is_open(audience, made):
        raise RefusalError("hidden", "The fingerprint's text is kept back until its boards have been played.")
    return _text(made)


def _text(made: Fingerprint) -> str:
    return fingerprint_text(made.salt, {board: deal.pbn for board, deal in made.deals.items()})
