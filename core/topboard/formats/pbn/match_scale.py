"""The scale of victory points and the length of a match, which PBN has no tag for."""

from dataclasses import dataclass, replace

from topboard.formats.event_file import EventFile, MatchLengthError
from topboard.formats.pbn.tables import TableRow
from topboard.model.match_rules import MatchRules
from topboard.scoring.precision import rounded
from topboard.scoring.victory_points.scales import imp_scale
from topboard.scoring.victory_points.tables import WBF_25

_SCALES = {
    "continuous": (MatchRules(), range(1, 129)),
    "discrete": (MatchRules(scale="wbf_discrete"), range(1, 129)),
    "25-point": (MatchRules(scale="wbf_25"), WBF_25),
}


@dataclass(frozen=True, slots=True)
class Match:
    row: TableRow
    round: int
    teams: tuple[str, ...]
    imps: tuple[float, float] | None
    boards: int | None = None  # if the file shows them

    def points(self, side: str) -> float:
        """As published for `Home` or `Away`, in Ruter's column or in Topboard's."""
        return self.row.amount(f"VP_{side}") or self.row.amount(f"Points_{side}")

    def figures(self) -> tuple[float, float, float]:
        """The home side's margin in IMPs, and each side's points."""
        home, away = self.imps or (0, 0)
        return rounded(home - away, 0), self.points("Home"), self.points("Away")


def infer_scale(event: EventFile, matches: list[Match]) -> int:
    """The only use made of a played match's published points. A fine may keep a few matches from fitting."""
    shown = [match for match in matches if match.imps and (match.row.get("VP_Home") or match.row.get("Points_Home"))]
    figures = [(match.boards, match.figures()) for match in shown]
    fits: dict[tuple[str, int], int] = {}
    for name, (rules, lengths) in _SCALES.items():
        for boards in lengths if len(shown) not in fits.values() else ():
            fits[name, boards] = sum(_fits(rules, own or boards, *each) for own, each in figures)
    most = max(fits.values(), default=0)
    best = [scale for scale, count in fits.items() if count == most]
    if 2 * most <= len(shown) or (len(best) > 1 and most < len(shown)):
        raise MatchLengthError("it does not say how long a match is, and its VPs fit no one scale: give the length")
    name, boards = best[0]
    event.rules = replace(event.rules, matches=_SCALES[name][0])
    others = f" ({len(best)} lengths do, and give the same totals)" if len(best) > 1 else ""
    event.notes.append(
        f"The file does not say how long a match is. Assumed {boards} boards, since the WBF {name} scale "
        f"for that length fits {most} of its {len(shown)} matches{others}."
    )
    return boards


def choose_scale(event: EventFile, matches: list[Match]) -> None:
    """For matches whose boards are known: the scale that fits most of them."""
    figures = [(m.boards, m.figures()) for m in matches if m.imps and m.boards]
    fits = {name: sum(_fits(rules, n, *each) for n, each in figures) for name, (rules, _) in _SCALES.items()}
    name = max(fits, key=fits.__getitem__)
    scale = replace(event.rules.matches, scale=_SCALES[name][0].scale)
    event.rules = replace(event.rules, matches=scale)
    event.notes.append(
        f"The file names no VP scale. The WBF {name} scale is used, which fits {fits[name]} of {len(figures)} matches."
    )


def _fits(rules: MatchRules, boards: int, margin: float, home: float, away: float) -> bool:
    if rules.scale == "wbf_25" and boards not in WBF_25:
        return False
    points = imp_scale(rules, boards).points
    return abs(points(margin) - home) + abs(points(-margin) - away) < 0.005
