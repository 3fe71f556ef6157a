// The place after each round, with first place at the top.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";

const [WIDTH, HEIGHT, SIDE, TOP, FOOT] = [320, 170, 18, 26, 34];
const MOST_LABELS = 12;

/** @param {{round: number, rank: number}[]} history @param {number} field how many are ranked */
export function placeChart(history, field) {
  const lowest = Math.min(field, Math.max(4, ...history.map(({ rank }) => Math.ceil(rank * 1.2))));
  const x = (/** @type {number} */ at) => SIDE + (at * (WIDTH - 2 * SIDE)) / (history.length - 1);
  const y = (/** @type {number} */ rank) => TOP + ((rank - 1) * (HEIGHT - TOP - FOOT)) / Math.max(1, lowest - 1);
  const every = Math.ceil(history.length / MOST_LABELS);
  const points = history.map(({ round, rank }, at) => {
    const labels = [
      h("text", { x: x(at), y: y(rank) - 10, class: "rank" }, rank),
      h("text", { x: x(at), y: HEIGHT - 4 }, round),
    ];
    return h(
      "g",
      null,
      h("circle", { cx: x(at), cy: y(rank), r: 4 }),
      (history.length - 1 - at) % every === 0 && labels,
    );
  });
  const said = history.map((each) => t("player.chart_point", each)).join("; ");
  return h(
    "svg",
    { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": said },
    h("line", { x1: 0, x2: WIDTH, y1: HEIGHT - 22, y2: HEIGHT - 22 }),
    h("polyline", { points: history.map(({ rank }, at) => `${x(at)},${y(rank)}`).join(" ") }),
    points,
  );
}
