"""Who is who. Pair numbers are text, and may repeat across directions, sections and sessions."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from topboard.errors import InputError
from topboard.formats.limits import checked
from topboard.formats.plain import plain_number
from topboard.formats.usebio.layout import Scope
from topboard.formats.usebio.tree import Element
from topboard.model.entrant import Entrant, Player
from topboard.model.record import MAX_ENTRANTS
from topboard.model.rules import Form

_FEWEST_BOARDS = 3
_TAGS = {"pairs": ("PAIR", "PAIR_NUMBER"), "teams": ("TEAM", "TEAM_ID"), "individual": ("PLAYER", "PLAYER_NUMBER")}


@dataclass(slots=True, eq=False)
class Listed:
    """An entrant as one PARTICIPANTS element lists it."""

    element: Element
    scope: Scope
    number: str
    direction: str
    players: tuple[Player, ...]
    id: str = ""
    sat: Counter[str] = field(default_factory=Counter)  # boards in each direction


class Roster:
    def __init__(self, found: Sequence[Scope], form: Form) -> None:
        self._noun, number_tag = _TAGS[form]
        self.listed = [
            _listed(element, scope, number_tag)
            for scope in found
            for participants in scope.element.all("PARTICIPANTS")
            for element in participants.all(self._noun)
        ]
        if len(self.listed) > 10 * MAX_ENTRANTS:
            raise InputError(f"an event holds at most {MAX_ENTRANTS} entrants")
        self._by_number: dict[str, list[Listed]] = {}
        self._by_place: dict[tuple[int, str, str], list[Listed]] = {}
        for each in self.listed:
            self._by_number.setdefault(each.number, []).append(each)
            here = self._by_place.setdefault((each.scope.session, each.scope.section, each.number), [])
            for twin in here:
                if twin.scope.element is each.scope.element and twin.direction == each.direction:
                    raise each.element.error(f"{self._name(each.number)} is listed on line {twin.element.line} too")
            here.append(each)
        self.firsts = self._give_ids()
        self.unlisted: dict[str, Listed] = {}  # named on travellers only

    def lists(self, number: str) -> bool:
        return any(plain_number(number) + side in self._by_number for side in ("", "NS", "EW"))

    def find(self, element: Element, tag: str, scope: Scope, direction: str = "") -> Listed:
        """Whom a line names: the one of that number in its own session and section, or else the only one."""
        number = plain_number(element.get(tag))
        if not number:
            raise element.error(f"this {element.tag} has no {tag}")
        near = self._by_place.get((scope.session, scope.section, number)) or self._by_number.get(number)
        near = near or self._by_number.get(number + direction)
        if not near and self._noun == "TEAM":
            raise element.error(f"{self._name(number)} is not among the PARTICIPANTS", tag)
        if not near:
            stranger = Listed(element.one(tag) or element, scope, number, "", (), number)
            return self.unlisted.setdefault(number, stranger)
        if len(near) > 1:
            near = [each for each in near if each.scope.session == scope.session] or near
            near = [each for each in near if each.direction == direction] or near
            if len({each.id for each in near}) > 1:
                lines = " or ".join(str(each.element.line) for each in near[:4])
                raise element.error(f"{self._name(number)} may be the one on line {lines}", tag)
        return near[0]

    def entrants(self, *, two_winners: bool, own: bool) -> list[Entrant]:
        """Topboard gives a DIRECTION only to those who are ranked in one."""
        entrants = []
        for each in self.firsts:
            side = each.direction or ("EW" if each.sat["EW"] > each.sat["NS"] else "NS")
            entrant = Entrant(
                id=each.id,
                players=each.players,
                team=each.element.get("TEAM_NAME"),
                field=(each.direction or None) if own else side if two_winners else None,
            )
            entrants.append(checked(entrant, each.element.line))
        taken = {entrant.id for entrant in entrants}
        for each in self.unlisted.values():
            # One who filled a table has whole rounds of results; a slip of the hand has one or two.
            if (each.sat.total() < _FEWEST_BOARDS and not own) or each.id in taken or not self.listed:
                raise each.element.error(f"{self._name(each.number)} is not among the PARTICIPANTS")
            entrants.append(checked(Entrant(id=each.id, ranked=False), each.element.line))
        return entrants

    def _give_ids(self) -> list[Listed]:
        """The first listing of each entrant. In a later session the same players are the same entrant."""
        same: dict[Listed, Listed] = {}
        known: dict[object, Listed] = {}
        seen: set[tuple[Listed, Element]] = set()
        for each in self.listed:
            names = frozenset(player.name for player in each.players if player.name)
            seat = (each.scope.section, each.number, each.direction)
            keys = [(names, seat), (names, each.number), names] if names else [seat]
            earlier = (known[key] for key in keys if key in known)
            same[each] = next((first for first in earlier if self._may_join(first, each, seen)), each)
            seen.add((same[each], each.scope.element))
            for key in keys:
                known.setdefault(key, same[each])
        firsts = [each for each in self.listed if same[each] is each]
        sections: dict[str, set[str]] = {}
        for each in firsts:
            sections.setdefault(each.number, set()).add(each.scope.section)
        uses = Counter((each.scope.section, each.number) for each in firsts)
        taken: Counter[str] = Counter()
        for each in firsts:
            section = each.scope.section if len(sections[each.number]) > 1 else ""
            wanted = section + "-" * section[-1:].isdigit() + each.number
            wanted += each.direction if uses[each.scope.section, each.number] > 1 else ""
            while taken[wanted]:
                taken[wanted] += 1
                wanted = f"{wanted}/{taken[wanted]}"
            taken[wanted] += 1
            each.id = wanted
        for each in self.listed:
            each.id = same[each].id
        return firsts

    @staticmethod
    def _may_join(first: Listed, later: Listed, seen: set[tuple[Listed, Element]]) -> bool:
        """Two pairs called "Visitor" in one session stay two."""
        apart = first.scope.session != later.scope.session or first.scope.element.tag != later.scope.element.tag
        return apart and (first, later.scope.element) not in seen

    def _name(self, number: str) -> str:
        return f"{self._noun.lower()} {number[:20]}"


def player_of(element: Element) -> Player:
    member = element.get("NATIONAL_ID_NUMBER")
    return Player(name=" ".join(element.get("PLAYER_NAME").split()), member=member if member.strip("0") else "")


def _listed(element: Element, scope: Scope, number_tag: str) -> Listed:
    number = plain_number(element.get(number_tag) or element.get("PAIR_NUMBER"))
    if not number:
        raise element.error(f"this {element.tag} has no {number_tag}")
    players = [player_of(each) for each in ([element] if element.tag == "PLAYER" else element.below("PLAYER"))]
    if element.tag == "TEAM":  # a player is listed again with each partner
        players = [player for player in dict.fromkeys(players) if player != Player()]
    direction = "".join(letter for letter in element.get("DIRECTION").upper() if letter.isalpha())
    return Listed(element, scope, number, direction if direction in ("NS", "EW") else "", tuple(players))
