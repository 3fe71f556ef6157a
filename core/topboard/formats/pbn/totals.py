"""What the totals of pairs, individuals and teams have in common."""

import re
from collections.abc import Sequence

from topboard.formats.pbn.tables import TableRow


def unread_columns(totals: Sequence[TableRow]) -> list[str]:
    """Notes on columns that look like a part of the published totals, and that nothing here adds."""
    filled = {column for row in totals for column, cell in row.cells.items() if cell.strip("+-0.,")}
    unread = sorted(c for c in filled - {"scorecarryover", "scorepenalty"} if re.match(r"score|hcp|handicap", c))
    return [f"The totals have a column {column!r}, which is left out of the scores." for column in unread]


def is_ranked(row: TableRow, *, own: bool) -> bool:
    """Topboard gives no place to one who only fills a table. Another program's empty place may be a tie."""
    return not own or bool(row.get("Rank"))
