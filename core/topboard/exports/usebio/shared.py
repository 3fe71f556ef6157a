"""What both layouts of USEBIO write alike."""

from collections.abc import Iterable
from dataclasses import replace
from typing import cast
from xml.etree import ElementTree

from topboard.exports.report import Line, Report
from topboard.exports.usebio.elements import Xml, branch, leaf, leaves
from topboard.formats.averages import GRADES
from topboard.formats.own.shared import shown_score
from topboard.formats.plain import short_figure
from topboard.formats.usebio.conventions import POINTS, zero_based
from topboard.formats.usebio.handset import SUIT_TAGS
from topboard.formats.usebio.layout import SEAT_TAGS
from topboard.formats.usebio.tree import TARGET
from topboard.model.deal import SEAT_NAMES, Deal
from topboard.model.result import Artificial, Outcome
from topboard.scoring.carry_over import on_new_scale
from topboard.tournament.state.tournament import ScoreCache

# The settings of a publication that have elements, and so need no note.
SAID = ("club_number", "event_code", "charge_code", "master_point_scale", "contact_name", "contact_email")

_PROLOGUE = [
    '<?xml version="1.0" encoding="UTF-8"?>',
    '<!DOCTYPE USEBIO SYSTEM "http://www.ebu.co.uk/usebio/usebio_v1_2.dtd">',
]
_PERCENTS = {grade: percent for percent, grade in GRADES.items()}


def document(report: Report, content: Xml, notes: Iterable[str]) -> bytes:
    (root,) = branch(
        "USEBIO",
        branch("CLUB", leaves(CLUB_NAME=report.state.club, CLUB_ID_NUMBER=report.publication.club_number)),
        content,
        (cast("ElementTree.Element", ElementTree.ProcessingInstruction(TARGET, note)) for note in notes),
        Version="1.2",
    )
    ElementTree.indent(root)
    lines = ElementTree.tostring(root, "unicode", short_empty_elements=False).split("\n")
    return "\r\n".join([*_PROLOGUE, *lines, ""]).encode()


def on_usual_scale(report: Report) -> Report:
    """Programs that read USEBIO know no negative matchpoints, so it is never zero-based."""
    state = report.state
    if not zero_based(state.rules):
        return report
    rules = replace(state.rules, matchpoint_scale="2/1/0")
    entrants = {who: on_new_scale(each, state.rules, rules) for who, each in state.entrants.items()}
    return Report.for_director(replace(state, rules=rules, entrants=entrants, cache=ScoreCache()))


def contact(report: Report) -> Xml:
    given = leaves(FULL_NAME=report.publication.contact_name, EMAIL=report.publication.contact_email)
    return branch("CONTACT", given) if given else ()


def pairs_line(report: Report, line: Line, *, flat: bool = False) -> Xml:
    """Of pairs or individuals."""
    shown = (report.ids[who] for who in line.result.ns + line.result.ew)
    name, sides = POINTS[report.state.rules.method], (("NS", line.ns), ("EW", line.ew))
    return branch(
        "TRAVELLER_LINE",
        leaves(**dict(zip(SEAT_TAGS[report.state.form], shown, strict=True))),
        play(line.result.outcome, flat=flat),
        leaves(**{f"{side}_{name}": short_figure(worth.points if worth else None) for side, worth in sides}),
    )


def play(outcome: Outcome, *, flat: bool = False) -> Xml:
    """EBUScore writes 4Sx and D10, and Compscore 4SX and TD."""
    score = shown_score(outcome)
    if score is None:
        awards = (award for award in (outcome.ns_award, outcome.ew_award) if isinstance(award, Artificial))
        percents = (_PERCENTS[award.grade] if award.percent is None else round(award.percent) for award in awards)
        return leaves(SCORE="A" + "".join(f"{percent:02}" for percent in percents))
    if score != outcome.score or not outcome.contract:
        return leaves(SCORE=score)
    return leaves(
        CONTRACT=outcome.contract if flat else outcome.contract.replace("X", "x"),
        PLAYED_BY=outcome.declarer,
        LEAD=outcome.lead and (outcome.lead[::-1] if flat else outcome.lead.replace("T", "10")),
        TRICKS=outcome.tricks if 0 <= (outcome.tricks or 0) <= 13 else None,
        SCORE=score,
    )


def handset(deals: Iterable[Deal]) -> Xml:
    boards = [_deal(deal) for deal in deals]
    return branch("HANDSET", *boards) if boards else ()


def _deal(deal: Deal) -> Xml:
    hands = (
        branch(
            "HAND",
            leaves(DIRECTION=name),
            [leaf(tag, cards) for tag, cards in zip(SUIT_TAGS, deal.hands[seat].split("."), strict=True)],
        )
        for seat, name in SEAT_NAMES.items()
    )
    return branch("BOARD", leaves(BOARD_NUMBER=deal.board), *hands)
