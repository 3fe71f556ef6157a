// Reading the ranking and names pages.

import { formatNumber, t } from "./language.js";

/** @typedef {{round?: number | null, list?: string}} When a round or a ranking list, in which a substitute may play */

/** @param {Api.RankingPage | null | undefined} page */
export function placesOf(page) {
  return (page?.rows ?? []).map(
    (row) => /** @type {Api.Place} */ (Object.fromEntries(row.map((cell, at) => [page?.columns[at], cell]))),
  );
}

/**
 * What a side is called, or nothing if it has given no names.
 * @param {Api.Pages["names"]} names the `names` page
 * @param {string[]} ids
 * @param {When} [when]
 */
export function namesOf(names, ids, { round, list } = {}) {
  const session = /^session\/(\d+)/.exec(list ?? "")?.[1] ?? "";
  const playing = (/** @type {Api.NamedThroughout | undefined} */ named) =>
    named?.team || (named?.by_round?.[round ?? ""] ?? named?.by_session?.[session] ?? named?.names ?? []);
  return joinNames(ids.flatMap((id) => playing(names?.[id])));
}

/** Scripts that run right to left, and the marks that turn a line's direction. */
const TURNING = /[\u0590-\u08ff\u200f\u202a-\u202e\ufb1d-\ufdff\ufe70-\ufefc\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;

/**
 * A right-to-left name is isolated, or it would swap places with its partner's or with a figure beside it.
 * The left-to-right mark before it keeps a `bdi` around both names from turning.
 * @param {string[]} names
 * @param {string} [between]
 */
export function joinNames(names, between = " – ") {
  return names.map((name) => (TURNING.test(name) ? `\u200e\u2068${name}\u2069` : name)).join(between);
}

/**
 * As `namesOf`, but one who has given no names is `Pair 7`, `Team 7` or `Player 7`.
 * @param {Pick<Api.Pages, "event" | "names">} pages
 * @param {string} id
 * @param {When} [when]
 */
export function calledOf(pages, id, when) {
  return namesOf(pages.names, [id], when) || t(`entrant.${pages.event.form}`, { id });
}

/** `4`, or `4=` when shared. @param {{rank: number, shared: boolean}} place */
export function placeText({ rank, shared }) {
  return `${rank}${shared ? "=" : ""}`;
}

/** What a ranking list is called. @param {string | null} name */
export function listTitle(name) {
  return (name ?? "").replace(/\b(NS|EW)$/, (direction) => t(`list.${direction}`));
}

/** The percentage at matchpoints, and otherwise the score. @param {{score: number, percent: number | null}} place */
export function scoreText({ score, percent }) {
  return percent === null ? formatNumber(score) : t("percent", { value: formatNumber(percent) });
}

/** What a ranking counts, in words; nothing for one that is live. @param {{when: string, frozen_after: number | null}} rule */
export function ruleText({ when, frozen_after: round }) {
  if (when === "final") return t("rule.final");
  return round ? t("rule.frozen", { round }) : when === "live" ? "" : t(`rule.${when}`);
}
