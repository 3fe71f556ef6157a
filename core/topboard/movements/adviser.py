"""Which movements suit a field and a number of boards, best first. Each is accepted as it stands."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from itertools import islice

from topboard.errors import RefusalError
from topboard.model.rules import Form
from topboard.model.sitting import MAX_SLOTS
from topboard.movements.build import numbered
from topboard.movements.plan import KINDS, Movement
from topboard.movements.preference import preference, shape_cost
from topboard.movements.sections import MAX_SECTIONS, section_names, section_sizes
from topboard.movements.suggestion import Suggestion, summary
from topboard.movements.wishes import BOARDS_IN_A_SET, AdviserInput

_EACH_KIND = 2  # suggestions
_LARGEST_SECTION = 30  # tables
_USUAL_SECTION = 15
_ANY_LENGTH = 400  # as a slack, in boards
_CYCLES = {"round_robin": 1, "double_round_robin": 2}


def advise(wanted: AdviserInput) -> list[Suggestion]:
    """Raises RefusalError, naming the nearest choices that work, if nothing fits."""
    if wanted.winners == 2 and wanted.form != "pairs":
        raise RefusalError("bad_movement", "Only pairs can have two winners.")
    if wanted.sections and wanted.copies < wanted.sections:
        reason = f"{wanted.sections} sections need a set of boards each, and the room has {wanted.copies}."
        raise RefusalError("bad_movement", reason)
    if found := _suggestions(wanted, slack=max(3, wanted.boards // 6)):
        return found
    either = replace(wanted, winners=None)
    duplicated = replace(either, copies=min(max(wanted.tables, wanted.copies), 10_000))
    for other in (wanted, either, duplicated):
        if nearest := _suggestions(other, _ANY_LENGTH):
            copies = "" if other.copies == wanted.copies else f", with {other.copies} copies of the boards"
            raise RefusalError("bad_movement", f"No movement fits. Nearest{copies}: {_listed(nearest)}.")
    if wanted.sections and _suggestions(replace(duplicated, sections=None), _ANY_LENGTH):
        reason = f"No movement fits {wanted.entrants} entrants in so many sections. Choose another number."
        raise RefusalError("bad_movement", reason)
    sizes = {"pairs": "at least 3 pairs", "teams": "at least 2 teams", "individual": "8 to 55 players"}
    raise RefusalError("bad_movement", f"No movement fits {wanted.entrants} entrants: it takes {sizes[wanted.form]}.")


@contextmanager
def with_nearest_choices(
    movement: Movement, form: Form, entrants: int, match_boards: tuple[int, ...] | None = None
) -> Iterator[None]:
    """Adds what would work to the refusal of a movement."""
    try:
        yield
    except RefusalError as refusal:
        boards = min(movement.rounds * movement.boards_per_round, 400) if movement.rounds else 24
        copies, winners = movement.copies or 1, movement.winners if form == "pairs" else None
        wanted = AdviserInput(
            form=form, entrants=entrants, boards=boards, copies=copies, winners=winners, match_boards=match_boards
        )
        nearest = _suggestions(wanted, _ANY_LENGTH) if movement.kind != "custom" else []
        also = f" For this field: {_listed(nearest)}." if nearest else ""
        raise RefusalError(refusal.code, f"{refusal}{also}", **refusal.details) from None


def on_boards(movement: Movement, form: Form, entrants: int, boards: int) -> Movement:
    """The movement with rounds as long as `boards` allows."""
    rounds = max(s.round for s in numbered(movement, form, entrants).sittings)
    if boards < rounds:
        with with_nearest_choices(replace(movement, rounds=boards, boards_per_round=1), form, entrants):
            raise RefusalError("bad_movement", f"{rounds} rounds need at least {rounds} boards, not {boards}.")
    return replace(movement, boards_per_round=min(boards // rounds, 64))


def _suggestions(wanted: AdviserInput, slack: int) -> list[Suggestion]:
    found = list(islice(_drawn(wanted, slack), _EACH_KIND))
    count = wanted.sections or 1
    section = replace(wanted, entrants=-(-wanted.entrants // count), copies=wanted.copies // count)
    for kind in KINDS[wanted.form]:
        winners = wanted.winners or (2 if kind in ("mitchell", "web") else 1)
        # A Mitchell for one winner is the switched one, and a web is pointless on one copy.
        if (kind, winners) != ("mitchell", 1) and (kind, section.copies) != ("web", 1):
            found += islice(_fixed(Movement(kind=kind, winners=winners), wanted, slack), _EACH_KIND)
    return sorted(found, key=lambda each: preference(each, section))


def _shapes(wanted: AdviserInput, slack: int) -> list[tuple[int, int]]:
    """Rounds and boards a round near the boards wanted, the most usual first."""
    sizes = range(1, 65) if wanted.match_boards is None else wanted.match_boards
    near = range(wanted.boards - slack, min(wanted.boards + slack, MAX_SLOTS // max(wanted.tables, 1)) + 1)
    shapes = [(r, b) for r in range(1, min(2 * wanted.entrants, 199) + 1) for b in sizes if r * b in near]
    return sorted(shapes, key=lambda shape: shape_cost(shape[0], shape[1], wanted))[:120]


def _sections(movement: Movement, wanted: AdviserInput) -> int:
    if wanted.sections or wanted.tables <= _LARGEST_SECTION or not movement.kind.startswith("mitchell"):
        return wanted.sections or 1
    return max(-(-wanted.tables // _LARGEST_SECTION), min(wanted.copies, wanted.tables // _USUAL_SECTION))


def _fixed(movement: Movement, wanted: AdviserInput, slack: int) -> Iterator[Suggestion]:
    sections = _sections(movement, wanted)
    if sections > min(wanted.copies, MAX_SECTIONS):
        return
    sizes, copies = sorted(set(section_sizes(wanted.entrants, sections, wanted.form))), wanted.copies // sections
    # Cutting a round robin short would leave some teams with an easier draw.
    whole = [_CYCLES[movement.kind] * (size - 1 + size % 2) for size in sizes] if movement.kind in _CYCLES else []
    lengths = set()
    for rounds, size in _shapes(wanted, slack):
        if rounds in lengths or rounds != max(whole, default=rounds) or (rounds < 3 and wanted.form != "teams"):
            continue
        if movement.kind == "barometer" and sizes[-1] // 2 > copies * max(size, 3):
            continue  # it would be refused, but only after a long layout
        tried = replace(movement, rounds=None if whole else rounds, boards_per_round=size, copies=copies)
        with suppress(RefusalError):
            found = _in_sections(tried, wanted.form, sizes, rounds)
            lengths.add(rounds)
            if len(set(whole)) > 1:
                found.command["movement"]["rounds"] = None
            named = {**found.command, "sections": section_names(sections)}
            yield replace(found, sections=sections, qf=None, command=named) if sections > 1 else found


def _in_sections(movement: Movement, form: Form, sizes: Sequence[int], rounds: int) -> Suggestion:
    """The figures of the section that fares worst. Raises RefusalError if one of them cannot play it."""
    if movement.kind in _CYCLES:
        matches, copies = sizes[-1] // 2, movement.copies or 1
        needed = rounds * -(-matches // copies) * movement.boards_per_round
        duplicated = copies >= max(matches, 2)
        movement = replace(movement, redeal=needed > BOARDS_IN_A_SET and rounds > 1 and not duplicated)
    each = [summary(movement, form, numbered(movement, form, size)) for size in sizes]
    return replace(
        max(each, key=lambda one: one.rounds),
        boards_in_play=max(one.boards_in_play for one in each),
        sit_out_boards=max(one.sit_out_boards for one in each),
        sharing=any(one.sharing for one in each),
    )


def _drawn(wanted: AdviserInput, slack: int) -> Iterator[Suggestion]:
    """Up to half the field's number of rounds, a draw without a rematch always exists."""
    if wanted.form == "individual" or wanted.winners == 2 or (wanted.sections or 1) > 1:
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


def _listed(suggestions: Sequence[Suggestion]) -> str:
    return "; ".join(f"{s.title}, {s.rounds} rounds of {s.boards_per_round}" for s in suggestions[:3])
