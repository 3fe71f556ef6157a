"""Figures, dates and a ladder's rule, worded as the browser pages word them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from itertools import groupby

from topboard.club.series import SeriesRules
from topboard.exports.words import Language, words_in
from topboard.formats.plain import figure, short_figure

_MOST_POINTS_SHOWN = 10


@dataclass(frozen=True, slots=True)
class Wording:
    language: Language

    def t(self, key: str, **values: object) -> str:
        """A string with its blanks filled in. With a `count` of 1, `KEY.one` serves if there is one."""
        words = words_in(self.language)
        return (words.get(f"{key}.one", words[key]) if values.get("count") == 1 else words[key]).format(**values)

    def full(self, value: float | None, decimals: int = 2) -> str:
        return self._number(figure(value, decimals))

    def short(self, value: float | None) -> str:
        return self._number(short_figure(value))

    def percent(self, value: float | None, decimals: int = 2) -> str:
        return "" if value is None else self.t("percent", value=self.full(value, decimals))

    def field(self, name: str | None) -> str:
        return self.t(f"export.{name}") if name in ("NS", "EW") else name or ""

    def day(self, day: date | str) -> str:
        on = date.fromisoformat(str(day))
        return self.t("site.day", day=on.day, month=self.t("site.months.short").split()[on.month - 1], year=on.year)

    def moment(self, at: float) -> str:
        when = datetime.fromtimestamp(at, UTC)
        return f"{self.day(when.date())} {when:%H:%M} UTC"

    def boards(self, boards: Sequence[int]) -> str:
        """`1–24, 27`."""
        runs = ([board for _, board in run] for _, run in groupby(enumerate(boards), lambda each: each[1] - each[0]))
        return ", ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in runs)

    def month(self, day: str) -> str:
        on = date.fromisoformat(day)
        return f"{self.t('site.months').split()[on.month - 1]} {on.year}"

    def season(self, year: int, starts: int) -> str:
        """`2026`, or `2026–27` for one that runs over the new year."""
        return str(year) if starts == 1 else f"{year}–{(year + 1) % 100:02}"

    def period(self, rules: SeriesRules) -> str:
        first, last = (self.day(each) if each else "" for each in (rules.first_day, rules.last_day))
        which = "both" if first and last else "from" if first else "until"
        return self.t(f"front.period.{which}", first=first, last=last) if first or last else ""

    def ladder_score(self, scoring: str, score: float) -> str:
        return self.percent(score) if scoring == "percent" else self._points(score)

    def ladder_rule(self, rules: SeriesRules) -> str:
        t, points = self.t, ", ".join(map(self._points, rules.points[:_MOST_POINTS_SHOWN]))
        points += " …" * (len(rules.points) > _MOST_POINTS_SHOWN)
        measure = f"front.rule.{rules.scoring}.{'best' if rules.best else 'all'}"
        clauses = [t(measure, who=t(f"front.rule.{rules.by}"), count=rules.best, points=points)]
        if rules.per_partner:
            clauses[-1] += t(f"front.rule.{'partner' if rules.best else 'each_partner'}", count=rules.per_partner)
        if rules.absence != "nothing":
            score = self._points(rules.absence_score)
            score = t("percent", value=score) if rules.scoring == "percent" else score
            clauses.append(t(f"front.rule.{rules.absence}", score=score))
            clauses[-1] += t("front.rule.absences", count=rules.absences) if rules.absences else ""
        if rules.minimum > 1:
            clauses.append(t("front.rule.minimum", count=rules.minimum))
        return "; ".join(clauses) + "."

    def _points(self, value: float) -> str:
        return self.full(value, 0 if value == int(value) else 2)

    def _number(self, plain: str) -> str:
        return plain.replace("-", "−").replace(".", self.t("export.decimal_mark"))
