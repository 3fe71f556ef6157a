// Labelled controls that edit a draft. A control's words are the strings `setup.TOPIC.PATH`, with `.hint` and `.OPTION`.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { check, withValue } from "../../ui/widgets.js";

/** @typedef {import("./draft.js").Draft} Draft */
/** @typedef {import("../../lib/dom.js").Child} Child */
/**
 * Whatever else it holds becomes attributes. `words` stands in for `TOPIC.PATH`, and `after` follows a change.
 * @typedef {{label?: string, words?: string, hint?: boolean, after?: () => void} & Record<string, unknown>} Extras
 */
/** @typedef {string | number | null | [unknown, string]} Option a value, or a value and its text */

export class Fields {
  /** @param {Draft} draft @param {string} topic @param {string} [scope] keeps ids apart where two forms share a topic */
  constructor(draft, topic, scope = topic) {
    this.scope = scope;
    this.draft = draft;
    this.topic = topic;
  }

  /** @param {string} path @param {Extras} [extras] */
  text(path, extras = {}) {
    return this.#labelled(path, extras, "input", String, { autocomplete: "off", dir: "auto" });
  }

  /** @param {string} path @param {Extras} [extras] */
  lines(path, extras = {}) {
    return this.#labelled(path, extras, "textarea", String, { rows: 6, spellcheck: "false" });
  }

  /** Empty is null. @param {string} path @param {number} min @param {number} max @param {Extras} [extras] */
  number(path, min, max, extras = {}) {
    const read = (/** @type {string} */ text) => (text === "" ? null : Number(text));
    return this.#labelled(path, extras, "input", read, { type: "number", min, max });
  }

  /** @param {string} path @param {Option[]} options @param {Extras} [extras] */
  choice(path, options, extras = {}) {
    const all = this.#worded(path, options, extras);
    const read = (/** @type {string} */ text) => all.find(([value]) => String(value ?? "") === text)?.[0];
    const children = all.map(([value, text]) => h("option", { key: String(value), value: String(value ?? "") }, text));
    return this.#labelled(path, extras, "select", read, {}, children);
  }

  /** A few choices, all in sight. @param {string} path @param {Option[]} options @param {Extras} [extras] */
  radios(path, options, extras = {}) {
    const name = `${this.topic}.${path}`;
    const one = (/** @type {[unknown, string]} */ [value, text]) => {
      const onchange = () => this.#set(path, value, extras);
      return h(
        "label",
        { class: "check" },
        h("input", { type: "radio", name, checked: this.draft.get(path) === value, onchange }),
        text,
      );
    };
    const legend = h("legend", null, this.#label(path, extras));
    return h("fieldset", { class: "picks", key: path }, legend, this.#worded(path, options, extras).map(one));
  }

  /** @param {string} path @param {Extras} [extras] */
  tick(path, extras = {}) {
    const set = (/** @type {boolean} */ on) => this.#set(path, on, extras);
    return tickBox(this.#label(path, extras), Boolean(this.draft.get(path)), set);
  }

  /** Any of the options, as a list. @param {string} path @param {Option[]} options @param {Extras} [extras] */
  several(path, options, extras = {}) {
    const boxes = this.#worded(path, options, extras).map(([value, text]) =>
      tickBox(text, this.draft.get(path).includes(value), (on) => {
        const others = this.draft.get(path).filter((/** @type {unknown} */ each) => each !== value);
        this.#set(path, on ? [...others, value] : others, extras);
      }),
    );
    return h("fieldset", { class: "picks", key: path }, h("legend", null, this.#label(path, extras)), boxes);
  }

  /** @param {string} path @param {unknown} value @param {Extras} extras */
  #set(path, value, { after }) {
    this.draft.set(path, value);
    after?.();
  }

  /** @param {string} path @param {Extras} extras */
  #label(path, { label, words = `${this.topic}.${path}` }) {
    return label ?? t(`setup.${words}`);
  }

  /** @param {string} path @param {Option[]} options @param {Extras} extras @returns {[unknown, string][]} */
  #worded(path, options, { words = `${this.topic}.${path}` }) {
    return options.map((each) => (Array.isArray(each) ? each : [each, t(`setup.${words}.${each ?? "auto"}`)]));
  }

  /**
   * @param {string} path
   * @param {Extras} extras
   * @param {string} tag
   * @param {(text: string) => unknown} read
   * @param {Record<string, unknown>} attributes
   * @param {HTMLElement[]} [children]
   */
  #labelled(path, extras, tag, read, attributes, children = []) {
    const { label: _label, after: _after, words = `${this.topic}.${path}`, hint, ...rest } = extras;
    const id = `setup-${this.scope}-${path}`;
    const oninput = withValue((text) => this.#set(path, read(text), extras));
    const value = String(this.draft.get(path) ?? "");
    return h(
      "div",
      { class: tag === "textarea" ? "setting wide" : "setting", key: path },
      h("label", { for: id }, this.#label(path, extras)),
      h(tag, { id, ...attributes, ...rest, value, oninput, "aria-describedby": hint && `${id}-hint` }, children),
      hint && h("small", { id: `${id}-hint` }, t(`setup.${words}.hint`)),
    );
  }
}

/** @param {string} text @param {boolean} checked @param {(on: boolean) => void} set */
function tickBox(text, checked, set) {
  const onchange = (/** @type {Event} */ event) => set(/** @type {HTMLInputElement} */ (event.currentTarget).checked);
  return check(text, text, { checked, onchange });
}
