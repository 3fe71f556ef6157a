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
class AdviserInput:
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


def advise(wanted: AdviserInput) -> list[Suggestion]:
    """Raises RefusalError, naming the nearest choices that work, if nothing fits."""
    if wanted.winners == 2 and wanted.form != "pairs":
        raise RefusalError("bad_movement", "Only pairs can have two winners.")
    if found := _suggestions(wanted, slack=max(3, wanted.boards // 6)):
        return found
    eased = (wanted, replace(wanted, winners=None), replace(wanted, winners=None, copies=max(wanted.tables, 1)))
    for other in eased:
        if nearest := _suggestions(other, slack=400):
            copies = "" if other.copies == wanted.copies else f", with {other.copies} copies of the boards"
            raise RefusalError("bad_movement", f"No movement fits. Nearest{copies}: {_listed(nearest)}.")
    sizes = {"pairs": "at least 3 pairs", "teams": "at least 2 teams", "individual": "8 to 55 players"}
    raise RefusalError("bad_movement", f"No movement fits {wanted.entrants} entrants: it takes {sizes[wanted.form]}.")


@contextmanager
def with_nearest_choices(movement: Movement, form: Form, entrants: int) -> Iterator[None]:
    """Adds what would work to the refusal of a movement."""
    try:
        yield
    except RefusalError as refusal:
        boards = min(movement.rounds * movement.boards_per_round, 400) if movement.rounds else 24
        wanted = AdviserInput(form=form, entrants=entrants, boards=boards, copies=movement.copies or 1)
        wanted = replace(wanted, winners=movement.winners) if form == "pairs" else wanted
        nearest = _suggestions(wanted, slack=400) if movement.kind != "custom" else []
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


def _suggestions(wanted: AdviserInput, slack: int) -> list[Suggestion]:
    found = list(islice(_drawn(wanted, slack), _EACH_KIND))
    for kind in KINDS[wanted.form]:
        winners = wanted.winners or (2 if kind in ("mitchell", "web") else 1)
        # A Mitchell for one winner is the switched one, and a web is pointless on one copy.
        if (kind, winners) != ("mitchell", 1) and (kind, wanted.copies) != ("web", 1):
            found += islice(_fixed(Movement(kind=kind, winners=winners), wanted, slack), _EACH_KIND)
    return sorted(found, key=lambda each: (_standing(each, wanted), _cost(each, wanted)))


def _shapes(wanted: AdviserInput, slack: int) -> list[tuple[int, int]]:
    """Rounds and boards a round near the boards wanted, the most usual first."""
    most = min(2 * wanted.entrants, 199)
    shapes = [(r, b) for r in range(1, most + 1) for b in range(1, 65) if abs(r * b - wanted.boards) <= slack]
    return sorted(shapes, key=lambda shape: _shape_cost(shape[0], shape[1], wanted))[:120]


def _shape_cost(rounds: int, size: int, wanted: AdviserInput) -> float:
    over = rounds * size - wanted.boards
    short_rounds = 6 if size == 1 else 0
    return max(over * 1.2, -over) + short_rounds + size * (0.3 if wanted.form == "teams" else 1.5)


def _fixed(movement: Movement, wanted: AdviserInput, slack: int) -> Iterator[Suggestion]:
    split = wanted.form == "pairs" and wanted.tables > _LARGEST_SECTION and movement.kind.startswith("mitchell")
    sections = max(-(-wanted.tables // _LARGEST_SECTION), min(wanted.copies, wanted.tables // _USUAL_SECTION))
    sections = sections if split else 1
    if sections > min(wanted.copies, 1000):
        return
    sizes = section_sizes(wanted.entrants, sections, wanted.form)
    lengths = set()
    for rounds, size in _shapes(wanted, slack):
        # Cutting a round robin short would leave some teams with an easier draw.
        whole = wanted.entrants - 1 + wanted.entrants % 2
        if rounds != {"round_robin": whole, "double_round_robin": 2 * whole}.get(movement.kind, rounds):
            continue
        if rounds in lengths or (rounds < 3 and wanted.form != "teams"):
            continue
        if movement.kind == "barometer" and wanted.entrants // 2 > wanted.copies * max(size, 3):
            continue  # it would be refused, but only after a long layout
        tried = replace(movement, rounds=rounds, boards_per_round=size, copies=wanted.copies // sections)
        with suppress(RefusalError):
            each = [summary(tried, wanted.form, numbered(tried, wanted.form, n)) for n in sorted(set(sizes))]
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


def _drawn(wanted: AdviserInput, slack: int) -> Iterator[Suggestion]:
    """Up to half the field's number of rounds, a draw without a rematch always exists."""
    if wanted.form == "individual" or wanted.winners == 2:
        return
    kind, tables = (
        "monrad" if wanted.form == "pairs" else "swiss",
        wanted.entrants // 2 * (1 + (wanted.form == "teams")),
    )
    for rounds, size in _shapes(wanted, slack):
        if (
            3 <= rounds <= wanted.entrants // 2
            and size >= (2 if kind == "monrad" else 4)
            and tables <= wanted.copies * size
        ):
            yield Suggestion(
                kind=kind,
                title=kind.capitalize(),
                rounds=rounds,
                boards_per_round=size,
                boards=rounds * size,
                boards_in_play=rounds * size,
                sit_out_boards=size * (wanted.entrants % 2),
                sharing=tables > wanted.copies,
                command={"type": "start_monrad", "plan": {"rounds": rounds, "boards_per_round": size}},
            )


def _standing(found: Suggestion, wanted: AdviserInput) -> int:
    """0 for the kinds that a club would choose by default, and more for the less usual."""
    duplicated = wanted.copies > 1 and 2 * wanted.copies >= wanted.tables - 1
    if found.kind in ("monrad", "swiss", "barometer", "individual", "round_robin", "double_round_robin"):
        return 0 if duplicated and wanted.copies > 2 else 1 if duplicated else 3
    if found.kind in ("american_whist", "rainbow"):
        return 1
    usual = found.kind == "howell" if wanted.tables < 7 else found.kind.startswith("mitchell")
    return 1 if usual else 2


def _cost(found: Suggestion, wanted: AdviserInput) -> float:
    """In boards, roughly: what a director would give up to be rid of each drawback."""
    unplayed = 0 if wanted.form == "teams" else 1 - found.boards / max(found.boards_in_play, found.boards)
    # A barometer far from all-play-all leaves it to luck whom one meets, which a Monrad does not.
    unmet = 1 - found.rounds / (wanted.entrants - 1) if found.kind == "barometer" else 0.4 * (found.kind == "monrad")
    return (
        _shape_cost(found.rounds, found.boards_per_round, wanted)
        + 12 * unplayed
        + 8 * unmet
        + 0.3 * found.boards * (found.kind == "double_round_robin")  # teams seldom meet twice in an evening
        + 1.5 * found.sharing
        + 0.5 * found.sit_out_boards
        + (100 - (found.qf or 95)) / 15
    )


def _listed(suggestions: Sequence[Suggestion]) -> str:
    return "; ".join(f"{s.title}, {s.rounds} rounds of {s.boards_per_round}" for s in suggestions[:3])
