"""The page itself: ranking, matches, travellers with hands, and scorecards. It holds no member numbers."""

from collections.abc import Iterator
from itertools import groupby

from topboard.bridge.board import dealer, vulnerability
from topboard.files.html import cards
from topboard.files.html.markup import Content, Markup, h, joined, table
from topboard.files.html.style import STYLE
from topboard.files.html.words import Language, words_in
from topboard.files.plain import figure, short_figure
from topboard.files.report import Line, Report
from topboard.model.sitting import Side
from topboard.scoring.standings import Place
from topboard.views.lists import lists_of


def write_html(report: Report, language: Language = "en") -> bytes:
    page = _Page(report, language)
    head = (
        '<meta charset="utf-8">\n<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        """<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">\n"""
        f"{h('title', page.title)}\n<style>{STYLE}</style>"
    )
    return f'<!doctype html>\n<html lang="{language}">\n<head>\n{head}\n</head>\n{page.body()}\n</html>\n'.encode()


class _Page:
    def __init__(self, report: Report, language: Language) -> None:
        self.report, self.state, self.words = report, report.state, words_in(language)
        self.anchors = {who: f"entrant-{n}" for n, who in enumerate(self.state.entrants, start=1)}
        self.status = self.words["final" if self.state.final else "provisional"]
        self.title = " – ".join(filter(None, [self.state.name, self.state.date, self.status]))
        self.unit = self.words[report.board_unit]

    def body(self) -> Markup:
        state, words = self.state, self.words
        parts = {
            "ranking": h("div.list", self._rankings()),
            "matches": self.report.matches and h("div.grid", self._matches()),
            "boards": self.report.boards and [self._jumps(), h("div.list", self._boards())],
            "scorecards": self.report.boards and h("div.grid", map(self._scorecard, self.report.places)),
        }
        shown = {name: content for name, content in parts.items() if content}
        facts = " · ".join(filter(None, [state.club, state.date, words[state.rules.method]]))
        status = h("span.status" if state.final else "span.status.provisional", self.status)
        return h(
            "body",
            h("header", h("h1", state.name or words["ranking"]), h("p", facts), h("p", status)),
            h("nav", h("div", (h("a", words[name], href=f"#{name}") for name in shown))),
            h("main", (h("section", h("h2", words[name]), content, id=name) for name, content in shown.items())),
            h("footer", words["scored_by"]),
        )

    def _rankings(self) -> Iterator[Markup]:
        yield from self._ranking("", self.report.places, self.report.master_points)
        lists, overall = lists_of(self.state), self.state.standings()
        for name in lists.pushed:
            kind, _, which = name.partition("/")
            title = which if kind == "category" else f"{self.words[kind]} {which}".strip()
            yield from self._ranking(title, lists.standings(name, self.state.scorer, overall).places(), {})

    def _ranking(self, title: str, ranked: list[Place], awards: dict[str, float]) -> Iterator[Markup]:
        words = self.words
        for field, listed in groupby(ranked, lambda place: place.field):
            places = list(listed)
            headings = [f"{words['place']}>", f"{words['number']}>", words[self.state.form]]
            headings += [f"{words[self.report.total_unit]}>", *["%>"] * (places[0].percent is not None)]
            rows = (
                [
                    f"{place.rank}{'=' * place.shared}",
                    self._number(place.id),
                    self._names(place.id),
                    self._figure(place.score),
                    *([] if place.percent is None else [[h("b", self._figure(place.percent)), _bar(place.percent)]]),
                    *([self._short(awards.get(place.id) or None)] if awards else []),
                ]
                for place in places
            )
            heading = " · ".join(filter(None, [title, words[field] if field in ("NS", "EW") else field]))
            yield h(
                "article",
                heading and h("h3", heading),
                table(headings + [f"{words['master_points']}>"] * bool(awards), rows),
            )

    def _matches(self) -> Iterator[Markup]:
        words, imps = self.words, self.report.board_unit == "IMP"
        headings = [words["home"], words["away"], *["IMP>"] * imps, f"{words[self.report.total_unit]}>"]
        for number, matches in groupby(self.report.matches, lambda match: match.round):
            rows = (
                [
                    self._side((match.home,)),
                    self._side((match.away,)) if match.away else words["sit_out"],
                    *[f"{self._short(match.home_imps)} – {self._short(match.away_imps)}" * bool(match.away)] * imps,
                    " – ".join(map(self._figure, (match.home_points, match.away_points)[: 2 if match.away else 1])),
                ]
                for match in matches
            )
            yield h("article", h("h3", f"{words['round']} {number}"), table(headings, rows))

    def _jumps(self) -> Markup:
        return h("div.jump", (self._board_link(session, board) for session, board in self.report.boards))

    def _boards(self) -> Iterator[Markup]:
        words = self.words
        headings = [words["NS"], words["EW"], words["contract"], words["lead"], f"{words['score']}>"]
        headings += [f"{self.unit} {words['NS']}>", f"{words['EW']}>"]
        for (session, board), lines in self.report.boards.items():
            name = f"{words['session']} {session} · " * self.report.several_sessions + f"{words['board']} {board} "
            marks = f"{words['dealer']} {words[dealer(board)]} · {words['vulnerable']} {words[vulnerability(board)]}"
            deal = self.report.deals.get((session, board))
            best_first = sorted(lines, key=lambda line: (line.ns is None, -line.ns.points if line.ns else 0))
            traveller = table(headings, map(self._traveller_row, best_first)) if lines else None
            content = h("div.board", cards.diagram(deal, words) if deal else None, traveller)
            yield h("article", h("h3", name, h("small", marks)), content, id=f"board-{session}-{board}")

    def _traveller_row(self, line: Line) -> list[Content]:
        outcome, words = line.result.outcome, self.words
        split = outcome.ns_award != outcome.ew_award or (outcome.ns_award and outcome.ns_award.kind == "artificial")
        other = h("small", f"{words['EW']} {cards.side_score(outcome, -1, words)}") if split else None
        return [
            self._side(line.result.ns),
            self._side(line.result.ew),
            cards.played(outcome, words),
            cards.lead(outcome),
            [cards.side_score(outcome, 1, words), other],
            *(self._short(worth.points if worth else None) for worth in (line.ns, line.ew)),
        ]

    def _scorecard(self, place: Place) -> Markup:
        words = self.words
        headings = [f"{words['board']}>", words["against"], words["contract"], f"{words['score']}>", f"{self.unit}>"]
        headings += ["%>"] * (self.report.board_unit == "MP")
        rows: list[list[Content]] = []
        counted: set[object] = set()  # a team's two tables share one swing
        for line in self.report.cards.get(place.id, ()):
            result = line.result
            board = result.session, result.board, frozenset(result.ns + result.ew)
            worth = None if self.state.form == "teams" and board in counted else line.worth.get(place.id)
            counted ^= {board}
            sign, side, opponents = (1, "NS", result.ew) if place.id in result.ns else (-1, "EW", result.ns)
            rows.append(
                [
                    self._board_link(result.session, result.board),
                    self._side(opponents),
                    [h("span.seat", words[side]), cards.played(result.outcome, words)],
                    cards.side_score(result.outcome, sign, words),
                    self._short(worth.points if worth else None),
                    figure(worth.percent if worth else None, 0),
                ]
            )
        for sitting in self.report.sit_outs.get(place.id, ()):
            boards = ", ".join(map(str, sitting.boards))
            rows.append(["", words["sit_out"], boards, "", "", ""])
        carried = self.state.entrants[place.id].carry_over
        if self.state.entrants[place.id].carry_over_percent is not None:  # only the scorer knows what that comes to
            carried = self.state.scorer.explain(place.id).get("total", {}).get("carry_over", carried)
        if carried:
            rows.append(["", words["carry_over"], "", "", self._short(carried), ""])
        for fine in self.report.adjustments.get(place.id, ()):
            rows.append(["", words["adjustment"], fine.reason, "", self._short(fine.amount), ""])
        total = self._figure(place.score) if place.percent is None else f"{self._figure(place.percent)}%"
        summary = h("small", f" {words['place']} {place.rank}{'=' * place.shared} · {total}")
        card = table(headings, (row[: len(headings)] for row in rows))
        return h(
            "article",
            h("h3", f"{self._number(place.id)} {self._name(place.id)}", summary),
            card,
            id=self.anchors[place.id],
        )

    def _number(self, who: str) -> str:
        """Some files know a team by its name alone."""
        return "" if who == self.state.entrants[who].team else who

    def _name(self, who: str) -> str:
        entrant = self.state.entrants[who]
        return entrant.team or " – ".join(entrant.names)

    def _link(self, who: str, *content: Content) -> Markup:
        linked = self.state.entrants[who].ranked and self.report.boards
        return h("a", content, href=f"#{self.anchors[who]}") if linked else joined(content)

    def _names(self, who: str) -> Content:
        entrant = self.state.entrants[who]
        below = " · ".join(filter(None, [", ".join(entrant.names) * bool(entrant.team), entrant.club]))
        return [self._link(who, self._name(who) or who), below and h("small", below)]

    def _side(self, side: Side) -> Content:
        """Surnames only, to keep a traveller narrow."""
        shown: list[Content] = []
        for who in side:
            entrant = self.state.entrants[who]
            surnames = " – ".join(word for name in entrant.names[:2] for word in name.split()[-1:])
            shown += [", " * bool(shown), self._link(who, f"{self._number(who)} {entrant.team or surnames}".strip())]
        return shown

    def _board_link(self, session: int, board: int) -> Markup:
        return h("a", f"{session}:" * self.report.several_sessions, board, href=f"#board-{session}-{board}")

    def _figure(self, value: float | None) -> str:
        return figure(value).replace("-", "−").replace(".", self.words["decimal_mark"])

    def _short(self, value: float | None) -> str:
        return short_figure(value).replace("-", "−").replace(".", self.words["decimal_mark"])


def _bar(percent: float) -> Markup:
    return h("span.bar", style=f"--share:{min(max(percent, 0), 100):.0f}%")
