"""The one line that says that a file's published totals are not Topboard's."""

from collections.abc import Sequence

from topboard.exports.check import check
from topboard.exports.report import Report
from topboard.formats.plain import short_figure
from topboard.formats.published import Figure
from topboard.tournament.state import Tournament


def totals_note(totals: Sequence[Figure], state: Tournament, *, rules_chosen: bool = False) -> str | None:
    """With rules of the user's choice a difference is no surprise, but they may be trying to match the file."""
    differences = check(totals, Report.for_director(state)).differences if totals else []
    if not differences:
        return None
    count, field = len({each.id for each in differences}), len(state.entrants)
    if rules_chosen:
        return f"By the rules that you chose, the totals differ from the file's for {count} of {field} entrants."
    worst = max(differences, key=lambda each: abs(each.published - each.topboard))
    unit = "%" if worst.figure == "percent" else ""
    theirs, ours = (short_figure(value) + unit for value in (worst.published, worst.topboard))
    return (
        f"The file's published totals differ from Topboard's for {count} of {field} entrants, "
        f"most for number {worst.id}: {theirs} in the file and {ours} here."
    )
