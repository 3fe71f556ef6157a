// Every change to a result, newest first, with who made it and when.

import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { awaiting, button, field, timeText, withValue } from "./widgets.js";
import { resultWords, slotText } from "./wording.js";

/** @typedef {import("./desk.js").Desk} Desk */

const STEP = 50;
const MOST_LISTED = 8;

/** @type {Record<string, string>} */
const filters = { round: "", table: "", board: "" };
let count = STEP;

/** @type {import("./desk.js").Tab} */
export const historyTab = { id: "history", title: () => t("history.title"), pages: () => [], view };

/** @param {Desk} desk */
function view(desk) {
  const asked = Object.entries(filters).filter(([, value]) => value);
  const path = `changes?${new URLSearchParams([...asked, ["count", String(count)]])}`;
  const answer = desk.query(path);
  const boxes = Object.keys(filters).map((name) => {
    const oninput = withValue((value) => {
      filters[name] = name === "table" ? value.trim() : value.replace(/\D/g, "");
      desk.redraw();
    });
    return field(t(`desk.${name}`), name, {
      value: filters[name],

      maxlength: name === "table" ? 64 : 4,
      oninput,
    });
  });
  const earlier = () => {
    count += STEP;
    desk.redraw();
  };
  return h(
    "section",
    { class: "card stack" },
    h("div", { class: "row filters" }, boxes),
    !answer && awaiting(desk, path),
    answer?.changes.length === 0 && h("p", { class: "muted" }, t("history.none")),
    h(
      "ul",
      { class: "stack plain" },
      answer?.changes.map((/** @type {any} */ change) => item(desk, change)),
    ),
    answer?.more && h("div", { key: "more" }, button(t("history.earlier"), earlier)),
  );
}

/** @param {Desk} desk @param {{version: string, by: string, at: number, may_undo: boolean, results: any[]}} change */
function item(desk, { version, by, at, may_undo, results }) {
  const lines = results
    .slice(0, MOST_LISTED)
    .map(({ before, after, ...slot }) =>
      h(
        "p",
        null,
        h("span", { class: "muted where" }, slotText(slot)),
        before && [h("del", null, resultWords(before)), " → "],
        h("b", null, resultWords(after)),
      ),
    );
  const who = by === "table" ? t("table", { table: results[0].table }) : t("desk.title");
  return h(
    "li",
    { class: "matter", key: version },
    h(
      "div",
      null,
      h("p", null, `${timeText(at)} · ${who}`),
      lines,
      results.length > MOST_LISTED &&
        h("p", { class: "muted" }, t("desk.more", { count: results.length - MOST_LISTED })),
    ),
    may_undo &&
      button(t("history.undo"), () => desk.act({ type: "undo", version }, { preview: true }), { class: "small" }),
  );
}
