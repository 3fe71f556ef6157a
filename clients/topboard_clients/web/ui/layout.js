// Cards, rows, notes and tables, for every page.

import { h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

/** @param {string} title @param {Child[]} children */
export function card(title, ...children) {
  return h("section", { class: "card stack", key: title, "aria-label": title }, h("h2", null, title), ...children);
}

/** A heading that starts with `#` is that of a column of numbers. @param {string[]} headings @param {Child} rows */
export function table(headings, rows) {
  const heads = headings.map((text) =>
    text ? h("th", { scope: "col", class: text[0] === "#" && "number" }, text.replace(/^#/, "")) : h("td"),
  );
  const whole = h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, rows));
  // Keys can scroll the box only while the focus is in it.
  return h("div", { class: "scroll", tabindex: whole.querySelector("a, button, input, select") ? null : 0 }, whole);
}

/** @param {Child} content @param {string} [kind] */
export function cell(content, kind = undefined) {
  return h("td", { class: kind }, content);
}

/** @param {Child[]} children */
export function grid(...children) {
  return h("div", { class: "settings" }, ...children);
}

/** @param {Child[]} children */
export function row(...children) {
  return h("div", { class: "row" }, ...children);
}

/** @param {string[]} texts */
export function warnings(texts) {
  return texts.map((text) => h("p", { class: "notice warn" }, text));
}

/** A link that opens in a window of its own. @param {string} href @param {string} text */
export function link(href, text) {
  return h("a", { class: "opener", href, target: "_blank", rel: "noopener" }, text);
}

/** What most evenings do not need. @param {string} title @param {Child[]} children */
export function folded(title, ...children) {
  return h("details", { key: title }, h("summary", null, title), h("div", { class: "stack" }, ...children));
}

/** @param {string} text */
export function note(text) {
  return h("p", { class: "muted" }, text);
}

/** A table that scrolls within a limited height. @param {string[]} headings @param {Child[][]} rows */
export function cappedTable(headings, rows) {
  const lines = rows.map((cells) =>
    h(
      "tr",
      null,
      cells.map((content) => cell(content)),
    ),
  );
  return h("div", { class: "capped", tabindex: 0 }, table(headings, lines));
}

/** @template Row @typedef {{title: string, number?: boolean, cell: (row: Row) => Child}} Column */

/** @template Row @param {Row[]} rows @param {(Column<NoInfer<Row>> | false)[]} wanted */
export function columnTable(rows, wanted) {
  const columns = wanted.filter((column) => column !== false);
  const heads = columns.map(({ title, number }) => h("th", { scope: "col", class: number && "number" }, title));
  const cells = (/** @type {Row} */ row) =>
    columns.map(({ cell, number }) => h("td", { class: number && "number" }, cell(row)));
  const lines = rows.map((row) => h("tr", null, cells(row)));
  return h("table", null, h("thead", null, h("tr", null, heads)), h("tbody", null, lines));
}
