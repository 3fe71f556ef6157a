"""From the units' numbers to entrants. A number may repeat across directions and sections."""

from collections.abc import Iterator, Sequence

from topboard.errors import InputError
from topboard.formats.bws.movement import Meeting, Place, is_teams_movement, place_of, shares_numbers
from topboard.formats.bws.tables import Tables
from topboard.model.entrant import Player
from topboard.model.member import has_number, member_key
from topboard.model.rules import MOST_PLAYERS, Form
from topboard.model.sitting import Side

_SEATS = {"N": ("NS", 0), "S": ("NS", 1), "E": ("EW", 0), "W": ("EW", 1)}


class Numbering:
    """Gives `7`, `7NS` where the directions share numbers, and `B7` where the sections do."""

    def __init__(self, tables: Tables, meetings: Sequence[Meeting], form: Form) -> None:
        sections = sorted({each.place.section for each in meetings})
        named = {each.number("ID"): each.text("Letter")[:8] for each in tables["Section"]}
        letters = [named.get(section, "") for section in sections]
        if not all(map(str.isalpha, letters)) or len(set(letters)) < len(letters):
            letters = [f"S{section}-" for section in sections]
        self.letters = dict(zip(sections, letters if len(sections) > 1 else [""], strict=True))
        self._shared = shares_numbers(meetings) if form == "pairs" else set()
        by_pairs = form == "teams" and not is_teams_movement(meetings)
        self._teams = _teams_of_pairs(tables, meetings) if by_pairs else {}
        seats = {(*each.place[:2], number) for each in meetings for number in each.ns + each.ew}
        repeats = len({seat[1:] for seat in seats}) < len(seats)
        # The two rooms of a match may be two sections.
        rooms = form == "teams" and not all(
            is_teams_movement(each for each in meetings if each.place.section == section) for section in sections
        )
        self._by_section = repeats and not rooms

    def side(self, place: Place, direction: str, numbers: tuple[int, ...]) -> Side:
        before = self.letters[place.section] if self._by_section else ""
        after = direction if place.section in self._shared else ""
        return tuple(f"{before}{self._teams.get(number, number)}{after}" for number in numbers)

    def sides(self, meeting: Meeting) -> dict[str, Side]:
        return {"NS": self.side(meeting.place, "NS", meeting.ns), "EW": self.side(meeting.place, "EW", meeting.ew)}


def _teams_of_pairs(tables: Tables, meetings: Sequence[Meeting]) -> dict[int, int]:
    """Where each pair of a team has a number, a match is a Group of two tables. A team gets its lowest number."""
    groups = {(each.number("Section"), each.number("Table")): each.number("Group") for each in tables["Tables"]}
    matches: dict[tuple[int, int], list[Meeting]] = {}
    for each in meetings:
        if each.ns and each.ew:
            matches.setdefault((each.place.round, groups.get((each.place.section, each.place.table), 0)), []).append(
                each
            )
    teams: dict[int, int] = {}
    for match in matches.values():
        home, away = match[0].ns + match[-1].ew, match[0].ew + match[-1].ns
        fits = all(teams.setdefault(number, min(team)) == min(team) for team in (home, away) for number in team)
        if len(match) != 2 or not fits or min(home) == min(away):
            raise InputError("this is a teams event, but the file does not show which pairs make up each team")
    return teams


def directions_of(tables: Tables, meetings: Sequence[Meeting], numbering: Numbering) -> dict[str, str]:
    """Each pair's ranking list, in the sections with two winners: those where no pair ever changes direction."""
    winners = {each.number("ID"): each.number("Winners") for each in tables["Section"]}
    sat: dict[int, set[tuple[str, str]]] = {}
    for each in meetings:
        seats = ((who, direction) for direction, side in numbering.sides(each).items() for who in side)
        sat.setdefault(each.place.section, set()).update(seats)
    several_rounds = len({each.place.round for each in meetings}) > 1
    directions: dict[str, str] = {}
    for section, seated in sat.items():
        stated = winners.get(section, 0)
        if len(dict(seated)) == len(seated) and (stated == 2 or (stated != 1 and several_rounds)):
            directions.update(seated)
    return directions


def players_of(
    tables: Tables, meetings: Sequence[Meeting], numbering: Numbering, form: Form
) -> dict[str, list[Player]]:
    """Those who first sat in each seat, or for a team everyone who played."""
    seated: dict[str, dict[object, Player]] = {}
    for side, seat, player in _entered(tables, meetings, numbering):
        key = (player.member or player.name) if form == "teams" else seat if form == "pairs" else 0
        seated.setdefault(side[seat if form == "individual" else 0], {}).setdefault(key, player)
    return {who: list(players.values())[: MOST_PLAYERS[form]] for who, players in seated.items()}


def _entered(tables: Tables, meetings: Sequence[Meeting], numbering: Numbering) -> Iterator[tuple[Side, int, Player]]:
    """Players give their numbers where they start, unless a row names a round."""
    at = {each.place: each for each in meetings}
    first_rounds = {(section, table): number for section, number, table in sorted(at, reverse=True)}
    moves = {each.number("ID"): (each.number("EWMoveBeforePlay"), each.number("Tables")) for each in tables["Section"]}
    latest: dict[tuple[Place, str, int], Player] = {}
    for each in sorted(tables["PlayerNumbers"], key=lambda each: each.text("TimeLog")):
        section, number, table = place_of(each)
        direction, seat = _SEATS.get(each.text("Direction").upper()[:1], ("", 0))
        move, size = moves.get(section, (0, 0))
        if direction == "EW" and move and size and number <= 1:
            table = (table - 1 + move) % size + 1
        place = Place(section, number or first_rounds.get((section, table), 0), table)
        player = Player(name=each.text("Name"), member=each.text("Number") if has_number(each.text("Number")) else "")
        if direction and place in at and player != Player():
            latest[place, direction, seat] = player
    names = _names(tables, {member_key(each.member) for each in latest.values() if each.member})
    for (place, direction, seat), player in sorted(latest.items(), key=lambda each: (each[0][0].round, each[0])):
        listed = names.get(member_key(player.member), "")
        name = listed if listed.startswith(player.name) else player.name  # the units cut a name at 18 letters
        if side := numbering.sides(at[place])[direction]:
            yield side, seat, Player(name=name, member=player.member)


def _names(tables: Tables, members: set[str]) -> dict[str, str]:
    """The table may hold a whole federation."""
    listed = ((member_key(each.text("strID") or each.text("ID")), each) for each in tables["PlayerNames"])
    return {key: each.text("Name") for key, each in listed if key in members}
