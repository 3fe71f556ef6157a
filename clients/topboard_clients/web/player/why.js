// Why an entrant stands where it does, in plain words. Every figure is the server's.

import { h } from "../lib/dom.js";
import { calledOf, placeText, scoreText } from "../lib/entrants.js";
import { figure, formatNumber, t } from "../lib/language.js";
import { boardSentences, matchSentences } from "./why_play.js";

/** @typedef {(id: string) => string} Called */
/** @typedef {Api.Routes["entrants/{entrant}/explanation"]["answer"]} Explanation */

/** @param {Api.EventPage} event @param {Explanation} [account] */
export function why(event, account) {
  if (!account) return null;
  /** @type {Called} */
  const called = (id) => calledOf({ event, names: account.names }, id);
  const byRound = "ranked_by" in account && account.ranked_by === "round_reached";
  const sentences = [
    ...("matches" in account ? matchSentences(account, called) : boardSentences(account)),
    ...(byRound ? [t("why.knockout")] : [...extras(account), ...neighbours(account, called)]),
    ...(account.tiebreaks ?? []).map((trial) => tiebreak(trial, called)),
    account.place?.shared && t(byRound ? "why.shared_stage" : "why.shared", { place: account.place.rank }),
  ];
  return h(
    "div",
    { class: "stack" },
    sentences.filter(Boolean).map((text) => h("p", null, text)),
  );
}

/** @param {Explanation} account */
function extras(account) {
  const { adjustments, place } = account;
  const { carry_over } = "total" in account ? account.total : account;
  /** @param {{amount: number, round: number, reason: string}} adjustment */
  const adjusted = ({ amount, round, reason }) =>
    `${t(amount < 0 ? "why.fine" : "why.bonus", { amount: figure(Math.abs(amount)), round })} ${reason}`;
  return [
    carry_over && t("why.carry_over", { amount: figure(carry_over) }),
    ...adjustments.map(adjusted),
    place && t("why.total", { score: scoreText(place) }),
  ];
}

/** @param {Explanation} account @param {Called} called */
function neighbours({ place, above, below }, called) {
  if (!place) return [];
  /** @param {string} key @param {Api.Place} other */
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

/** @param {Api.TiebreakAccount} trial @param {Called} called */
function tiebreak(trial, called) {
  /** @param {{id: string, value: number}} other */
  const withValue = ({ id, value }) => `${called(id)} (${figure(value)})`;
  const groups = /** @type {const} */ (["behind", "level_with", "ahead_of"])
    .filter((group) => trial[group].length)
    .map((group) => t(`why.${group}`, { names: trial[group].map(withValue).join(", ") }));
  const name = t(`why.tiebreak.${TIEBREAK.exec(trial.tiebreak)?.[1]}`);
  return [t("why.tiebreak", { name, value: figure(trial.value) }), ...groups].join(" ");
}
