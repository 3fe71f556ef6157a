// The keys of a name box. What a quick typist types while an answer is awaited is kept for the next box.

import { withNextDrawing } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { isGiven } from "../../lib/players.js";

/** @import { Box } from "./box.js" */

/** @type {string[]} */
const typedAhead = [];
let holding = false;

/** @param {Box} box @param {KeyboardEvent} event */
export function onKey(box, event) {
  if (event.isComposing || isHeld(event)) return;
  const count = box.people.length + Number(box.offersGuest);
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (step && count) {
    box.asking.line = (Math.max(box.line, step > 0 ? -1 : 0) + step + count) % count;
    document.getElementById(`${box.id}-line-${box.asking.line}`)?.scrollIntoView({ block: "nearest" });
    box.desk.redraw();
  } else if (step) {
    box.show();
  } else if (event.key === "Escape" && count) {
    box.hide();
  } else if (event.key === "Enter" && (!box.naming.touch || box.line >= 0)) {
    holdingKeys(() => enter(box));
  } else {
    return;
  }
  event.preventDefault();
}

/** Take the marked line, if there is one, and go on. @param {Box} box */
async function enter(box) {
  const { asking, input, naming } = box;
  box.ask();
  const unseen = asking.waiting && box.isOpen;
  if (unseen) await asking.settled();
  if (!input.isConnected) return;
  const [typed, listed] = [box.player.name.trim(), asking.fresh ? box.people : []];
  const person = listed[box.line];
  // A whole name may be a guest's, so the list is shown before anyone is taken for it.
  if (unseen && person && typed.includes(" ")) return stay();
  // Nor do a few letters become a name because the server is slow. A second Enter goes on without it.
  if (unseen && !asking.fresh && !typed.includes(" ")) return stay();
  if (asking.answer && !listed.length && /^\d+$/.test(typed)) return refuseNumber(input);
  if (listed.length) box.take(person);
  const next = nextBox(input);
  if (next && (isGiven(box.player) || !naming.submits)) return next.focus();
  if (person && !naming.submits) return;
  await drawn();
  const sender = input.form?.querySelector("button:not([type=button])");
  if (sender instanceof HTMLElement) sender.click();
}

/** What was typed ahead was meant for the next box. */
function stay() {
  typedAhead.length = 0;
}

/** @param {HTMLInputElement} input */
function refuseNumber(input) {
  stay();
  input.setCustomValidity(t("ahead.no_number"));
  input.reportValidity();
  for (const name of ["input", "blur"]) input.addEventListener(name, () => input.setCustomValidity(""), { once: true });
}

/** Do `work`. The keys that are typed before it is done go to the box that then has the focus. @param {() => Promise<unknown>} work */
async function holdingKeys(work) {
  holding = true;
  try {
    await work();
    await drawn();
  } finally {
    holding = false;
  }
  while (typedAhead.length && !holding) replay(/** @type {string} */ (typedAhead.shift()));
}

/** Whether the key has been put by. @param {KeyboardEvent} event */
function isHeld(event) {
  const typed = event.key.length === 1 ? !event.ctrlKey && !event.metaKey : ["Enter", "Backspace"].includes(event.key);
  if (!holding || !typed) return false;
  event.preventDefault();
  typedAhead.push(event.key);
  return true;
}

/** Settles once the page has been drawn again, and its handlers know what was typed. */
function drawn() {
  return new Promise((resolve) => withNextDrawing(() => resolve(null)));
}

/** The name box after this one in its form, unless that is folded away. @param {HTMLInputElement} input */
export function nextBox(input) {
  const all = /** @type {HTMLInputElement[]} */ ([...(input.form?.querySelectorAll(".type-ahead > input") ?? [])]);
  return all.slice(all.indexOf(input) + 1).find((each) => !each.closest("details:not([open])"));
}

/** @param {string} key */
function replay(key) {
  const input = document.activeElement;
  if (!(input instanceof HTMLInputElement && input.matches(".type-ahead > input"))) return;
  if (key === "Enter") {
    input.dispatchEvent(new KeyboardEvent("keydown", { key, cancelable: true }));
  } else {
    if (key === "Backspace") input.value = input.value.slice(0, -1);
    else input.setRangeText(key, input.selectionStart ?? 0, input.selectionEnd ?? 0, "end");
    input.dispatchEvent(new Event("input"));
  }
}
