"""Refusing at set-up what could not be scored later. Each check raises RefusalError."""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress

from topboard.errors import RefusalError
from topboard.model.rules import Form, Rules
from topboard.model.sitting import Sitting
from topboard.scoring.teams.fixtures import fixtures_of
from topboard.scoring.victory_points.scales import check_own_table, scale_for


def check_match_rules(rules: Rules, form: Form) -> None:
    matches = rules.matches
    if matches.scale == "own_table":
        check_own_table(matches.own_table)
    if matches.knockout and form != "teams":
        raise RefusalError("bad_rules", "Only teams play a knockout.")
    if matches.pairs_by_vp and form != "pairs":
        raise RefusalError("bad_rules", "`pairs_by_vp` is for pairs events.")
    if matches.pairs_by_vp and matches.scale == "imps":
        raise RefusalError("bad_rules", "`pairs_by_vp` needs a scale of victory points, and `imps` has none.")
    if matches.pairs_by_vp and rules.method == "cross_imps" and rules.cross_imp_divisor == "none":
        raise RefusalError(
            "bad_rules", "Cross-IMPs grow with the field unless divided: VPs need a `cross_imp_divisor`."
        )
    if matches.pairs_by_vp and rules.method == "matchpoints" and matches.scale in ("own_table", "wbf_25"):
        raise RefusalError("bad_rules", f"`{matches.scale}` converts IMPs; matchpoints use the Swiss pairs scale.")


def check_match_length(rules: Rules, form: Form, boards: int, *, half: bool = False) -> None:
    if form == "teams" or rules.matches.pairs_by_vp:
        scale_for(rules, boards, half=half)


def match_lengths(rules: Rules, form: Form) -> tuple[int, ...] | None:
    """The boards a round that the VP scale has a column for. None if no scale is used."""
    if form != "teams" and not rules.matches.pairs_by_vp:
        return None
    found = []
    for boards in range(1, 65):
        with suppress(RefusalError):
            scale_for(rules, boards)
            found.append(boards)
    return tuple(found)


def check_matches(rules: Rules, form: Form, sittings: Iterable[Sitting]) -> None:
    """`sittings` is the whole event's seating, since a match may span rounds."""
    if form == "teams":
        for fixture in fixtures_of(sittings).values():
            if fixture.away is not None:
                scale_for(fixture.under(rules), fixture.length, half=fixture.half)
    elif rules.matches.pairs_by_vp:
        for boards, half in set(pair_match_lengths(sittings).values()):
            scale_for(rules, boards, half=half)


def pair_match_lengths(sittings: Iterable[Sitting]) -> dict[tuple[int, frozenset[str]], tuple[int, bool]]:
    """By round and the pairs that meet: the boards, and whether it is a half match."""
    boards: Counter[tuple[int, frozenset[str]]] = Counter()
    half = {}
    for sitting in sittings:
        if not sitting.sit_out:
            meeting = sitting.round, frozenset(sitting.entrants)
            boards[meeting] += len(sitting.boards)
            half[meeting] = sitting.half_match
    return {meeting: (count, half[meeting]) for meeting, count in boards.items()}
