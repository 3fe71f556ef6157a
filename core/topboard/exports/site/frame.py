"""What every page of a club's site has in common."""

from dataclasses import dataclass
from datetime import date
from math import inf

from topboard.club.state import Club
from topboard.exports.html import render
from topboard.exports.site import paths
from topboard.exports.words import Language
from topboard.views.club.audience import ClubAudience
from topboard.views.policy import VIEWER


def visitor(club: Club) -> ClubAudience:
    """An anonymous viewer. A file may be read on any day, so today is the last day on which the club played."""
    begun = (each for each in club.newest_first if each.progress != "waiting" and club.records.is_listed(each.id))
    return ClubAudience(club, VIEWER, inf, next((each.day for each in begun), date.min))


@dataclass(frozen=True, slots=True)
class Frame:
    language: Language
    name: str  # the club's
    tabs: tuple[tuple[str, str], ...]  # the key of each one's words, and its path

    @classmethod
    def of(cls, club: Club, language: Language) -> "Frame":
        tabs = [
            ("home", "index.html", True),
            ("events", "events.html", True),
            ("series", "ladders.html", bool(club.records.series)),
            ("players", "players.html", bool(club.history.by_person)),
            ("points", "points.html", club.history.has_master_points),
        ]
        return cls(language, club.records.settings.name, tuple((tab, path) for tab, path, shown in tabs if shown))

    def page(self, path: str, template: str, tab: str, **values: object) -> tuple[str, bytes]:
        root = "../" * path.count("/")
        return path, render(template, self.language, site=self, root=root, tab=tab, paths=paths, **values)
