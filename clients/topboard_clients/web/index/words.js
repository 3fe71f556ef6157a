// Dates, figures and rules, as the club's pages word them.

import { joinNames, scoreText } from "../lib/entrants.js";
import { figure, formatNumber, language, t } from "../lib/language.js";

/** @type {Record<string, Intl.DateTimeFormat>} */
const formats = {};

/** @param {string} day as 2027-01-31 @param {Intl.DateTimeFormatOptions} [parts] */
export function dayText(day, parts = { day: "numeric", month: "short", year: "numeric" }) {
  const key = language + JSON.stringify(parts);
  formats[key] ??= new Intl.DateTimeFormat(language === "en" ? "en-GB" : language, { ...parts, timeZone: "UTC" });
  return formats[key].format(new Date(day));
}

/** @param {number} value */
export function percentText(value) {
  return t("percent", { value: formatNumber(value) });
}

/** A team's place may come from a knockout, where its score means nothing. @param {string} form @param {Parameters<typeof scoreText>[0]} placing */
export function resultScore(form, placing) {
  return form === "teams" ? "" : scoreText(placing);
}

/** @param {{scoring: string}} series @param {number} score */
export function ladderScore({ scoring }, score) {
  return scoring === "percent" ? percentText(score) : figure(score);
}

/** @param {Api.PersonName[]} people @param {string} [between] */
export function namesText(people, between) {
  const names = people.map(({ name }) => name);
  return joinNames(names, between ?? (people.length > 2 ? ", " : undefined));
}

/** `2026`, or `2026–27` for one that runs over the new year. @param {number} year @param {number} starts the month */
export function seasonText(year, starts) {
  return starts === 1 ? String(year) : `${year}–${String(year + 1).slice(-2)}`;
}

/** @param {Api.SeriesRules} rules */
export function periodText({ first_day: first, last_day: last }) {
  const days = { first: first && dayText(first), last: last && dayText(last) };
  return first || last ? t(`front.period.${first && last ? "both" : first ? "from" : "until"}`, days) : "";
}

/** The whole rule as one sentence. @param {Api.SeriesRules} rules */
export function ruleSentence(rules) {
  const { scoring, best, minimum, per_partner: perPartner, absence, absences } = rules;
  const score =
    scoring === "percent" ? t("percent", { value: figure(rules.absence_score) }) : figure(rules.absence_score);
  const points = rules.points.slice(0, 10).map(figure).join(", ") + (rules.points.length > 10 ? " …" : "");
  const main = t(`front.rule.${scoring}.${best ? "best" : "all"}`, {
    who: t(`front.rule.${rules.by}`),
    count: best,
    points,
  });
  const absent = absence !== "nothing" && t(`front.rule.${absence}`, { score });
  const clauses = [
    main + (perPartner ? t(best ? "front.rule.partner" : "front.rule.each_partner", { count: perPartner }) : ""),
    absent && absent + (absences ? t("front.rule.absences", { count: absences }) : ""),
    minimum > 1 && t("front.rule.minimum", { count: minimum }),
  ];
  return `${clauses.filter(Boolean).join("; ")}.`;
}
