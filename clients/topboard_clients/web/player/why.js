// Why an entrant stands where it does, in plain words. Every figure is the server's.

import { h } from "../shared/dom.js";
import { calledOf, placeText, scoreText } from "../shared/entrants.js";
import { formatNumber, t } from "../shared/language.js";
import { boardSentences, figure, matchSentences } from "./why_play.js";

/** @typedef {(id: string) => string} Called */

/** @param {{form: string}} event @param {any} account the answer of `entrants/{entrant}/explanation` */
export function why(event, account) {
  if (!account) return null;
  /** @type {Called} */
  const called = (id) => calledOf({ event, names: account.names }, id);
  const byRound = account.ranked_by === "round_reached";
  const sentences = [
    ...(account.matches ? matchSentences(account, called) : boardSentences(account)),
    ...(byRound ? [t("why.knockout")] : [...extras(account), ...neighbours(account, called)]),
    ...(account.tiebreaks ?? []).map((/** @type {any} */ trial) => tiebreak(trial, called)),
    account.place?.shared && t(byRound ? "why.shared_stage" : "why.shared", { place: account.place.rank }),
  ];
  return h(
    "div",
    { class: "stack" },
    sentences.filter(Boolean).map((text) => h("p", null, text)),
  );
}

/** @param {any} account */
function extras({ total, adjustments, carry_over = total.carry_over, place }) {
  /** @param {{amount: number, round: number, reason: string}} adjustment */
  const adjusted = ({ amount, round, reason }) =>
    `${t(amount < 0 ? "why.fine" : "why.bonus", { amount: figure(Math.abs(amount)), round })} ${reason}`;
  return [
    carry_over && t("why.carry_over", { amount: figure(carry_over) }),
    ...adjustments.map(adjusted),
    place && t("why.total", { score: scoreText(place) }),
  ];
}

/** @param {any} account @param {Called} called */
function neighbours({ place, above, below }, called) {
  /** @param {string} key @param {import("../shared/entrants.js").Place} other */
  const sentence = (key, other) => {
    const gap = Math.abs((other.percent ?? other.score) - (place.percent ?? place.score));
    const values = { names: called(other.id), place: placeText(other), score: scoreText(other) };
    if (gap < 1e-6 || other.rank === place.rank) return t("why.level", values);
    // Two decimals would make a close race look like a tie.
    return t(key, { ...values, gap: formatNumber(gap, Math.max(2, Math.ceil(-Math.log10(gap)))) });
  };
  return [above && sentence("why.above", above), below && sentence("why.below", below)];
}

const TIEBREAK = /^(koya|direct_encounter|buchholz|sonneborn_berger|wins|imp_quotient)/;

/** @param {any} trial @param {Called} called */
function tiebreak(trial, called) {
  /** @param {{id: string, value: number}} other */
  const withValue = ({ id, value }) => `${called(id)} (${figure(value)})`;
  const groups = ["behind", "level_with", "ahead_of"]
    .filter((group) => trial[group].length)
    .map((group) => t(`why.${group}`, { names: trial[group].map(withValue).join(", ") }));
  const name = t(`why.tiebreak.${TIEBREAK.exec(trial.tiebreak)?.[1]}`);
  return [t("why.tiebreak", { name, value: figure(trial.value) }), ...groups].join(" ");
}
