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
  const changed = draft.differs;
  const work = async () => {
    if (!(await save())) return false;
    draft.clear();
    desk.say(t("setup.saved"), "good");
    return true;
  };
  if (changed) desk.unsaved.set(draft, work);
  const buttons = [
    submit(t("setup.save"), draft, changed),
    changed && button(t("setup.discard"), () => draft.clear()),
    changed && h("b", null, t("setup.unsaved")),
  ];
  return draftForm(
    draft,
    work,
    ...children,
    h("div", { class: changed ? "row unsaved" : "row", key: "save" }, buttons),
  );
}

/** Ask what is to become of the forms that are not saved. False if the director stays with them. @param {import("../desk.js").Desk} desk */
export async function settleUnsaved(desk) {
  const waiting = [...desk.unsaved];
  if (!waiting.length) return true;
  const answer = await desk.dialogs.show(t("setup.unsaved.question"), (close) =>
    h(
      "div",
      { class: "row actions" },
      button(t("setup.unsaved.stay"), close),
      button(t("setup.discard"), () => close("discard")),
      button(t("setup.save"), () => close("save"), { class: "primary" }),
    ),
  );
  if (!answer) return false;
  if (
    answer === "save" &&
    ![...document.forms].every((each) => !each.querySelector(".unsaved") || each.reportValidity())
  )
    return false;
  for (const [draft, save] of waiting) {
    if (answer === "discard") draft.clear();
    else if (!(await save())) return false;
  }
  desk.unsaved.clear();
  return true;
}
