// Buttons, fields and forms, for every page.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

/** @import { Child, Props } from "../lib/dom.js" */
/** @typedef {Record<string, string>} Values */

/** @type {Set<Element | string>} what is still being carried out */
const busy = new Set();

/**
 * A second click, before the first has its answer, does nothing and gives null.
 * @template T @param {Element | string} what the control, or a name for work that outlasts it @param {() => T} work
 */
export async function once(what, work) {
  if (busy.has(what)) return null;
  busy.add(what);
  try {
    return await work();
  } finally {
    busy.delete(what);
  }
}

/** @param {Child} words @param {() => unknown} work @param {Props} [props] */
export function button(words, work, props = {}) {
  const onclick = (/** @type {Event} */ event) => once(/** @type {Element} */ (event.currentTarget), work);
  return h("button", { type: "button", key: typeof words === "string" ? words : null, onclick, ...props }, words);
}

/** @param {string} label @param {string} name @param {Props} [props] */
export function field(label, name, props = {}) {
  const input = h("input", { name, autocomplete: "off", ...held(props) });
  return h("label", { class: "field", key: name }, h("span", null, label), input);
}

/** @param {string} label @param {string} name @param {(string | number)[][]} options values and words @param {Props} [props] */
export function select(label, name, options, props = {}) {
  const list = options.map(([value, words]) => h("option", { value, key: value }, words));
  const menu = h("select", { name, "aria-label": label, ...held(props) }, list);
  return h("label", { class: "field", key: name }, h("span", null, label), menu);
}

/** @param {string} label @param {string} name @param {Props} [props] */
export function check(label, name, props = {}) {
  return h("label", { class: "check", key: name }, h("input", { type: "checkbox", name, ...held(props) }), label);
}

/** One of several to choose from, with room for a description. @param {string} key @param {Child} words @param {Props} props */
export function radioOption(key, words, props) {
  return h("label", { class: "option", key }, h("input", { type: "radio", ...props }), h("span", null, words));
}

/** A handler that is given what an input or a menu now holds. @param {(value: string) => unknown} take */
export function withValue(take) {
  return (/** @type {Event} */ event) => take(/** @type {HTMLInputElement} */ (event.currentTarget).value);
}

/**
 * @param {Props} props
 * @param {(values: Values, element: HTMLFormElement) => unknown} submit
 * @param {Child[]} children
 */
export function form(props, submit, ...children) {
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    const element = /** @type {HTMLFormElement} */ (event.currentTarget);
    once(element, () => submit(/** @type {Values} */ (Object.fromEntries(new FormData(element))), element));
  };
  // The browser cannot point at a wrong value that is folded away.
  const onclick = (/** @type {Event} */ { target, currentTarget }) => {
    if (!(target instanceof HTMLButtonElement && target.type === "submit")) return;
    for (const fold of /** @type {Element} */ (currentTarget).querySelectorAll("details"))
      fold.open ||= Boolean(fold.querySelector(":invalid"));
  };
  return h("form", { class: "stack", onsubmit, onclick, ...props }, ...children);
}

/** `1` to `last`, as a menu's options. @param {number} last */
export function counting(last, first = 1) {
  return Array.from({ length: last - first + 1 }, (_, at) => [first + at, first + at]);
}

/** Options whose words are the strings `prefix.value`. @param {string} prefix @param {string[]} values */
export function worded(prefix, values) {
  return values.map((value) => [value, t(`${prefix}.${value}`)]);
}

/** A typed number, with a decimal comma or point. @param {string} text */
export function numberIn(text) {
  return Number(text.replace(",", "."));
}

/** The props of a field for a number that is not negative, and that may have decimals. */
export const DECIMAL = { inputmode: "decimal", pattern: "[0-9]+([.,][0-9]+)?" };

/** The words of a typed list, such as `3, 7 12`. @param {string | undefined} text */
export function listed(text) {
  return (text ?? "").split(/[\s,;+]+/).filter(Boolean);
}

/** @param {string} words @param {string} accept @param {(file: File) => unknown} take */
export function fileButton(words, accept, take) {
  const onchange = async (/** @type {Event} */ event) => {
    const box = /** @type {HTMLInputElement} */ (event.currentTarget);
    if (box.files?.[0]) await take(box.files[0]);
    box.value = ""; // so that the same file, once mended, can be chosen again
  };
  const input = h("input", { type: "file", class: "unseen", accept, onchange });
  return h("label", { class: "opener", key: words }, words, input);
}

export const TABLE_FILES = ".csv,.tsv,.txt,.xlsx";

/** With no handler, nothing else knows what a control holds, so its value is only where it starts. @param {Props} props */
function held(props) {
  const { value, checked, ...rest } = props;
  return props.oninput || props.onchange ? props : { ...rest, defaultValue: value, defaultChecked: checked };
}
