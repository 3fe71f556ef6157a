"""Choosing who may see what."""

from typing import Any, ClassVar, Literal

from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.record import record
from topboard.model.reveal import Reveal
from topboard.model.shapes import from_plain, to_plain
from topboard.tournament.state import Tournament


@record
class ChangeReveal(Command):
    """Change who may see what, and when. Settings that are left out stay.

    `public`, `projector`, `tables` and `director` each take `{when, frozen_after}` for that audience's ranking.
    The others are `boards`, `travellers`, `hands`, `running_scores` and `playing_director`.
    """

    type: Literal["change_reveal"] = "change_reveal"
    reveal: dict[str, Any]

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        reveal = from_plain(Reveal, {**to_plain(state.reveal), **self.reveal})
        if reveal.playing_director is not None and "playing_director" in self.reveal:
            state.entrant(reveal.playing_director)
        return [RevealSet(reveal=reveal)]


@record
class RevealSet(Fact):
    type: Literal["reveal_set"] = "reveal_set"
    reveal: Reveal

    def apply(self, state: Tournament) -> None:
        state.reveal = self.reveal
