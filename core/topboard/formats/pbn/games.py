"""PBN's games: which tags belong together, and the values that they inherit (sections 3, 3.4 and 4.8)."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from topboard.errors import InputError
from topboard.formats.pbn.tables import TableRow, columns_of, rows_of
from topboard.model.record import MAX_ROUNDS

_TABLES = ("scoretable", "totalscoretable", "matchtable")
_FIRST_TAGS = ("event", "site", "date")
# All that Topboard reads of a game. A fault in any other tag does no harm.
TAGS_READ = frozenset(
    {*_TABLES, *_FIRST_TAGS, "board", "session", "section", "round", "table", "room", "hometeam", "visitteam"}
    | {"north", "east", "south", "west", "dealer", "vulnerable", "deal", "declarer", "contract", "result"}
    | {"score", "scoreimp", "scoring", "frenchmp", "application"}
)
_SESSIONS = {str(number) for number in range(1, MAX_ROUNDS + 1)}


@dataclass(slots=True)
class Tag:
    name: str  # in lower case
    value: str
    line: int
    section: list[tuple[int, str]] = field(default_factory=list)  # the lines that follow it


@dataclass(slots=True)
class Game:
    line: int
    tags: dict[str, Tag] = field(default_factory=dict)  # by name
    ignored: list[Tag] = field(default_factory=list)  # given again, with another value

    def get(self, name: str) -> str:
        tag = self.tags.get(name.lower())
        return "" if tag is None or tag.value == "?" else tag.value.strip()

    def columns(self, name: str) -> list[str]:
        """Of a table, in lower case."""
        return [column.name for column in columns_of(self.get(name))]

    def table(self, name: str) -> list[TableRow]:
        tag = self.tags.get(name.lower())
        if tag is None:
            return []
        if len(set(self.columns(name))) < len(self.columns(name)):
            raise InputError(f"line {tag.line}: {name} has two columns with one name")
        if again := next((each for each in self.ignored if each.name == tag.name), None):
            raise InputError(f"line {again.line}: this game has another {name} on line {tag.line}")
        return rows_of(name, columns_of(self.get(name)), tag.section)


@dataclass(slots=True)
class Pbn:
    meta: dict[str, str] = field(default_factory=dict)  # from Ruter's and Magic Contest's header
    games: list[Game] = field(default_factory=list)

    def first(self, name: str) -> str:
        """The first value that any game gives the tag."""
        return next(filter(None, (game.get(name) for game in self.games)), "")

    def has_column(self, table: str, column: str) -> bool:
        return any(column.lower() in game.columns(table) for game in self.games if table.lower() in game.tags)

    def sessions(self, only: int = 1) -> list[int]:
        """Each game's. Several keep their numbers, or are counted if they have names; one alone is `only`."""
        names = [self.first("Session")]
        for game in self.games:
            names.append(game.get("Session") or names[-1])
        order = {name: place for place, name in enumerate(dict.fromkeys(names), start=1)}
        if len(order) > MAX_ROUNDS:
            raise InputError(f"an event has at most {MAX_ROUNDS} sessions")
        numbered = order.keys() <= _SESSIONS
        return [only if len(order) == 1 else int(name) if numbered else order[name] for name in names[1:]]

    def repeats(self, *names: str) -> list[str]:
        """A warning for each of these tags that some game gives two values."""
        ignored = {tag.name: tag.line for game in reversed(self.games) for tag in game.ignored}
        return [
            f"Line {ignored[name.lower()]} gives {name} a second value in one game, and the first is used."
            for name in names
            if name.lower() in ignored
        ]


def games_of(paragraphs: Iterable[list[Tag]]) -> list[Game]:
    """An empty line parts games, unless what follows can only be more of the same game."""
    games: list[Game] = []
    latest: dict[str, str] = {}  # each tag's last value, which # repeats
    for paragraph in paragraphs:
        for place, tags in enumerate(_by_board(paragraph)):
            for tag in tags:
                latest[tag.name] = tag.value = latest.get(tag.name, "") if tag.value == "#" else tag.value
            if not (games and _continues(games[-1], tags, after_empty_line=not place)):
                games.append(Game(tags[0].line))
            for tag in tags:
                _add(games[-1], tag)
    _inherit(games)
    return games


def _by_board(tags: list[Tag]) -> Iterator[list[Tag]]:
    """Where empty lines have been lost, each Board starts a game, with the tags that stood before the first one."""
    key = "board" if any(tag.name == "board" for tag in tags) else "deal"
    places = [place for place, tag in enumerate(tags) if tag.name == key]
    leading = {*_FIRST_TAGS, *(tag.name for tag in tags[: places[0] if places else 0])}
    start = 0
    for place in places[1:]:
        cut, seen = place, {key}
        while tags[cut - 1].name in leading and tags[cut - 1].name not in seen:
            cut -= 1
            seen.add(tags[cut].name)
        yield tags[start:cut]
        start = cut
    yield tags[start:]


def _continues(game: Game, tags: list[Tag], *, after_empty_line: bool) -> bool:
    again = [tag for tag in tags if tag.name in game.tags and tag.name != "note"]
    if after_empty_line:
        return not again
    return all(tag.name == "board" and tag.value == game.tags["board"].value for tag in again)


def _add(game: Game, tag: Tag) -> None:
    """A tag that the game has already is ignored."""
    first = game.tags.setdefault(tag.name, tag)
    if first is not tag and _content(first) != _content(tag):
        game.ignored.append(tag)


def _content(tag: Tag) -> tuple[str, list[str]]:
    return tag.value, [text for _, text in tag.section]


def _inherit(games: list[Game]) -> None:
    """A value after ## holds for the later games, until one of them gives another."""
    standing: dict[str, Tag] = {}
    for game in games:
        for name, tag in game.tags.items():
            if name in standing or (tag.value.startswith("##") and name in TAGS_READ):
                tag.value = tag.value.removeprefix("##")
                standing[name] = Tag(name, tag.value, tag.line)
        game.tags = standing | game.tags
