// Forms that send a draft.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { button, form } from "../../ui/widgets.js";

/** @import { Child } from "../../lib/dom.js" */
/** @import { Draft } from "./draft.js" */

/** @param {Draft} draft @param {() => unknown} work @param {Child[]} children */
export function draftForm(draft, work, ...children) {
  return form({}, () => draft.once(work), ...children);
}

/** @param {string} words @param {Draft} draft @param {boolean} [ready] */
export function submit(words, draft, ready = true) {
  return h("button", { class: "primary", key: "submit", disabled: draft.busy || !ready }, words);
}

/**
 * A form with Save and Discard.
 * @param {import("../desk.js").Desk} desk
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
  const buttons = [submit(t("setup.save"), draft, changed), changed && button(t("setup.discard"), () => draft.clear())];
  return draftForm(
    draft,
    work,
    ...children,
    h("div", { class: changed ? "row unsaved" : "row", key: "save" }, buttons),
  );
}
