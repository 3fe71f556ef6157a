"""Contracts, awards and hands, with suit symbols."""

from collections.abc import Mapping

from topboard.bridge.board import SEATS, direction_of, vulnerability
from topboard.files.html.markup import Content, Markup, h, table
from topboard.model.deal import STRAINS, SUITS, Analysis, Deal
from topboard.model.result import Artificial, Award, Outcome

Words = Mapping[str, str]

_SYMBOLS: dict[str, Content] = {"S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e", "C": "♣\ufe0e"}  # never as emoji


def strain(name: str) -> Content:
    return h("span.red" if name in "HD" else "span", _SYMBOLS[name]) if name in _SYMBOLS else name


def signed(number: int) -> str:
    return str(number).replace("-", "−")


def contract(text: str, declarer: str | None, tricks: int | None, words: Words) -> Markup:
    if text == "PASS":
        return h("span.whole", words["PASS"])
    over = None if tricks is None else tricks - 6 - int(text[0])
    made = "" if over is None else f" {f'{over:+}'.replace('-', '−') if over else '='}"
    name = text[1:].rstrip("X")
    return h("span.whole", text[0], strain(name), "×" * text.count("X"), declarer and f" {words[declarer]}", made)


def played(outcome: Outcome, words: Words) -> Content:
    if outcome.status != "played":
        return words[outcome.status]
    group = h("small", f"{words['group']} {outcome.group}") if outcome.group else None
    return [outcome.contract and contract(outcome.contract, outcome.declarer, outcome.tricks, words), group]


def lead(outcome: Outcome) -> Content:
    card = outcome.lead if outcome.contract else None
    return card and h("span.whole", strain(card[0]), card[1:].replace("T", "10"))


def side_score(outcome: Outcome, sign: int, words: Words) -> str:
    """What North-South (1) or East-West (-1) got, from their own side."""
    award: Award | None = outcome.ns_award if sign > 0 else outcome.ew_award
    if outcome.status != "played":
        return ""
    if isinstance(award, Artificial):
        return words[award.grade] if award.percent is None else f"{award.percent:g}%"
    if award is None:
        return signed(sign * (outcome.score or 0))
    several = len(award.scores) > 1
    return " + ".join(f"{share.percent:g}% " * several + signed(sign * share.score) for share in award.scores)


def diagram(deal: Deal, words: Words) -> Markup:
    hands = (
        h(
            f"div.{seat}",
            (
                h("div", strain(suit), cards.replace("T", "10") or "–")
                for suit, cards in zip(SUITS, deal.hands[seat].split("."), strict=True)
            ),
            role="group",
            aria_label=words[seat],
        )
        for seat in SEATS
    )
    red = [seat for seat in SEATS if vulnerability(deal.board) in ("All", direction_of(seat))]
    compass = (h(f"div.{seat}{'.vulnerable' * (seat in red)}", words[seat]) for seat in SEATS)
    analysis = _analysis(deal.analysis, words) if deal.analysis else None
    return h("div.deal", h("div.hands", hands, h("div.compass", compass, aria_hidden="true")), analysis)


def _analysis(analysis: Analysis, words: Words) -> Content:
    headings = [words["double_dummy"], *(f"{_SYMBOLS.get(name, name)}>" for name in STRAINS)]
    seats = sorted(SEATS, key=direction_of, reverse=True)
    tricks = table(headings, ([words[seat], *(analysis.tricks[seat][name] for name in STRAINS)] for seat in seats))
    contracts = [[", ", contract(c.contract, c.declarer, c.tricks, words)] for c in analysis.par_contracts]
    return [tricks, h("p", f"{words['par']}: {words['NS']} {signed(analysis.par)}", contracts)]
