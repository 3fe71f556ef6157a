// The second tap of a double tap would land on whatever has taken the first one's place. It is ignored, on every page.

const DOUBLE_MS = 400;
const DOUBLE_PX = 32;
const CONTROLS = "a, button, input, label, select, summary, textarea";
export const TEXT_BOXES = "textarea, input:not([type=checkbox]):not([type=radio]):not([type=file])";

/** @type {PointerEvent | undefined} the last that was not a second tap */
let first;
let touchedAgain = false;
/** @type {EventTarget | null} */
let firstTarget = null;

// A mouse's clicks are counted by the system. A finger's are not, once the page has changed beneath it.
addEventListener(
  "pointerdown",
  (event) => {
    const soon = first && event.timeStamp - first.timeStamp < DOUBLE_MS;
    const near = first && Math.hypot(event.clientX - first.clientX, event.clientY - first.clientY) < DOUBLE_PX;
    touchedAgain = Boolean(event.pointerType !== "mouse" && soon && near);
    if (!touchedAgain) first = event;
  },
  true,
);

/** @param {MouseEvent} event */
function ignoreSecondTap(event) {
  const { target, detail } = event;
  const second = detail > 0 && (first?.pointerType === "mouse" ? detail > 1 : touchedAgain); // a key's click has no detail
  if (!second && event.type === "mousedown") firstTarget = target;
  if (!second || !(target instanceof Element)) return;
  const selectsWord = target === firstTarget && (target.matches(TEXT_BOXES) || !target.closest(CONTROLS));
  if (selectsWord && event.type === "mousedown") return;
  event.stopPropagation();
  event.preventDefault();
}

addEventListener("mousedown", ignoreSecondTap, true); // which gives the focus, and opens menus
addEventListener("click", ignoreSecondTap, true);
