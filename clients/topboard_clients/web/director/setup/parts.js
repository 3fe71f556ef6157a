// The pieces that every set-up view is laid out with. Each takes the key of its words, after `setup.`.

import { h } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import * as widgets from "../widgets.js";

/** @typedef {import("../../shared/dom.js").Child} Child */
/** @typedef {import("./draft.js").Draft} Draft */

/** @param {string} words @param {Child[]} children */
export function card(words, ...children) {
  return widgets.card(t(`setup.${words}`), ...children);
}

/** @param {Child[]} children */
export function grid(...children) {
  return h("div", { class: "settings" }, ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** What most evenings do not need. @param {string} words @param {Child[]} children */
export function folded(words, ...children) {
  const summary = h("summary", null, t(`setup.${words}`));
  return h("details", { key: words }, summary, h("div", { class: "stack" }, ...children));
}

/** @param {string} words @param {Record<string, string | number>} [values] */
export function note(words, values) {
  return h("p", { class: "muted", key: words }, t(`setup.${words}`, values));
}

/** @param {string[]} texts */
export function warnings(texts) {
  return texts.map((text) => h("p", { class: "notice warn" }, text));
}

/** @param {string} words @param {() => unknown} onclick @param {Record<string, unknown>} [attributes] */
export function button(words, onclick, attributes = {}) {
  return widgets.button(t(`setup.${words}`), onclick, attributes);
}

/** @param {string} words @param {Draft} draft @param {boolean} [ready] */
export function submit(words, draft, ready = true) {
  return h("button", { class: "primary", key: "submit", disabled: draft.busy || !ready }, t(`setup.${words}`));
}

/** A link that opens in a window of its own. @param {string} href @param {string} text */
export function link(href, text) {
  return h("a", { class: "opener", href, target: "_blank", rel: "noopener" }, text);
}

/** @param {string} words @param {string} accept @param {(file: File) => unknown} take */
export function fileButton(words, accept, take) {
  const onchange = async (/** @type {any} */ { currentTarget: box }) => {
    if (box.files[0]) await take(box.files[0]);
    box.value = ""; // so that the same file, once mended, can be chosen again
  };
  const input = h("input", { type: "file", class: "unseen", accept, onchange });
  return h("label", { class: "opener", key: words }, t(`setup.${words}`), input);
}

export const TABLE_FILES = ".csv,.tsv,.txt,.xlsx";

/** @param {Draft} draft @param {() => unknown} work @param {Child[]} children */
export function form(draft, work, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    draft.once(work);
  };
  // The browser cannot point at a wrong value that is folded away.
  const onclick = (/** @type {any} */ { target, currentTarget }) => {
    if (target.type !== "submit") return;
    for (const fold of currentTarget.querySelectorAll("details")) fold.open ||= Boolean(fold.querySelector(":invalid"));
  };
  return h("form", { class: "stack", onsubmit, onclick }, ...children);
}

/**
 * A form with Save and Discard.
 * @param {import("./asking.js").Desk} desk
 * @param {Draft} draft
 * @param {() => Promise<boolean>} save
 * @param {Child[]} children
 */
export function savedForm(desk, draft, save, ...children) {
  const changed = draft.changes.size > 0;
  const work = async () => {
    if (!(await save())) return;
    draft.clear();
    desk.say(t("setup.saved"), "good");
  };
  const buttons = [submit("save", draft, changed), changed && button("discard", () => draft.clear())];
  return form(draft, work, ...children, h("div", { class: changed ? "row unsaved" : "row", key: "save" }, buttons));
}

/** @param {string[]} headings @param {Child[][]} rows */
export function table(headings, rows) {
  const lines = rows.map((cells) =>
    h(
      "tr",
      null,
      cells.map((content) => widgets.cell(content)),
    ),
  );
  return h("div", { class: "capped", tabindex: 0 }, widgets.table(headings, lines));
}
