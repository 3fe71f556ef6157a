"""Splitting a field into sections."""

from topboard.model.rules import Form
from topboard.movements.plan import PER_TABLE

MAX_SECTIONS = 1000


def section_sizes(entrants: int, sections: int, form: Form) -> list[int]:
    """Whole tables, as evenly as may be. The last section takes what is over."""
    size = PER_TABLE[form]
    tables = -(-entrants // size) if form == "pairs" else entrants // size
    cuts = [n * tables // sections * size for n in range(sections)] + [entrants]
    return [cuts[n + 1] - cuts[n] for n in range(sections)]


def section_names(sections: int) -> list[str]:
    """A to Z and then AA to ZZ, or numbers where those are too few."""
    return [chr(65 + n % 26) * (1 + n // 26) if sections <= 52 else str(n + 1) for n in range(sections)]
