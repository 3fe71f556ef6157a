// The round clock. It counts down by the server's time, and draws only itself.

import { h, patch } from "../lib/dom.js";
import { t } from "../lib/language.js";

const WARNING_S = 120;

/** Seconds left, below zero in overtime. @param {{left: number, since: number | null}} clock @param {number} now */
export function secondsLeft({ left, since }, now) {
  return since === null ? left : left - Math.max(0, now - since);
}

/** `14:05`, `1:14:05`, or `+0:30` in overtime. @param {number} seconds */
export function formatTime(seconds) {
  const whole = Math.abs(Math.ceil(seconds));
  const two = (/** @type {number} */ part) => String(Math.floor(part) % 60).padStart(2, "0");
  const lead = whole >= 3600 ? `${Math.floor(whole / 3600)}:${two(whole / 60)}` : Math.floor(whole / 60);
  return `${seconds <= -1 ? "+" : ""}${lead}:${two(whole)}`;
}

/**
 * The clock, or nothing if the director has set none. The connection must watch the page `clock`.
 * @param {import("../lib/connection.js").Connection} connection
 */
export function roundClock(connection) {
  const clock = connection.pages.clock;
  if (!clock?.length || connection.pages.event?.final) return null;
  serverTime = () => connection.now();
  return h("round-clock", { role: "timer", "aria-label": t("clock.label"), left: clock.left, since: clock.since });
}

let serverTime = () => Date.now() / 1000;

class RoundClock extends HTMLElement {
  static observedAttributes = ["left", "since"];
  #ticking = 0;

  connectedCallback() {
    this.#ticking = setInterval(() => this.#draw(), 250);
    this.#draw();
  }

  disconnectedCallback() {
    clearInterval(this.#ticking);
  }

  attributeChangedCallback() {
    if (this.isConnected) this.#draw();
  }

  #draw() {
    const since = this.hasAttribute("since") ? Number(this.getAttribute("since")) : null;
    const left = secondsLeft({ left: Number(this.getAttribute("left")), since }, serverTime());
    const text = `${formatTime(left)}${since === null ? ` ${t("clock.paused")}` : ""}`;
    if (this.textContent === text) return;
    this.className = `clock ${left <= 0 ? "bad" : left <= WARNING_S ? "warn" : ""}`;
    patch(this, formatTime(left), since === null ? h("small", null, ` ${t("clock.paused")}`) : "");
  }
}
customElements.define("round-clock", RoundClock);
