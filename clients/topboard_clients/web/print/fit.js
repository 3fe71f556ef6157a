// Choosing a size of type that wastes no paper.

import { h } from "../lib/dom.js";

const PAGE_MM = 250; // Letter, the shorter paper, less its margins and a little for the breaks between pages
const PIXELS_PER_MM = 96 / 25.4;
const STEP_PT = 0.5;

/**
 * The content in the largest type that takes no more pages than the smallest would.
 * @param {() => import("../lib/dom.js").Child} draw
 * @param {{largest: number, smallest: number, perPage?: number}} type in points; `perPage` for cards that share a page
 */
export function fitted(draw, { largest, smallest, perPage = 1 }) {
  const sized = (/** @type {number} */ points) =>
    h("div", { class: "fitted", style: { "font-size": `${points}pt` } }, draw());
  // It is measured on a page of its own, since the screen may be narrower than the paper.
  const page = document.body.appendChild(h("main", { class: "measured" }));
  const content = page.appendChild(sized(smallest));
  const pages = (/** @type {number} */ points) => {
    content.style.fontSize = `${points}pt`;
    return Math.ceil((perPage * content.offsetHeight) / PIXELS_PER_MM / PAGE_MM);
  };
  const fewest = pages(smallest);
  let points = largest;
  while (points > smallest && pages(points) > fewest) points -= STEP_PT;
  page.remove();
  return sized(points);
}
