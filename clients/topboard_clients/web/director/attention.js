// One list of all that waits for the director, each with what can be done about it.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { card } from "../ui/layout.js";
import { button } from "../ui/widgets.js";
import { bridgematesMatters } from "./bridgemates.js";
import { cutOff, deviceDialog } from "./devices.js";
import { openDraw, publish, redraw } from "./draw.js";
import { lateEntry } from "./late_entry.js";
import { extraBoards, letStand, matchRuling } from "./match_rulings.js";
import { swapSides } from "./mishaps.js";
import { offeredActions } from "./offered.js";
import { timeText } from "./parts.js";
import { openResults } from "./results.js";
import { rulingDialog } from "./ruling.js";
import { askLine } from "./sheet.js";
import { itemText, mendOf, mendText, outcomeWords, resultIn, slotText } from "./wording.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {Record<string, () => unknown>} Actions by the last part of their string's key
 * @typedef {{id: string, tone: string, text: string, actions: Actions}} Matter
 * @typedef {Required<Api.AttentionDetails>} Details an item has those that its code calls for
 */

export const ATTENTION_PAGES = ["director/attention", "director/calls", "director/suspects", "director/bridgemates"];
const MOST_SHOWN = 50;
const HOLDS_UP_PLAY = [
  "seating_lost",
  "draft_ready",
  "match_tied",
  "bracket_conflict",
  "table_cut_off",
  "offered",
  "held",
  "refused",
];

/** @param {Desk} desk @returns {Matter[]} the most urgent first */
export function matters(desk) {
  const { "director/attention": items, "director/calls": calls, "director/suspects": suspects } = desk.connection.pages;
  /** @type {Matter[]} */
  const all = [
    ...(calls?.calls ?? []).map((call) => called(desk, call)),
    ...bridgematesMatters(desk),
    ...(items?.items ?? []).map((item) => noted(desk, item)),
    ...(suspects?.suspects ?? []).map((result) => suspected(desk, result)),
    ...(calls?.takeovers ?? []).map((takeover) => takenOver(desk, takeover)),
  ];
  return ["bad", "warn"].flatMap((tone) => all.filter((matter) => matter.tone === tone));
}

/** @param {Desk} desk */
export function attentionCard(desk) {
  const all = matters(desk);
  const rows = all.slice(0, MOST_SHOWN).map(({ id, tone, text, actions }) =>
    h(
      "li",
      { key: id, class: `matter ${tone}` },
      h("p", null, text),
      h(
        "div",
        { class: "row" },
        Object.entries(actions).map(([name, work]) => button(t(`action.${name}`), work, { class: "small" })),
      ),
    ),
  );
  return card(
    t("attention.title"),
    rows.length ? h("ul", { class: "stack plain" }, rows) : h("p", { class: "muted" }, t("attention.none")),
    all.length > MOST_SHOWN &&
      h("p", { class: "muted", key: "more" }, t("desk.more", { count: all.length - MOST_SHOWN })),
  );
}

/** @param {Desk} desk @param {{call: string, table: string, at: number}} call @returns {Matter} */
function called(desk, { call, table, at }) {
  const text = t("attention.call", { table, time: timeText(at) });
  return { id: call, tone: "bad", text, actions: { answer: () => desk.act({ type: "answer_call", table, call }) } };
}

/** @param {Desk} desk @param {{table: string, at: number}} takeover @returns {Matter} */
function takenOver(desk, { table, at }) {
  const fine = () => desk.act({ type: "dismiss_takeover", table });
  const cut_off = async () => (await cutOff(desk, table)) && (await fine()) && deviceDialog(desk, table);
  const text = t("attention.takeover", { table, time: timeText(at) });
  return { id: `takeover/${table}`, tone: "warn", text, actions: { fine, cut_off } };
}

