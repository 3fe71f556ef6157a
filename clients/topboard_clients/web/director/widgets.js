// Buttons, fields, forms and tables, as all the director's views draw them.

import { h } from "../shared/dom.js";
import { namesOf } from "../shared/entrants.js";
import { formatNumber, language, t } from "../shared/language.js";

/**
 * @typedef {import("../shared/dom.js").Child} Child
 * @typedef {import("../shared/dom.js").Props} Props
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {Record<string, string>} Values
 */

/** @type {WeakSet<Element>} those whose last click is still being carried out */
const busy = new WeakSet();

/** A second click, before the first has its answer, does nothing. @param {Element} element @param {() => unknown} work */
async function once(element, work) {
  if (busy.has(element)) return;
  busy.add(element);
  try {
    await work();
  } finally {
    busy.delete(element);
  }
}

/** @param {Child} words @param {() => unknown} work @param {Props} [props] */
export function button(words, work, props = {}) {
  const onclick = (/** @type {Event} */ event) => once(/** @type {Element} */ (event.currentTarget), work);
  return h("button", { type: "button", key: typeof words === "string" ? words : null, onclick, ...props }, words);
}

/** @param {string} label @param {string} name @param {Props} [props] */
export function field(label, name, props = {}) {
  const input = h("input", { name, autocomplete: "off", ...props });
  return h("label", { class: "field", key: name }, h("span", null, label), input);
}

/** @param {string} label @param {string} name @param {(string | number)[][]} options values and words @param {Props} [props] */
export function select(label, name, options, props = {}) {
  const list = options.map(([value, words]) => h("option", { value, key: value }, words));
  const menu = h("select", { name, "aria-label": label, ...props }, list);
  return h("label", { class: "field", key: name }, h("span", null, label), menu);
}

/** @param {string} label @param {string} name @param {Props} [props] */
export function check(label, name, props = {}) {
  return h("label", { class: "check", key: name }, h("input", { type: "checkbox", name, ...props }), label);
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
  return h("form", { class: "stack", onsubmit, ...props }, ...children);
}

/**
 * A dialog with a form, which closes once `submit` gives true.
 * @param {Desk} desk
 * @param {string} title
 * @param {() => Child} fields
 * @param {(values: Values) => Promise<boolean> | boolean} submit
 */
export function formDialog(desk, title, fields, submit, yes = t("desk.save")) {
  return desk.dialogs.show(title, (close) =>
    form(
      {},
      async (values) => (await submit(values)) && close(true),
      h("div", { class: "fields" }, fields()),
      h("div", { class: "row actions" }, button(t("desk.cancel"), close), h("button", { class: "primary" }, yes)),
    ),
  );
}

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return h("section", { class: "card stack", key: title, "aria-label": title }, h("h2", null, title), ...children);
}

/** A heading that starts with `#` is that of a column of numbers. @param {string[]} headings @param {Child} rows */
export function table(headings, rows) {
  const heads = headings.map((text) =>
    text ? h("th", { scope: "col", class: text[0] === "#" && "number" }, text.replace(/^#/, "")) : h("td"),
  );
  return h(
    "div",
    { class: "scroll" },
    h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows)),
  );
}

/** @param {Child} content @param {string} [kind] */
export function cell(content, kind = undefined) {
  return h("td", { class: kind }, content);
}

/** `7 Ada Aas – Bo Berg` @param {Desk} desk @param {string[]} ids */
export function sideText(desk, ids) {
  return ids.map((id) => `${id} ${namesOf(desk.line.pages.names, [id])}`.trim()).join(", ");
}

/** @param {Desk} desk @param {string[]} ids */
export function side(desk, ids) {
  if (!ids.length) return h("span", { class: "muted" }, t("desk.sit_out"));
  const names = namesOf(desk.line.pages.names, ids);
  return h("span", { class: "side" }, h("b", null, ids.join(", ")), " ", h("bdi", null, names));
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

const FAULTS = ["rematch", "replayed_board", "too_few_copies"];
/** The faults in a seating that a director may insist on, as `Desk.act` takes them. */
export const MEANT = Object.fromEntries(FAULTS.map((fault) => [fault, { allow: FAULTS }]));

/** With decimals only where there are any. @param {number} value */
export function amount(value) {
  return formatNumber(value, Number.isInteger(value) ? 0 : 2).replace("-", "−");
}

/** @param {number} at seconds since 1970 */
export function timeText(at) {
  return new Date(at * 1000).toLocaleTimeString(language, { hour: "2-digit", minute: "2-digit", hourCycle: "h23" });
}

/** What stands in for a query's answer until it comes. @param {Desk} desk @param {string} path */
export function awaiting(desk, path) {
  const failure = desk.failure(path);
  return h("p", { class: failure ? "notice warn" : "muted" }, failure || t("desk.loading"));
}
