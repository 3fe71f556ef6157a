// My evening at matchpoints and at cross-IMPs, and where its points went.

import { signed } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { placeText, ruleText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { findView } from "./find.js";
import { boardRow } from "./review_boards.js";
import { bars, differenceText, gainBars, headings, leadText, line, percentText, plusMinus } from "./review_parts.js";

/**
 * @typedef {import("./main.js").Phone} Phone
 * @typedef {import("../lib/dom.js").Child} Child
 */

const PARTS = /** @type {const} */ (["contracts", "declaring", "defending", "unsplit"]);

/** @param {Phone} phone */
export function reviewView(phone) {
  const { event, boards } = phone.pages;
  const edition = [boards, event.round, event.stage, event.final, phone.watch("answers")];
  if (event.rankings.viewer.when === "final") return h("p", null, ruleText(event.rankings.viewer));
  const { answer, refused } = phone.ask("entrants/{entrant}/review", { entrant: phone.me }, edition);
  if (refused) return findView(phone);
  if (!answer) return null;
  if (!answer.boards.length) return h("p", null, t("review.nothing"));
  const scale = { percent: 50, imps: Math.max(8, ...answer.boards.map(({ imps }) => Math.abs(imps))) };
  /** @param {string} name @param {number[]} which @param {(board: Api.ReviewBoard) => Child} [remark] */
  const listed = (name, which, remark) =>
    h(
      "div",
      null,
      which.length > 0 && headings(),
      which.map((at) => [
        boardRow(phone, answer.boards[at], scale, name),
        remark && h("p", { class: "remark" }, remark(answer.boards[at])),
      ]),
    );
  const { disagreements, best, worst, costly_leads: leads, leads_checked: checked } = answer;
  const isAnalysed = answer.boards.some((board) => board.double_dummy);
  return [
    section("two_ways", totals(answer)),
    section("disagreements", disagreements.length ? listed("gaps", disagreements, differenceText) : t("review.agree")),
    section("split", split(answer)),
    answer.averages.length > 0 && section("roles", roles(answer, event.form)),
    checked > 0 &&
      section("leads", leads.length ? listed("leads", leads, leadText) : t("review.leads.none", { count: checked })),
    best.length > 0 && section("best", listed("best", best)),
    worst.length > 0 && section("worst", listed("worst", worst)),
    section("boards", [aside(t("review.boards.help")), listed("all", [...answer.boards.keys()])]),
    aside(t("review.limits"), isAnalysed && t("review.limits.double_dummy")),
  ];
}

/** @param {string} name @param {Child} content */
function section(name, content) {
  const title = t(`review.${name}`);
  return h("section", { class: "card stack review", key: name, "aria-label": title }, h("h2", null, title), content);
}

/** @param {(string | false)[]} sentences */
function aside(...sentences) {
  return h("p", { class: "muted aside" }, sentences.filter(Boolean).join(" "));
}

/** @param {Api.Review} review */
function totals({ total, at_matchpoints, at_imps, whole, sit_outs }) {
  const placed = (/** @type {Api.ReviewPlace | null} */ place) =>
    place && t(place.official ? "review.place" : "review.place.would", { place: placeText(place), of: place.of });
  return [
    h(
      "div",
      { class: "figures halves" },
      h("p", null, t("review.matchpoints"), h("b", null, percentText(total.percent, 1)), placed(at_matchpoints)),
      h("p", null, t("review.imps"), h("b", null, plusMinus(total.imps)), placed(at_imps)),
    ),
    aside(
      t("review.intro"),
      !whole && t("review.partial"),
      sit_outs.length > 0 && t("review.sit_outs", { count: sit_outs.length }),
    ),
  ];
}

/** @param {Api.Review} review */
function split({ split, contracts }) {
  const shown = PARTS.filter(
    (part) => part !== "unsplit" || Math.abs(split[part].percent) + Math.abs(split[part].imps) > 0.05,
  );
  const longest = (/** @type {"percent" | "imps"} */ unit) =>
    Math.max(5, ...shown.map((part) => Math.abs(split[part][unit])));
  const scale = { percent: longest("percent"), imps: longest("imps") };
  const compared = contracts.as_usual + contracts.unusual;
  const sentences = [
    compared > 0 && t("review.contracts.usual", { same: contracts.as_usual, of: compared }),
    contracts.above_par + contracts.at_par + contracts.below_par > 0 && t("review.contracts.par", contracts),
  ];
  return [
    h(
      "div",
      null,
      headings(),
      shown.map((part) => line(t(`review.split.${part}`), gainBars(split[part], scale))),
    ),
    h("p", null, sentences.filter(Boolean).join(" ")),
    aside(t("review.split.help")),
  ];
}

/** @param {Api.Review} review @param {string} form */
function roles({ averages }, form) {
  const scale = { percent: 30, imps: Math.max(3, ...averages.map(({ imps }) => Math.abs(imps))) };
  const rows = averages.map((each) => {
    const { role, player, boards, tricks, double_dummy_tricks: best } = each;
    const name = player !== null && (each.name || t(`review.seats.${player}`));
    const title = player === null ? h("b", null, t(`review.role.${role}`)) : t(`review.player.${role}`, { name });
    const remarks = [
      `${t("boards", { count: boards })}.`,
      tricks !== null && t("review.roles.tricks", { tricks: plusMinus(tricks) }),
      best !== null && t("review.tricks.best", { tricks: signed(best) }),
    ];
    return [line(title, bars(each, scale)), h("p", { class: "remark muted" }, remarks.filter(Boolean).join(" "))];
  });
  const isAssumed = form === "pairs" && averages.some(({ name }) => name);
  return [h("div", null, headings(), rows), aside(t("review.roles.help"), isAssumed && t("review.roles.seats"))];
}
