"""The settings that go into the files that a club sends away."""

from typing import Any, ClassVar, Literal

from topboard.errors import RefusalError
from topboard.log.protocol import Command, Fact, Stamp
from topboard.model.publication import Publication
from topboard.model.record import record
from topboard.model.shapes import from_plain, to_plain
from topboard.tournament.state import Tournament


@record
class SetPublication(Command):
    """Change the settings that exports carry. What is left out stays.

    They are `club_number`, `event_code`, `charge_code`, `master_point_scale`, `master_point_type`, `contact_name`,
    `contact_email`, and `awards`: a list of `{"entrants": at least, "points": [first, second, ...]}`.
    """

    type: Literal["set_publication"] = "set_publication"
    settings: dict[str, Any]

    when_final: ClassVar[bool] = True

    def decide(self, state: Tournament, stamp: Stamp) -> list[Fact]:
        settings = from_plain(Publication, {**to_plain(state.publication), **self.settings})
        if len({band.entrants for band in settings.awards}) < len(settings.awards):
            raise RefusalError("bad_awards", "The award table has two lists for the same number of entrants.")
        return [PublicationSet(settings=settings)]


@record
class PublicationSet(Fact):
    type: Literal["publication_set"] = "publication_set"
    settings: Publication

    def apply(self, state: Tournament) -> None:
        state.publication = self.settings
