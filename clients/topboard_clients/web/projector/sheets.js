// Lists cut to fit the screen: as large as a short list allows, and never too small for the back of the hall.

import { h } from "../lib/dom.js";

/**
 * @typedef {{width: number, height: number, unit: number}} Box in pixels; `unit` is 1% of a 16:9 screen's height
 * @typedef {{key: string, draw: () => import("../lib/dom.js").Child}} Slide
 * @typedef {{id: string, text: string, tone?: string, draw: (name: HTMLElement, roomEm: number) => import("../lib/dom.js").Child}} Row
 * @typedef {{key: string, title: string, rows: Row[]}} List
 * @typedef {{list: List, start: number, rows: Row[]}} Column
 */

const ROW = { least: 4.6, most: 12 }; // in units
const LEAST_WIDTH = 75;
const GLIDE = { duration: 900, easing: "ease-in-out" };
const TITLE = 6;
const GAP = 3;
const TYPE = 0.62; // of a row's height
const USUAL_NAME_EM = 17;
const SHORT_NAME_EM = 10;
const SECOND_NAME_EM = 5; // two teams' names take little more room than one pair's

const ruler = /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d"));

/** How many em a name takes. @param {string} text */
export function widthOf(text) {
  ruler.font = `600 100px ${getComputedStyle(document.body).fontFamily}`;
  return ruler.measureText(text).width / 100;
}

/**
 * @param {string} kind the class of the rows
 * @param {List[]} lists
 * @param {Box} box
 * @param {{besideEm: number, names?: number}} shape the width of all in a row but its names, and how many those are
 * @returns {Slide[]}
 */
export function sheets(kind, lists, box, { besideEm, names = 1 }) {
  const { unit } = box;
  const height = box.height - TITLE * unit;
  const most = Math.max(1, Math.floor(height / (ROW.least * unit)));
  const across = Math.max(1, Math.floor(box.width / (LEAST_WIDTH * unit * names)));
  const columns = lists.flatMap((list) => cut(list, most, lists.length === 1 ? across : 1));
  const side = Math.min(across, columns.length);
  const width = (box.width - (side - 1) * GAP * unit) / side;
  const row = Math.min(ROW.most * unit, height / Math.max(...columns.map((column) => column.rows.length)));
  const namesEm = names > 1 ? USUAL_NAME_EM + SECOND_NAME_EM : usualWidth(lists);
  const type = Math.min(row * TYPE, width / (besideEm + namesEm));
  const roomEm = (width / type - besideEm) / names;
  const style = { "--row": `${row}px`, "--column": `${width}px`, "font-size": `${type}px` };

  /** @param {Column} column @param {number} at */
  const drawColumn = ({ list, start, rows }, at) => {
    const left = at * (width + GAP * unit);
    const title = at && start ? "" : list.title;
    return [
      title && h("h2", { key: `title ${at}`, style: { transform: `translateX(${left}px)` } }, title),
      ...rows.map((each, down) =>
        h(
          "div",
          {
            key: `${list.key} ${each.id}`,
            class: `line ${down % 2 ? "" : "odd"} ${each.tone ?? ""}`,
            style: { transform: `translate(${left}px, ${TITLE * unit + down * row}px)` },
          },
          each.draw(fitted(each.text, roomEm), roomEm),
        ),
      ),
    ];
  };
  return chunks(columns, side).map((shown) => ({
    key: `${kind} ${shown[0].list.key} ${shown[0].start}`,
    draw: () => h("div", { class: `sheet ${kind}`, style }, shown.flatMap(drawColumn)),
  }));
}

/**
 * Rows glide to where `redraw` puts them. A CSS transition would be lost by those that move within the document.
 * @param {HTMLElement} stage
 * @param {() => void} redraw
 */
export function gliding(stage, redraw) {
  const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
  const rows = /** @type {HTMLElement[]} */ (still ? [] : [...stage.querySelectorAll(".sheet > .line")]);
  const before = rows.map((row) => ({ row, bound: row.style.transform, at: getComputedStyle(row).transform }));
  redraw();
  for (const { row, bound, at } of before) {
    if (row.style.transform !== bound) row.animate({ transform: [at, row.style.transform] }, GLIDE);
  }
}

/** What most names fit in, so that teams and individuals are set larger than pairs. @param {List[]} lists */
function usualWidth(lists) {
  const texts = lists.flatMap(({ rows }) => rows.map(({ text }) => text));
  texts.sort((a, b) => a.length - b.length || (a < b ? -1 : 1));
  const usual = widthOf(texts[Math.floor(texts.length * 0.9)] ?? "") * 1.1;
  return Math.min(USUAL_NAME_EM, Math.max(SHORT_NAME_EM, usual));
}

/** Columns of even length, filling whole screens. @param {List} list @param {number} most @param {number} across */
function cut(list, most, across) {
  const needed = Math.ceil(list.rows.length / most);
  const length = Math.ceil(list.rows.length / (needed > 1 ? Math.ceil(needed / across) * across : 1));
  return chunks(list.rows, length).map((rows, at) => ({ list, start: at * length, rows }));
}

/** A long name is set smaller, and a very long one on two lines. @param {string} text @param {number} roomEm */
export function fitted(text, roomEm) {
  const scale = Math.min(1, (0.98 * roomEm) / widthOf(text));
  if (scale >= 0.72) return h("span", { class: "name", style: { "font-size": `${scale}em` } }, text);
  return h("span", { class: "name long" }, text);
}

/** @template T @param {T[]} items @param {number} size @returns {T[][]} */
export function chunks(items, size) {
  const count = items.length && Math.ceil(items.length / size);
  return Array.from({ length: count }, (_, at) => items.slice(at * size, (at + 1) * size));
}
