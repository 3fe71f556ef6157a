// A review's bars and lines: one figure at matchpoints, and one at IMPs beside it.

import { cardElement, outcomeElement, outcomeText, signed } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { formatNumber, t } from "../lib/language.js";

/**
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {{percent: number, imps: number}} Scale what a whole bar stands for, from average
 */

/** @param {number} value @param {number} [decimals] */
export function plusMinus(value, decimals = 1) {
  const text = formatNumber(value, decimals);
  return value > 0 && /[1-9]/.test(text) ? `+${text}` : text;
}

/** @param {number} value @param {number} [decimals] */
export function percentText(value, decimals = 0) {
  return t("percent", { value: formatNumber(value, decimals) });
}

/** @param {number} share of the longest, from −1 to 1 @param {string} text */
function bar(share, text) {
  const length = { "--length": `${50 * Math.min(1, Math.abs(share))}%` };
  const track = h("span", { class: `track ${share < 0 ? "below" : "above"}`, style: length, "aria-hidden": true });
  return h("span", { class: "measure" }, track, h("b", null, text));
}

/** @param {Api.Worth} worth @param {Scale} scale */
export function bars({ percent, imps }, scale) {
  return [bar((percent - 50) / scale.percent, percentText(percent)), bar(imps / scale.imps, plusMinus(imps))];
}

/** For amounts that are counted from average. @param {Api.Worth} worth @param {Scale} scale */
export function gainBars({ percent, imps }, scale) {
  const points = t("percent", { value: plusMinus(percent) });
  return [bar(percent / scale.percent, points), bar(imps / scale.imps, plusMinus(imps))];
}

/** @param {Child} label @param {Child} figures @param {string} [kind] */
export function line(label, figures, kind = "") {
  return h("div", { class: `two-ways ${kind}` }, h("span", null, label), figures);
}

export function headings() {
  return line("", [h("span", null, t("review.matchpoints")), h("span", null, t("review.imps.short"))], "headings");
}

/** @param {Api.ReviewBoard} board @param {boolean} bySession */
export function boardLabel({ session, board, outcome }, bySession) {
  return [h("b", { class: "board-number" }, bySession ? `${session}:${board}` : board), outcomeElement(outcome)];
}

/** @param {Api.ReviewBoard} board */
export function differenceText({ outcome, score, direction, difference }) {
  if (!difference) return null;
  const { outcome: other, count } = difference.against;
  const said = (/** @type {Api.Outcome} */ played, /** @type {number} */ points) =>
    played.contract ? `${outcomeText(played)} (${signed(points)})`.replaceAll(" ", "\u00a0") : signed(points);
  const theirs = (direction === "NS" ? 1 : -1) * (other.score ?? 0) || 0;
  const against = t("review.against", { own: said(outcome, score ?? 0), other: said(other, theirs), count });
  return [h("b", null, t(`review.reason.${difference.reason}`)), ": ", against];
}

/** @param {Api.ReviewBoard} board */
export function leadText({ outcome, double_dummy: found }) {
  if (!found?.lead_cost || !outcome.lead) return null;
  return t("review.lead", { card: cardElement(outcome.lead).textContent, count: found.lead_cost });
}
