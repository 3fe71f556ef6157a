// The one sign that work is under way. It stands in a view as `progress`, or floats over the page with `showWhile`.

import { h, patch, withNextDrawing } from "../lib/dom.js";
import { t } from "../lib/language.js";

const TICK_MS = 500; // nothing shows before the first, so that quick work does not flicker

/** @typedef {"writing" | "reading" | "reading_list" | "reading_files" | "restoring" | "movements" | "seating" | "preview" | "changing" | "site"} Work */

class WorkProgress extends HTMLElement {
  static observedAttributes = ["work", "done", "count"];
  #began = performance.now();
  #shown = false;
  #timer = 0;

  connectedCallback() {
    this.#draw();
    this.#timer = setInterval(() => {
      this.#shown = true;
      this.#draw();
    }, TICK_MS);
  }

  disconnectedCallback() {
    clearInterval(this.#timer);
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#draw();
  }

  // A screen reader announces a change to a status that is there already. So it starts empty, and the figures stay outside.
  #draw() {
    const words = this.#shown && t(`working.${this.getAttribute("work")}`);
    const [done, count] = ["done", "count"].map((name) => Number(this.getAttribute(name)));
    const counted = count > 1; // a bar for one thing would stand still
    const seconds = Math.floor((performance.now() - this.#began) / 1000);
    const figures = counted
      ? t("working.count", { at: done + 1, count })
      : seconds > 0 && t("working.seconds", { seconds });
    this.classList.toggle("shown", this.#shown);
    patch(
      this,
      h("span", { role: "status" }, words),
      words && [
        h("span", { class: "muted", key: "figures" }, figures),
        h("progress", { key: counted, "aria-label": words, ...(counted && { max: count, value: done }) }),
      ],
    );
  }
}

customElements.define("work-progress", WorkProgress);

/** To be drawn for as long as the work lasts. @param {Work} work @param {{done: number, count: number}} [steps] */
export function progress(work, steps) {
  return h("work-progress", { work, ...steps });
}

/** The topmost dialog takes this in, since all behind it is dimmed and hidden from screen readers. */
export const floating = h("div", { class: "floating", key: "floating" });

/** @type {Set<{work: Work}>} */
const underWay = new Set();

/** Show the work over the page until `outcome` settles. @template T @param {Work} work @param {Promise<T>} outcome */
export async function showWhile(work, outcome) {
  const own = { work };
  underWay.add(own);
  drawFloating();
  try {
    return await outcome;
  } finally {
    underWay.delete(own);
    withNextDrawing(drawFloating); // not at once, so that a next step carries the same sign on
  }
}

/** Of several pieces of work, the newest is shown. */
export function drawFloating() {
  const newest = [...underWay].pop();
  if (newest && !floating.isConnected) document.body.append(floating);
  patch(floating, newest && progress(newest.work));
}
