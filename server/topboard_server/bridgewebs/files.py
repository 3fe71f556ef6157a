"""The files that go to Bridgewebs. Anyone may read them there, so they hold less than the director's own exports."""

import json
from dataclasses import replace
from hashlib import sha256

from topboard import __version__
from topboard.club.identity import Register
from topboard.exports.pbn import write_pbn
from topboard.exports.report import Report
from topboard.exports.usebio.document import write_usebio
from topboard.formats.pbn.own import NOTE
from topboard.formats.plain import day_of
from topboard.formats.usebio.tree import TARGET
from topboard.model.entrant import UNNAMED, Player
from topboard.tournament.state import Tournament
from topboard.tournament.state.deals import Deals
from topboard.tournament.state.tournament import ScoreCache
from topboard.views.club.summary import event_day
from topboard.views.indexes import Indexes
from topboard.views.policy import Audience

_DEAL_FIELDS = ("deal", *(f"deal{n}" for n in range(2, 10)))  # the API takes nine sessions


def files_of(viewer: Audience, event: str, register: Register) -> dict[str, str]:
    """As the API's fields. The names follow from the event's id alone, so no correction changes them."""
    report = Report(Audience(Indexes(_for_the_public(viewer.state, event, register)), viewer.who), people_as_given=True)
    files = {"filename": f"topboard-{event}.xml", "data": _without_notes(write_usebio(report))}
    for field, session in zip(_DEAL_FIELDS, report.sessions, strict=False):
        if deals := _deals(report, session):
            files |= {f"{field}name": f"topboard-{event}-{session}.pbn", f"{field}data": deals}
    return files


def digest_of(files: dict[str, str]) -> str:
    """The files name Topboard's version, but an upgrade is no change to the event."""
    text = json.dumps(files).replace(f"<PROGRAM_VERSION>{__version__}<", "").replace(f"Topboard {__version__}", "")
    return sha256(text.encode()).hexdigest()


def _for_the_public(state: Tournament, event: str, register: Register) -> Tournament:
    """The register is asked too, since the event hears of a wish for privacy only a moment later."""
    registered = register.corrections(event, (player for each in state.entrants.values() for player in each.everyone))

    def shown(player: Player) -> Player:
        player = registered.get(player, player)
        return Player(name=UNNAMED) if player.private else player

    return replace(
        state,
        date=event_day(state).isoformat(),
        entrants={who: each.with_players(shown) for who, each in state.entrants.items()},
        publication=replace(state.publication, contact_name="", contact_email=""),
        cache=ScoreCache(),
    )


def _deals(report: Report, session: int) -> str:
    """The cards alone. Their analysis arrives board by board, and each would call for another upload."""
    deals = (replace(each, session=1, analysis=None) for each in report.deals.values() if each.session == session)
    if not (boards := {(1, deal.board): deal for deal in deals}):
        return ""
    state = report.state
    day = day_of(state.date_of(session))
    alone = Tournament(
        name=state.name,
        date=day.isoformat() if day else state.date,
        club=state.club,
        form=state.form,
        rules=state.rules,
        final=True,
        deals=Deals(boards),
    )
    return _without_notes(write_pbn(Report.for_director(alone)))


def _without_notes(file: bytes) -> str:
    """Notes are for opening the file in Topboard again, and hold the director's own words."""
    lines = file.decode().split("\r\n")
    return "\r\n".join(line for line in lines if not line.lstrip().startswith((NOTE, f"<?{TARGET} ")))
