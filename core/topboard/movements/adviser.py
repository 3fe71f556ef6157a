"""Which movements suit a field and a number of boards, best first."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import Annotated, Any, Literal

from annotated_types import Interval

from topboard.errors import RefusalError
from topboard.model.record import MAX_ENTRANTS, record
from topboard.model.rules import Form
from topboard.model.shapes import to_plain
from topboard.movements.balance import quality
from topboard.movements.build import Seated, numbered
from topboard.movements.plan import KINDS, PER_TABLE, TITLES, Movement

_EACH_KIND = 2  # suggestions
_LARGEST_SECTION = 30  # tables
_USUAL_SECTION = 15


@record
class Wishes:
    entrants: Annotated[int, Interval(ge=2, le=MAX_ENTRANTS)]
    boards: Annotated[int, Interval(ge=1, le=400)] = 24  # for each player
    form: Form = "pairs"
    copies: Annotated[int, Interval(ge=1, le=10_000)] = 1
    winners: Literal[1, 2] | None = None  # None takes either

    @property
    def tables(self) -> int:
        return (self.entrants + 1) // 2 if self.form == "pairs" else self.entrants // PER_TABLE[self.form]


@dataclass(frozen=True, slots=True, kw_only=True)
class Suggestion:
    kind: str
    title: str
    rounds: int
    boards_per_round: int
    boards: int  # played by someone who never sits out
    boards_in_play: int
    sit_out_boards: int  # the most that anyone misses
    sharing: bool
    winners: int = 1
    sections: int = 1
    qf: float | None = None  # for one winner in pairs
    command: dict[str, Any]  # ready to send, once it has an `id`


def advise(wishes: Wishes) -> list[Suggestion]:
    """Raises RefusalError, naming the nearest choices that work, if nothing fits."""
    if wishes.winners == 2 and wishes.form != "pairs":
        raise RefusalError("bad_movement", "Only pairs can have two winners.")
    if found := _suggestions(wishes, slack=max(3, wishes.boards // 6)):
        return found
    eased = (wishes, replace(wishes, winners=None), replace(wishes, winners=None, copies=max(wishes.tables, 1)))
    for other in eased:
        if nearest := _suggestions(other, slack=400):
            copies = "" if other.copies == wishes.copies else f", with {other.copies} copies of the boards"
            raise RefusalError("bad_movement", f"No movement fits. Nearest{copies}: {_listed(nearest)}.")
    sizes = {"pairs": "at least 3 pairs", "teams": "at least 2 teams", "individual": "8 to 55 players"}
    raise RefusalError("bad_movement", f"No movement fits {wishes.entrants} entrants: it takes {sizes[wishes.form]}.")


@contextmanager
def with_nearest_choices(movement: Movement, form: Form, entrants: int) -> Iterator[None]:
    """Adds what would work to the refusal of a movement."""
    try:
        yield
    except RefusalError as refusal:
        boards = min(movement.rounds * movement.boards_per_round, 400) if movement.rounds else 24
        wishes = Wishes(form=form, entrants=entrants, boards=boards, copies=movement.copies or 1)
        wishes = replace(wishes, winners=movement.winners) if form == "pairs" else wishes
        nearest = _suggestions(wishes, slack=400) if movement.kind != "custom" else []
        also = f" For this field: {_listed(nearest)}." if nearest else ""
        raise RefusalError(refusal.code, f"{refusal}{also}", **refusal.details) from None


def on_boards(movement: Movement, form: Form, entrants: int, boards: int) -> Movement:
    """The movement with rounds as long as `boards` allows."""
    rounds = max(s.round for s in numbered(movement, form, entrants).sittings)
    if boards < rounds:
        with with_nearest_choices(replace(movement, rounds=boards, boards_per_round=1), form, entrants):
            raise RefusalError("bad_movement", f"{rounds} rounds need at least {rounds} boards, not {boards}.")
    return replace(movement, boards_per_round=min(boards // rounds, 64))


def summary(movement: Movement, form: Form, seated: Seated) -> Suggestion:
    sittings = seated.sittings
    rounds = len({s.round for s in sittings})
    missed = Counter(who for s in sittings if s.sit_out for who in s.entrants)
    qf = quality(sittings) if form == "pairs" and not movement.two_winners else None
    settings: dict[str, Any] = {"kind": movement.kind, "rounds": rounds, "boards_per_round": movement.boards_per_round}
    if movement.sittings:
        settings["sittings"] = [to_plain(sitting) for sitting in movement.sittings]
    return Suggestion(
        kind=movement.kind,
        title=TITLES[movement.kind],
        rounds=rounds,
        boards_per_round=movement.boards_per_round,
        boards=rounds * movement.boards_per_round,
        boards_in_play=len({board for s in sittings if not s.sit_out for board in s.boards}),
        sit_out_boards=max(missed.values(), default=0) * movement.boards_per_round,
        sharing=any(s.shares_boards for s in sittings),
        winners=2 if movement.two_winners else 1,
        qf=None if qf is None else round(qf, 2),
        command={
            "type": "set_movement",
            "movement": {**settings, "copies": seated.copies, "winners": 2 if movement.two_winners else 1},
        },
    )


def _suggestions(wishes: Wishes, slack: int) -> list[Suggestion]:
    found = list(islice(_drawn(wishes, slack), _EACH_KIND))
    for kind in KINDS[wishes.form]:
        winners = wishes.winners or (2 if kind in ("mitchell", "web") else 1)
        # A Mitchell for one winner is the switched one, and a web is pointless on one copy.
        if (kind, winners) != ("mitchell", 1) and (kind, wishes.copies) != ("web", 1):
            found += islice(_fixed(Movement(kind=kind, winners=winners), wishes, slack), _EACH_KIND)
    return sorted(found, key=lambda each: (_standing(each, wishes), _cost(each, wishes)))


def _shapes(wishes: Wishes, slack: int) -> list[tuple[int, int]]:
    """Rounds and boards a round near the boards wanted, the most usual first."""
    most = min(2 * wishes.entrants, 199)
    shapes = [(r, b) for r in range(1, most + 1) for b in range(1, 65) if abs(r * b - wishes.boards) <= slack]
    return sorted(shapes, key=lambda shape: _shape_cost(shape[0], shape[1], wishes))[:120]


def _shape_cost(rounds: int, size: int, wishes: Wishes) -> float:
    over = rounds * size - wishes.boards
    short_rounds = 6 if size == 1 else 0
    return max(over * 1.2, -over) + short_rounds + size * (0.3 if wishes.form == "teams" else 1.5)


def _fixed(movement: Movement, wishes: Wishes, slack: int) -> Iterator[Suggestion]:
    split = wishes.form == "pairs" and wishes.tables > _LARGEST_SECTION and movement.kind.startswith("mitchell")
    sections = max(-(-wishes.tables // _LARGEST_SECTION), min(wishes.copies, wishes.tables // _USUAL_SECTION))
    sections = sections if split else 1
    if sections > min(wishes.copies, 1000):
        return
    sizes = section_sizes(wishes.entrants, sections, wishes.form)
    lengths = set()
    for rounds, size in _shapes(wishes, slack):
        # Cutting a round robin short would leave some teams with an easier draw.
        whole = wishes.entrants - 1 + wishes.entrants % 2
        if rounds != {"round_robin": whole, "double_round_robin": 2 * whole}.get(movement.kind, rounds):
            continue
        if rounds in lengths or (rounds < 3 and wishes.form != "teams"):
            continue
        if movement.kind == "barometer" and wishes.entrants // 2 > wishes.copies * max(size, 3):
            continue  # it would be refused, but only after a long layout
        tried = replace(movement, rounds=rounds, boards_per_round=size, copies=wishes.copies // sections)
        with suppress(RefusalError):
            each = [summary(tried, wishes.form, numbered(tried, wishes.form, n)) for n in sorted(set(sizes))]
            found = max(each, key=lambda one: (one.sit_out_boards, one.sharing))
            lengths.add(rounds)
            if sections > 1:
                names = [chr(65 + n % 26) * (1 + n // 26) if sections <= 52 else str(n + 1) for n in range(sections)]
                found = replace(found, sections=sections, qf=None, command={**found.command, "sections": names})
            yield replace(found, sharing=any(one.sharing for one in each))


def section_sizes(entrants: int, sections: int, form: Form) -> list[int]:
    """Whole tables, as evenly as may be. The last section takes what is over."""
    size = PER_TABLE[form]
    tables = -(-entrants // size) if form == "pairs" else entrants // size
    cuts = [n * tables // sections * size for n in range(sections)] + [entrants]
    return [cuts[n + 1] - cuts[n] for n in range(sections)]


def _drawn(wishes: Wishes, slack: int) -> Iterator[Suggestion]:
    """Up to half the field's number of rounds, a draw without a rematch always exists."""
    if wishes.form == "individual" or wishes.winners == 2:
        return
    kind, tables = (
        "monrad" if wishes.form == "pairs" else "swiss",
        wishes.entrants // 2 * (1 + (wishes.form == "teams")),
    )
    for rounds, size in _shapes(wishes, slack):
        if (
            3 <= rounds <= wishes.entrants // 2
            and size >= (2 if kind == "monrad" else 4)
            and tables <= wishes.copies * size
        ):
            yield Suggestion(
                kind=kind,
                title=kind.capitalize(),
                rounds=rounds,
                boards_per_round=size,
                boards=rounds * size,
                boards_in_play=rounds * size,
                sit_out_boards=size * (wishes.entrants % 2),
                sharing=tables > wishes.copies,
                command={"type": "start_monrad", "plan": {"rounds": rounds, "boards_per_round": size}},
            )


