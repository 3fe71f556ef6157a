// Dialogs, one above another, and messages, which show in the topmost.

import { lastOf } from "../lib/arrays.js";
import { h, patch } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { showModal } from "./modal.js";
import { drawFloating, floating } from "./progress.js";
import { button, form } from "./widgets.js";

const GOOD_NEWS_MS = 4000;
const MOST_MESSAGES = 3;

/**
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {(close: (answer?: unknown) => void) => Child} DialogView
 * @typedef {{element: HTMLElement, title: string, view: DialogView, close: (answer?: unknown) => void, since: number}} Open
 * @typedef {{id: number, text: string, kind: string, topic?: string, over: Open | undefined}} Message
 */

export class Dialogs {
  /** @type {Open[]} */
  #open = [];
  /** @type {Message[]} */
  #messages = [];
  #said = 0;

  /** @param {() => void} redraw */
  constructor(redraw) {
    this.redraw = redraw;
  }

  /**
   * Show `view`, drawn again with the page, until it calls `close`. Settles with what `close` was given.
   * @param {string} title
   * @param {DialogView} view
   * @returns {Promise<unknown>}
   */
  show(title, view) {
    return new Promise((resolve) => {
      const close = (/** @type {unknown} */ answer = undefined) => {
        this.#open = this.#open.filter((each) => each !== open);
        this.#messages = this.#messages.filter(({ kind, over }) => over !== open || kind !== "bad");
        hide();
        this.redraw();
        resolve(answer);
      };
      const element = h("dialog", { "aria-label": title });
      const open = { element, title, view, close, since: this.#said };
      this.#open.push(open);
      this.draw();
      const hide = showModal(element, () => close());
      // With nothing to fill in, reading starts at the top.
      if (!element.querySelector("input, select, textarea")) element.querySelector("h2")?.focus();
      this.redraw();
    });
  }

  /** @param {string} question @param {string} yes the button's words @param {Child} [more] */
  async confirm(question, yes, more = null) {
    return Boolean(await this.show(question, (close) => [h("div", { class: "stack" }, more), choices(yes, close)]));
  }

  /**
   * A dialog with a form, which closes once `submit` gives true.
   * @param {string} title
   * @param {() => Child} fields
   * @param {(values: import("./widgets.js").Values) => Promise<boolean> | boolean} submit
   */
  form(title, fields, submit, yes = t("desk.save")) {
    return this.show(title, (close) =>
      form(
        {},
        async (values) => (await submit(values)) && close(true),
        h("div", { class: "fields" }, fields()),
        h("div", { class: "row actions" }, button(t("desk.cancel"), close), h("button", { class: "primary" }, yes)),
      ),
    );
  }

  /** @param {string} topic as it was given to `say` */
  withdraw(topic) {
    for (const message of this.#messages.filter((each) => each.topic === topic)) this.#forget(message);
  }

  /** @param {string} text @param {string} kind @param {string} [topic] */
  say(text, kind, topic = undefined) {
    const message = { id: ++this.#said, text, kind, topic, over: lastOf(this.#open) };
    const others = this.#messages.filter((each) => each.text !== text && each.kind !== "good");
    this.#messages = [...others, message].slice(-MOST_MESSAGES);
    if (kind === "good") setTimeout(() => this.#forget(message), GOOD_NEWS_MS);
    this.redraw();
  }

  draw() {
    for (const open of this.#open) {
      const topmost = open === lastOf(this.#open);
      patch(
        open.element,
        h("h2", { tabindex: -1 }, open.title),
        topmost && this.#messageList(open.since),
        h("div", { class: "stack", key: "body" }, open.view(open.close)),
        closeButton(() => open.close()),
        topmost && floating,
      );
    }
    drawFloating();
  }

  /** For the page itself. A modal dialog makes all behind it unreachable, and so takes the messages over. */
  messages() {
    return this.#open.length ? null : this.#messageList();
  }

  /** Older messages are not about the dialog, and wait for it to close. @param {number} [since] */
  #messageList(since = 0) {
    const shown = this.#messages.filter(({ id }) => id > since);
    const passing = shown.every(({ kind }) => kind === "good");
    return h(
      "div",
      { class: passing ? "toasts passing" : "toasts", key: "toasts", "aria-live": "polite" },
      shown.map((message) =>
        h(
          "div",
          { class: `toast notice ${message.kind}`, key: message.id, role: message.kind === "bad" ? "alert" : null },
          h("span", null, message.text),
          message.kind !== "good" && closeButton(() => this.#forget(message), t("desk.dismiss")),
        ),
      ),
    );
  }

  /** @param {Message} message */
  #forget(message) {
    this.#messages = this.#messages.filter((each) => each !== message);
    this.redraw();
  }
}

/** @param {string} yes @param {(answer?: unknown) => void} close */
function choices(yes, close) {
  return h(
    "div",
    { class: "row actions", key: "choices" },
    button(t("desk.cancel"), () => close(false)),
    button(yes, () => close(true), { class: "primary" }),
  );
}

/** @param {() => void} onclick */
function closeButton(onclick, label = t("desk.close")) {
  return button("×", onclick, { class: "close", "aria-label": label });
}
