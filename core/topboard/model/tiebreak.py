"""The tie-breaks that a director can choose."""

import re
from collections.abc import Sequence
from typing import Annotated, Any, Literal, get_args

from annotated_types import Interval

from topboard.errors import InputError
from topboard.model.record import Percent, record

Name = Literal["koya", "direct_encounter", "buchholz", "sonneborn_berger", "wins", "imp_quotient"]
Cut = Annotated[int, Interval(ge=0, le=99)]
MAX_TIEBREAKS = 12


@record
class Tiebreak:
    name: Name
    limit: Percent = 50.0  # Koya: of the possible maximum. Lower extends the system, and higher reduces it
    stepwise: Literal["extended", "reduced"] | None = None  # Koya: then move the limit until the tie breaks
    cut_lowest: Cut = 0  # Buchholz: opponents left out
    cut_highest: Cut = 0
    half_for_draw: bool = False  # wins

    @property
    def label(self) -> str:
        if self.stepwise:
            return f"koya_{self.stepwise}"
        if self.cut_highest == self.cut_lowest > 0:
            return f"buchholz_median{self.cut_lowest}"
        if self.cut_lowest or self.cut_highest:
            return f"buchholz_cut{self.cut_lowest}" + (f"_{self.cut_highest}" if self.cut_highest else "")
        return "wins_and_draws" if self.half_for_draw else self.name


def labelled(tiebreaks: Sequence[Tiebreak]) -> dict[str, Tiebreak]:
    """By the names of their columns in the standings. A second Koya of one kind is told apart by its limit."""
    found: dict[str, Tiebreak] = {}
    for tiebreak in tiebreaks:
        label = tiebreak.label
        if label in found:
            label += f"_{tiebreak.limit:g}" if tiebreak.name == "koya" else "_again"
        found[label] = tiebreak
    return found


def tiebreak_named(text: str, koya_limit: float = 50.0) -> Tiebreak:
    """From a label, in any case and with hyphens or underscores."""
    label = re.sub(r"[-_ ]+", "_", text.strip().lower())
    if koya := re.fullmatch(r"koya(?:_(extended|reduced))?(?:_([0-9]{1,3}(?:\.[0-9]{1,9})?))?", label):
        limit = float(koya[2] or koya_limit)
        if not 0 <= limit <= 100:
            raise InputError(f"The Koya limit is a percentage from 0 to 100, not {limit:g}.")
        stepwise: Any = koya[1]
        return Tiebreak(name="koya", limit=limit, stepwise=stepwise)
    if cut := re.fullmatch(r"buchholz_cut_?([0-9]{1,2})(?:_([0-9]{1,2}))?", label):
        return Tiebreak(name="buchholz", cut_lowest=int(cut[1]), cut_highest=int(cut[2] or 0))
    if median := re.fullmatch(r"buchholz_median_?([0-9]{1,2})?", label):
        return Tiebreak(name="buchholz", cut_lowest=int(median[1] or 1), cut_highest=int(median[1] or 1))
    if label == "wins_and_draws":
        return Tiebreak(name="wins", half_for_draw=True)
    for name in get_args(Name):
        if label == name:
            return Tiebreak(name=name)
    raise InputError(
        f"There is no tie-break {text[:40]!r}: choose from {', '.join(get_args(Name))}, "
        "koya_extended, koya_reduced, buchholz_cut1, buchholz_median1, wins_and_draws."
    )


def check_tiebreaks(
    tiebreaks: Sequence[Tiebreak], *, form: str, method: str, by_vp: bool = False, scale: str = ""
) -> None:
    """Refuse a list that makes no sense for this event. `by_vp` and `scale` are as in `MatchRules`."""
    if tiebreaks and form == "individual":
        raise InputError("Tie-breaks compare matches, and an individual has none: partners change every round.")
    if len(tiebreaks) > MAX_TIEBREAKS:
        raise InputError(f"An event has at most {MAX_TIEBREAKS} tie-breaks.")
    around_zero = scale == "imps" if method == "imps" or by_vp else method in ("butler", "cross_imps")
    for place, each in enumerate(tiebreaks):
        if each.name != "koya" and (each.limit != 50 or each.stepwise):
            raise InputError(f"A limit and steps belong to koya, not to {each.name}.")
        if each.name != "buchholz" and (each.cut_lowest or each.cut_highest):
            raise InputError(f"Cuts belong to buchholz, not to {each.name}.")
        if each.name != "wins" and each.half_for_draw:
            raise InputError(f"half_for_draw belongs to wins, not to {each.name}.")
        # Direct encounter depends on who is still level, so it can decide at a second try.
        if tiebreaks[:place].count(each) > (each.name == "direct_encounter"):
            raise InputError(f"The tie-break {each.label} is listed again, where it could decide nothing.")
        if each.name == "imp_quotient" and method in ("matchpoints", "board_a_match"):
            raise InputError(f"There is no IMP quotient at {method.replace('_', '-')}.")
        if around_zero and each.name == "sonneborn_berger":
            raise InputError("Sonneborn-Berger multiplies scores, and IMPs can be negative. Rank on victory points.")
        if around_zero and each.limit != 50:
            raise InputError("IMPs have no maximum, so Koya's limit can only be 50, the average. Use steps instead.")