def _standing(found: Suggestion, wishes: Wishes) -> int:
    """0 for the kinds that a club would choose by default, and more for the less usual."""
    duplicated = wishes.copies > 1 and 2 * wishes.copies >= wishes.tables - 1
    if found.kind in ("monrad", "swiss", "barometer", "individual", "round_robin", "double_round_robin"):
        return 0 if duplicated and wishes.copies > 2 else 1 if duplicated else 3
    if found.kind in ("american_whist", "rainbow"):
        return 1
    usual = found.kind == "howell" if wishes.tables < 7 else found.kind.startswith("mitchell")
    return 1 if usual else 2


def _cost(found: Suggestion, wishes: Wishes) -> float:
    """In boards, roughly: what a director would give up to be rid of each drawback."""
    unplayed = 0 if wishes.form == "teams" else 1 - found.boards / max(found.boards_in_play, found.boards)
    # A barometer far from all-play-all leaves it to luck whom one meets, which a Monrad does not.
    unmet = 1 - found.rounds / (wishes.entrants - 1) if found.kind == "barometer" else 0.4 * (found.kind == "monrad")
    return (
        _shape_cost(found.rounds, found.boards_per_round, wishes)
        + 12 * unplayed
        + 8 * unmet
        + 0.3 * found.boards * (found.kind == "double_round_robin")  # teams seldom meet twice in an evening
        + 1.5 * found.sharing
        + 0.5 * found.sit_out_boards
        + (100 - (found.qf or 95)) / 15
    )


def _listed(suggestions: Sequence[Suggestion]) -> str:
    return "; ".join(f"{s.title}, {s.rounds} rounds of {s.boards_per_round}" for s in suggestions[:3])
