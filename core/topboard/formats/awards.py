"""A club's table of master points, from a spreadsheet: a row for each place, for each size of field."""

from topboard.errors import InputError
from topboard.formats.spreadsheets import Column, read_table
from topboard.model.publication import AwardBand
from topboard.model.record import MAX_ENTRANTS
from topboard.model.shapes import from_plain

_COLUMNS = [
    Column("place", ["rank", "position", "plass", "plassering"]),
    Column("points", ["master points", "mp", "award", "poeng", "mesterpoeng", "klubbpoeng"]),
    Column("entrants", ["pairs", "teams", "players", "deltakere", "par", "lag"], required=False),
]


def read_awards(source: bytes | str, name: str) -> tuple[AwardBand, ...]:
    bands: dict[int, dict[int, float]] = {}
    for row in read_table(source, _COLUMNS, name).rows:
        entrants = row.whole("entrants", None if "entrants" in row.table else 0)
        place, points = row.whole("place"), row.number("points")
        if not (0 <= entrants <= MAX_ENTRANTS and 1 <= place <= 2000 and 0 <= points <= 1e6):
            raise row.error("places start at 1, and neither points nor entrants can be negative or huge")
        if bands.setdefault(entrants, {}).setdefault(place, points) != points:
            raise row.error(f"place {place} is given two awards")
    if not bands:
        raise InputError(f"{name}: the table has no rows")
    for entrants, places in bands.items():
        if gap := next((place for place in range(1, max(places)) if place not in places), None):
            raise InputError(f"{name}: place {gap} is missing" + (f" for {entrants} entrants" if entrants else ""))
    return tuple(
        from_plain(AwardBand, {"entrants": entrants, "points": [places[place] for place in sorted(places)]})
        for entrants, places in sorted(bands.items())
    )
