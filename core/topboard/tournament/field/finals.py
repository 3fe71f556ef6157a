"""A qualifier and its finals. Each is a tournament of its own, and they only know of each other."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, replace
from typing import Annotated, ClassVar, Literal

from annotated_types import Len

from topboard.draws.mending import exchanged
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.entrant import Entrant
from topboard.model.qualifier import MAX_FINALS, Qualifier
from topboard.model.record import Id, record
from topboard.tournament.event.advice import Advice
from topboard.tournament.event.settings import check_not_final
from topboard.tournament.field.entrants import SetEntrants
from topboard.tournament.field.removal import EntrantsRemoved, involved
from topboard.tournament.seating.changing import reseat_all
from topboard.tournament.state import Tournament


@record
class SetFinals(Command):
    """Note which tournaments are this one's finals."""

    type: Literal["set_finals"] = "set_finals"
    finals: Annotated[tuple[Id, ...], Len(0, MAX_FINALS)]

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        return [FinalsSet(finals=self.finals)]


@record
class SetQualifier(Command):
    """Take this final's entrants and carry-overs from a qualifier, or what has changed in them since the last time.

    Until the first result, those who now qualify take the seats of those who no longer do. After it only carry-overs
    and names change. With `decline`, nothing changes, and the same correction is not offered again.
    """

    type: Literal["set_qualifier"] = "set_qualifier"
    qualifier: Qualifier
    decline: bool = False

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        noted: list[Fact] = [QualifierSet(qualifier=self.qualifier)]
        if self.decline:
            return noted
        check_not_final(state)
        was = {each.id: each for each in state.qualifier.entrants} if state.qualifier else {}
        now = {each.id: each for each in self.qualifier.entrants}
        leaving = [who for who in was if who not in now and who in state.entrants]
        coming = [who for who in now if who not in was and who not in state.entrants]
        changed, removed = list(_corrected(state, was, now)), list[str]()
        sittings, tied = list(state.seating.sittings()), involved(state, but_for_seats=True)
        free = [who for who in leaving if who not in tied and who != state.reveal.playing_director]
        if not sittings and not state.plan:
            changed, removed = changed + [now[who] for who in coming], free
        elif not state.play_has_begun:
            for old, new in zip(free, coming, strict=False):
                sittings = exchanged(sittings, old, new)
                changed.append(replace(now[new], field=state.entrants[old].field))
                removed.append(old)
        settled = {*removed, *(each.id for each in changed)}
        left = [who for who in leaving + coming if who not in settled]
        message = f"The final is seated, so these must be entered or withdrawn by hand: {', '.join(left)}."
        return [
            *noted,
            *(SetEntrants(entrants=tuple(changed)).decide(state, stamp) if changed else []),
            *(reseat_all(state, sittings) if removed else []),
            *([EntrantsRemoved(entrants=tuple(removed))] if removed else []),
            *([Advice(code="qualifiers_changed", message=message)] if left else []),
        ]


@record
class FinalsSet(Fact):
    type: Literal["finals_set"] = "finals_set"
    finals: tuple[str, ...]

    def apply(self, state: Tournament) -> None:
        state.finals = self.finals


@record
class QualifierSet(Fact):
    type: Literal["qualifier_set"] = "qualifier_set"
    qualifier: Qualifier | None

    def apply(self, state: Tournament) -> None:
        state.qualifier = self.qualifier


def _corrected(state: Tournament, was: Mapping[str, Entrant], now: Mapping[str, Entrant]) -> Iterator[Entrant]:
    """Only what the qualifier has changed is changed, so the director's own edits stay."""
    for who, new in now.items():
        if (present := state.entrants.get(who)) is None:
            continue
        # One whom the director has already entered gets its carry-over, unless the number is someone else's.
        old = was.get(who) or (new.afresh() if present.players in ((), new.players) else new)
        differing = (each.name for each in fields(new) if getattr(new, each.name) != getattr(old, each.name))
        if (entrant := replace(present, **{name: getattr(new, name) for name in differing})) != present:
            yield entrant
