"""The ranking that PARTICIPANTS publishes: its figures, and the lists that its places show."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from statistics import fmean

from topboard.formats.event_file import SECTIONS_ASSUMED, EventFile
from topboard.formats.limits import checked
from topboard.formats.published import Figure, Kind
from topboard.formats.usebio.roster import Listed, Roster
from topboard.formats.usebio.tree import Element

_TAGS: dict[Kind, str] = {"place": "PLACE", "percent": "PERCENTAGE", "total": "TOTAL_SCORE"}


def overall(roster: Roster, heading: Element) -> list[Listed]:
    """Where each session lists its own places, they are not the whole event's."""
    found = [each for each in roster.listed if each.scope.element is heading]
    return found or (roster.listed if len({each.scope.session for each in roster.listed}) == 1 else [])


def ranking_figures(event: EventFile, listed: Sequence[Listed]) -> Iterator[Figure]:
    tags = dict(_TAGS)
    if event.rules.method == "matchpoints" and not event.rules.matches.pairs_by_vp and _totals_are_percentages(listed):
        del tags["total"]
        tags["percent"] = "PERCENTAGE" if any(each.element.get("PERCENTAGE") for each in listed) else "TOTAL_SCORE"
    for each in listed:
        for kind, tag in tags.items():
            yield Figure(each.element.line_of(tag), kind, each.id, each.element.get(tag).removesuffix("%").strip())


def read_lists(event: EventFile, roster: Roster, heading: Element) -> None:
    """Who is ranked, against whom, and with what handicap."""
    listed = overall(roster, heading)
    places = {each.id: int(place) for each in listed if (place := _place(each))}
    _leave_unranked(event, places)
    _rank_sections(event, places, {each.id: each.scope.section for each in roster.firsts}, heading)
    _read_handicaps(event, [*roster.listed, *listed])


def _totals_are_percentages(listed: Sequence[Listed]) -> bool:
    """They repeat PERCENTAGE, or with none they average 50, where matchpoints would be the same thing."""
    both = [
        (t, each.element.number("PERCENTAGE"))
        for each in listed
        if (t := each.element.number("TOTAL_SCORE")) is not None
    ]
    if any(percent is not None for _, percent in both):
        return all(percent is None or abs(total - percent) < 0.051 for total, percent in both)
    return len(both) == len(listed) > 0 and abs(fmean(total for total, _ in both) - 50) < 0.5


def _place(listed: Listed) -> str:
    place = listed.element.get("PLACE").strip("= ")
    return place.lstrip("0") if place.isascii() and place.isdigit() and len(place) < 7 else ""


def _is_ranking(places: dict[str, int], lists: dict[str, object]) -> bool:
    """Whether each list counts from 1, with a gap only after a tie."""
    found: dict[object, list[int]] = {}
    for who, place in sorted(places.items(), key=lambda each: each[1]):
        above = found.setdefault(lists[who], [])
        if place not in (len(above) + 1, *above[-1:]):
            return False
        above.append(place)
    return True


def _leave_unranked(event: EventFile, places: dict[str, int]) -> None:
    """The few who have no PLACE only filled a table."""
    seated = {who for row in event.rows for who in row.ns + row.ew}
    if idle := [entrant.id for entrant in event.entrants if entrant.id not in seated]:
        event.notes.append(f"Listed with no results, and so not ranked: {', '.join(idle[:20])}.")
    unplaced = [each.id for each in event.entrants if each.ranked and each.id in seated and each.id not in places]
    if not 0 < 2 * len(unplaced) < len(places) or not _is_ranking(places, {e.id: e.field for e in event.entrants}):
        unplaced = []
    if unplaced:
        event.notes.append(f"Listed with no PLACE, and so not ranked: {', '.join(unplaced[:20])}.")
    unranked = {*idle, *unplaced}
    event.entrants = [replace(each, ranked=False) if each.id in unranked else each for each in event.entrants]


def _rank_sections(event: EventFile, places: dict[str, int], homes: dict[str, str], heading: Element) -> None:
    """Sections are never joined without a note."""
    sections = {*homes.values(), *(row.section for row in event.rows)} - {""}
    if len(sections) < 2:
        if (heading.number("SECTION_COUNT") or 1) > 1 or _names_sections_elsewhere(heading):
            event.notes.append("The file has sections, but does not give each its own results, so they are one field.")
        return
    if event.form != "teams":
        event.notes.append(SECTIONS_ASSUMED)
    lines: dict[str, object] = {each.id: each.field for each in event.entrants}
    own = {each.id: f"{homes.get(each.id, '')} {each.field or ''}".strip() or None for each in event.entrants}
    if _is_ranking(places, dict(own)) and not _is_ranking(places, lines):
        event.entrants = [replace(each, field=own[each.id]) for each in event.entrants]
        event.notes.append("Each section has its own places in the file, and so its own ranking here.")
    elif event.form == "teams":
        event.notes.append("The teams of all the sections are ranked in one list.")


def _names_sections_elsewhere(heading: Element) -> bool:
    marked = (each for tag in ("PARTICIPANTS", "PAIR", "BOARD", "TRAVELLER_LINE") for each in heading.below(tag))
    return len({each.get("SECTION_ID") or each.get("SECTION") for each in marked} - {""}) > 1


def _read_handicaps(event: EventFile, listed: Sequence[Listed]) -> None:
    """A later listing counts before an earlier one. Players' own handicaps have no agreed way of being combined."""
    given = {each.id: each.element for each in listed if each.element.get("HANDICAP").strip("0.,+-%")}
    for place, entrant in enumerate(event.entrants):
        if element := given.get(entrant.id):
            handicap = element.amount("HANDICAP")
            event.entrants[place] = checked(replace(entrant, handicap=handicap), element.line)
    if given:
        event.notes.append("The file has handicaps. The main ranking is without them, and the handicap list has them.")
    elif any(each.text.strip("0.,+-%") for one in listed for each in one.element.below("HANDICAP")):
        event.notes.append("The file has handicaps. These standings are without them.")
