"""A review's sentences, worded as the players' page words them."""

from dataclasses import dataclass

from topboard.bridge.contract import PASSED_OUT, parse_contract
from topboard.exports.wording import Wording
from topboard.model.result import Outcome
from topboard.review.shapes import Review, ReviewBoard, ReviewPlace, RoleAverage, Worth

_SIGNS = {"S": "♠\ufe0e", "H": "♥\ufe0e", "D": "♦\ufe0e", "C": "♣\ufe0e"}  # the selector keeps them from being emoji
_TOO_SMALL = 0.05


@dataclass(frozen=True, slots=True)
class ReviewWords:
    say: Wording

    def t(self, key: str, **values: object) -> str:
        return self.say.t(key, **values)

    def percent(self, value: float, decimals: int = 0) -> str:
        return self.say.percent(value, decimals)

    def signed(self, value: float, decimals: int = 1) -> str:
        text = self.say.full(value, decimals)
        return f"+{text}" if value > 0 and text.strip("0.,") else text

    def both(self, worth: Worth) -> str:
        return f"{self.percent(worth['percent'])} {self.signed(worth['imps'])}"

    def contract(self, outcome: Outcome) -> str:
        if (bid := parse_contract(outcome.contract or PASSED_OUT)) is None:
            return self.t("bridge.passed_out") if outcome.contract else ""
        words = [f"{bid.level}{_SIGNS.get(bid.strain, bid.strain)}{'X' * bid.doubles}"]
        words += [self.t(f"bridge.short.{outcome.declarer}")] if outcome.declarer else []
        if outcome.tricks is not None:
            over = outcome.tricks - 6 - bid.level
            words.append(self.signed(over, 0) if over else "=")
        return " ".join(words)

    def place(self, place: ReviewPlace | None) -> str:
        if place is None:
            return ""
        key = "review.place" if place["official"] else "review.place.would"
        return self.t(key, place=f"{place['rank']}{'=' * place['shared']}", of=place["of"])

    def parts(self, review: Review) -> list[tuple[str, Worth]]:
        split, rest = review["split"], review["split"]["unsplit"]
        parts = [
            ("contracts", split["contracts"]),
            ("declaring", split["declaring"]),
            ("defending", split["defending"]),
        ]
        return parts + [("unsplit", rest)] * (abs(rest["percent"]) + abs(rest["imps"]) > _TOO_SMALL)

    def role(self, average: RoleAverage) -> str:
        if average["player"] is None:
            return self.t(f"review.role.{average['role']}")
        name = average["name"] or self.t(f"review.seats.{average['player']}")
        return self.t(f"review.player.{average['role']}", name=name)

    def role_tricks(self, average: RoleAverage) -> str:
        field, best = average["tricks"], average["double_dummy_tricks"]
        words = [self.t("boards", count=average["boards"]) + "."]
        words += [] if field is None else [self.t("review.roles.tricks", tricks=self.signed(field))]
        words += [] if best is None else [self.t("review.tricks.best", tricks=self.signed(best, 0))]
        return " ".join(words)

    def disagreement(self, board: ReviewBoard) -> str:
        if (found := board["difference"]) is None:
            return ""
        other, sign = found["against"]["outcome"], 1 if board["direction"] == "NS" else -1
        own, theirs = self._played(board["outcome"], sign), self._played(other, sign)
        against = self.t("review.against", own=own, other=theirs, count=found["against"]["count"])
        return f"{self.t('review.reason.' + (found['reason'] or 'null'))}: {against}"

    def lead(self, board: ReviewBoard) -> str:
        card, cost = board["outcome"].lead or "", board["double_dummy"] and board["double_dummy"]["lead_cost"]
        return self.t("review.lead", card=_SIGNS[card[0]] + card[1].replace("T", "10"), count=cost) if cost else ""

    def contracts(self, review: Review) -> str:
        counts = review["contracts"]
        compared = counts["as_usual"] + counts["unusual"]
        words = [self.t("review.contracts.usual", same=counts["as_usual"], of=compared)] if compared else []
        if counts["above_par"] + counts["at_par"] + counts["below_par"]:
            words.append(self.t("review.contracts.par", **counts))
        return " ".join(words)

    def limits(self, review: Review) -> str:
        is_analysed = any(each["double_dummy"] for each in review["boards"])
        is_assumed = any(each["player"] and each["name"] for each in review["averages"])
        keys = ["review.roles.seats"] * is_assumed + ["review.limits"] + ["review.limits.double_dummy"] * is_analysed
        return " ".join(map(self.t, keys))

    def _played(self, outcome: Outcome, sign: int) -> str:
        score = self.signed(sign * (outcome.score or 0), 0)
        return f"{self.contract(outcome)} ({score})" if outcome.contract else score
