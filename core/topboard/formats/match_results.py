"""Match results of any game, from a table with a match on each line."""

from collections import Counter
from dataclasses import dataclass, replace

from topboard.errors import InputError
from topboard.formats.spreadsheets import Column, Row, read_table
from topboard.model.record import MAX_ENTRANTS
from topboard.scoring.match_result import MatchResult

COLUMNS = (
    Column("home", ["home team", "white", "hjemme", "hjemmelag", "hvit"]),
    Column("away", ["away team", "visitors", "black", "borte", "bortelag", "svart"]),
    Column(
        "home_points", ["home vp", "home vps", "home score", "white points", "hjemmepoeng", "poeng hjemme", "vp hjemme"]
    ),
    Column(
        "away_points", ["away vp", "away vps", "away score", "black points", "bortepoeng", "poeng borte", "vp borte"]
    ),
    Column("home_imps", ["home imp", "imp hjemme", "hjemme imp"], required=False),
    Column("away_imps", ["away imp", "imp borte", "borte imp"], required=False),
    Column("round", ["runde"], required=False),
)
_NOBODY = {"", "-", "\u2013", "\u2014", "bye", "(bye)", "frirunde", "oversitter"}


@dataclass(frozen=True, slots=True)
class MatchFile:
    matches: list[MatchResult]
    has_imps: bool
    notes: list[str]  # what was assumed
    even: bool  # whether every match shares out the same points
    match_total: float


def read_matches(source: bytes | str, file: str, match_total: float | None = None) -> MatchFile:
    """`match_total` is the most that one match can give. If it is not stated, the results show it."""
    table = read_table(source, COLUMNS, file)
    has_imps = "home_imps" in table and "away_imps" in table
    spellings: dict[str, str] = {}
    matches = [_match(row, spellings, has_imps=has_imps) for row in table.rows]
    if not any(match.complete for match in matches):
        raise InputError(f"{file}: it holds no results")
    if len(spellings) > MAX_ENTRANTS:
        raise InputError(f"{file}: it has more than {MAX_ENTRANTS:,} entrants")
    unplayed = [row.line for row, match in zip(table.rows, matches, strict=True) if not match.complete]
    notes = [f"{file}, line {line}: no points, so the match counts as not yet played." for line in unplayed[:10]]
    if len(unplayed) > 10:
        notes.append(f"{file}: {len(unplayed) - 10} more matches count as not yet played.")
    games = [match for match in matches if match.complete and match.away]
    sums = Counter(round(game.home_points + game.away_points, 6) for game in games)
    if match_total is None:
        match_total = max(sums, key=lambda total: (sums[total], total), default=0.0)
        if len(sums) > 1:  # as where a win gives three points and a draw one each
            match_total = max(match_total, *(max(game.home_points, game.away_points) for game in games))
    matches = [replace(match, drawn_points=max(match_total, 0) / 2) for match in matches]
    return MatchFile(matches, has_imps, notes, len(sums) <= 1, match_total)


def _match(row: Row, spellings: dict[str, str], *, has_imps: bool) -> MatchResult:
    sides = [side for side in ("home", "away") if row.text(side).casefold() not in _NOBODY]
    names = [row.text(side) for side in sides]
    if not sides:
        raise row.error("neither home nor away is named")
    for name in names:
        if (earlier := spellings.setdefault(name.casefold(), name)) != name:
            raise row.error(f"{name!r} is written {earlier!r} above; write one name in one way")
    if len(set(names)) < len(names):
        raise row.error(f"{names[0]!r} is both home and away")
    bye = len(sides) == 1
    played = bool(row.text("home_points") or row.text("away_points"))
    for side in ("home", "away"):
        if not row.text(side) and row.number(f"{side}_points", 0):
            raise row.error(f"{side} is empty, but has points")
    points = [row.number(f"{side}_points") if played else 0.0 for side in sides]
    imps = [row.number(f"{side}_imps", 0) if has_imps else 0.0 for side in sides]
    if min(imps) < 0:
        raise row.error("IMPs are those that each side won, and cannot be negative")
    return MatchResult(
        home=names[0],
        away=None if bye else names[1],
        home_points=points[0],
        away_points=0.0 if bye else points[1],
        drawn_points=0.0,
        home_imps=imps[0],
        away_imps=0.0 if bye else imps[1],
        round=int(text) if (text := row.text("round")).isdecimal() and len(text) < 6 else 1,
        complete=played,
    )
