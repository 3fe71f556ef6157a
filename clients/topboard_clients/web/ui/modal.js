// Showing a dialog so that nothing behind it can be reached. Safari has done that by itself only since iOS 15.4.

import { h } from "../lib/dom.js";

const STOPS = "a[href], button, input, select, summary, textarea, [tabindex='0']";

/**
 * Put a `dialog` on the page, over all else.
 * @param {HTMLElement} element
 * @param {() => void} dismiss called when the user presses Escape
 * @returns {() => void} takes it away, and gives the focus back
 */
export function showModal(element, dismiss) {
  if (!("showModal" in element)) return imitate(element, dismiss);
  const dialog = /** @type {HTMLDialogElement} */ (element);
  dialog.addEventListener("close", dismiss);
  document.body.append(dialog);
  dialog.showModal();
  return () => {
    dialog.close();
    dialog.remove();
  };
}

/** @param {HTMLElement} element @param {() => void} dismiss */
function imitate(element, dismiss) {
  const opener = document.activeElement;
  const backdrop = h("div", { class: "backdrop" }, element);
  const behind = [...document.body.children].filter((each) => !each.hasAttribute("aria-hidden"));
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    if (event.defaultPrevented || backdrop.hasAttribute("aria-hidden")) return; // another dialog is over this one
    if (event.key === "Escape") {
      event.preventDefault();
      dismiss();
    }
    if (event.key === "Tab") keepInside(element, event);
  };
  for (const [name, value] of Object.entries({ open: "", role: "dialog", "aria-modal": "true" })) {
    element.setAttribute(name, value);
  }
  for (const each of behind) each.setAttribute("aria-hidden", "true");
  document.body.append(backdrop);
  addEventListener("keydown", onKey);
  stopsIn(element)[0]?.focus();
  return () => {
    removeEventListener("keydown", onKey);
    backdrop.remove();
    for (const each of behind.splice(0)) each.removeAttribute("aria-hidden");
    if (opener instanceof HTMLElement) opener.focus();
  };
}

/** Where Tab can go. @param {HTMLElement} element */
function stopsIn(element) {
  const all = /** @type {HTMLElement[]} */ ([...element.querySelectorAll(STOPS)]);
  return all.filter((each) => each.offsetParent && !each.matches(":disabled"));
}

/** Tab goes round from the last control to the first, and with Shift the other way. @param {HTMLElement} element @param {KeyboardEvent} event */
function keepInside(element, event) {
  const stops = event.shiftKey ? stopsIn(element).reverse() : stopsIn(element);
  const from = document.activeElement;
  const onward = event.shiftKey ? Node.DOCUMENT_POSITION_PRECEDING : Node.DOCUMENT_POSITION_FOLLOWING;
  if (from && element.contains(from) && stops.some((each) => from.compareDocumentPosition(each) & onward)) return;
  event.preventDefault();
  stops[0]?.focus();
}