/** @param {Desk} desk @param {Api.Suspect} result @returns {Matter} */
function suspected(desk, result) {
  const reasons = result.reasons.map((reason) => t(`attention.suspect.${reason}`));
  return {
    id: `suspect/${result.version}/${result.board}`,
    tone: "warn",
    text: [`${slotText(result)}: ${outcomeWords(result.outcome)}.`, ...reasons].join(" "),
    actions: {
      correct: () => openResults(desk, result),
      swap: () => swapSides(desk, result),
      right: () => desk.act({ type: "dismiss_suspect", version: result.version }),
    },
  };
}

/** @param {Desk} desk @param {Api.AttentionItem} item @returns {Matter} */
function noted(desk, item) {
  const { id, code, dismissable } = item;
  const details = /** @type {Details} */ (item.details);
  const result = resultIn(details);
  const sent = result && t("attention.sent", { result: outcomeWords(result.outcome) });
  const dismiss = () => desk.act({ type: "dismiss", items: [id] });
  return {
    id,
    tone: HOLDS_UP_PLAY.includes(code) ? "bad" : "warn",
    text: [itemText(item), sent, details.mend && t("attention.offer", { mend: mendText(details.mend) })]
      .filter(Boolean)
      .join(" "),
    actions: {
      ...(details.mend && { mend: () => desk.act(mendOf(details.mend)) }),
      ...remedies(desk, code, details, dismiss),
      ...(dismissable && { dismiss }),
    },
  };
}

/** @param {Desk} desk @param {string} code @param {Details} details @param {() => unknown} dismiss @returns {Actions} */
function remedies(desk, code, details, dismiss) {
  const { round, draw, command } = details;
  const sent = resultIn(details);
  const review = () => openDraw(desk, round);
  const enter = () => openResults(desk, details);
  const rule = async () => {
    const line = await askLine(desk, details);
    return line && rulingDialog(desk, line);
  };
  switch (code) {
    case "seating_lost":
      return { adopt: () => desk.act({ type: "adopt_seating", round, draw }, { preview: true }) };
    case "draft_ready":
      return { review, publish: () => publish(desk, details) };
    case "match_tied":
      return { extra_boards: () => extraBoards(desk, details), winner: () => matchRuling(desk, details.match) };
    case "bracket_conflict":
      return {
        ...(details.may_redraw && { redraw: () => redraw(desk, details) }),
        let_stand: () => letStand(desk, details.match, details.entrant),
        review,
      };
    case "no_place":
      return { seat: () => seat(desk, details.entrant, review), review };
    case "corrected_after_draw":
      return details.may_redraw ? { redraw: () => redraw(desk, details) } : {};
    case "offered":
      return offeredActions(desk, details.table);
    case "table_cut_off":
      return { new_code: () => deviceDialog(desk, details.table) };
    case "link_shown_again":
      return { replace_link: () => desk.act({ type: "revoke_code", table: `${details.entrant}/own` }) };
    case "changed_after_seeing":
      return { look: enter, rule };
    case "held":
      return { give_up: () => desk.act({ type: "give_up_held", command: command.id }) };
    case "refused":
      return {
        ...(sent?.outcome && { accept: async () => (await accept(desk, sent)) && dismiss() }),
        look: enter,
      };
    case "late_play":
    case "left_out":
      return { enter, rule };
    default:
      return details.board ? { rule } : round ? { review } : {};
  }
}

/** Enter a refused result after all, for those whom the table said had played it. @param {Desk} desk @param {Api.SubmitResult} sent */
async function accept(desk, { round, table, board, outcome, ns, ew }) {
  const line = await askLine(desk, { round, table, board });
  return (
    line &&
    desk.act({ type: "submit_result", round, table, board, outcome, ns, ew, replaces: line.version }, { preview: true })
  );
}

/** One who has a seat in other rounds is placed by hand. @param {Desk} desk @param {string} id @param {() => void} review */
async function seat(desk, id, review) {
  const entrant = (await desk.ask("entry-list"))?.entrants.find((each) => each.id === id);
  return !entrant || desk.wholeSeating.seats(id) ? review() : lateEntry(desk, [entrant]);
}
