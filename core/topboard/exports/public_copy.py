"""What a file for the public is written from. Whatever is not named here is left out, so no format can give it away."""

from topboard.model.entrant import Player
from topboard.model.publication import Publication
from topboard.tournament.state import Tournament


def public_copy(state: Tournament) -> Tournament:
    """The play, with people as the public pages name them. It shares parts with `state`, and is only for reading.

    Which of its scores and deals may be shown is still for an `Audience` to say.
    """
    settings = state.publication
    return Tournament(
        created=True,
        name=state.name,
        date=state.date,
        session_dates=state.session_dates,
        club=state.club,
        form=state.form,
        rules=state.rules,
        final=state.final,
        reveal=state.reveal,
        publication=Publication(
            master_point_scale=settings.master_point_scale,
            master_point_type=settings.master_point_type,
            awards=settings.awards,
            award_scale=settings.award_scale,
        ),
        entrants={who: each.with_players(_as_shown) for who, each in state.entrants.items()},
        attendance=state.attendance,
        seating=state.seating,
        movements=state.movements,
        plan=state.plan,
        knockout=state.knockout,
        results=state.results,
        by_round=state.by_round,
        replaced=state.replaced,
        journal=state.journal,
        adjustments=state.adjustments,
        irregularities=state.irregularities,
        match_book=state.match_book,
        deals=state.deals,
        tables=state.tables,
    )


def _as_shown(player: Player) -> Player:
    return Player(name=player.shown)
