// Choosing a size of type that wastes no paper.

import { h } from "../lib/dom.js";

const PAGES_MM = [252, 269]; // Letter and A4, less their margins and a little to spare
const BREAK_MM = 14; // what a list loses at a page's end, to its repeated head and to rows that stay together
const PIXELS_PER_MM = 96 / 25.4;
const STEP_PT = 0.5;

/**
 * The content in the largest type that takes no more pages than the smallest would, on either paper.
 * @param {() => import("../lib/dom.js").Child} draw
 * @param {{largest: number, smallest: number}} type in points
 */
export function fitted(draw, { largest, smallest }) {
  const sized = (/** @type {number} */ points) =>
    h("div", { class: "fitted", style: { "font-size": `${points}pt` } }, draw());
  // It is measured apart, since the screen may be narrower than the paper.
  const paper = document.body.appendChild(h("main", { class: "measured" }));
  const content = paper.appendChild(sized(smallest));
  const pages = (/** @type {number} */ points) => {
    content.style.fontSize = `${points}pt`;
    return PAGES_MM.reduce((sum, height) => sum + pagesOf(content, height * PIXELS_PER_MM), 0);
  };
  const fewest = pages(smallest);
  let points = largest;
  while (points > smallest && pages(points) > fewest) points -= STEP_PT;
  paper.remove();
  return sized(points);
}

/** An article that does not fit on a page starts the next. @param {HTMLElement} content @param {number} height of a page */
function pagesOf(content, height) {
  const whole = content.getBoundingClientRect();
  let start = whole.top;
  let pages = 0;
  for (const article of content.querySelectorAll("article")) {
    const { top, bottom } = article.getBoundingClientRect();
    if (bottom - start <= height) continue;
    pages += Math.ceil((top - start) / height);
    start = top;
  }
  const overflow = Math.max(0, whole.bottom - start - height);
  return pages + 1 + Math.ceil(overflow / (height - BREAK_MM * PIXELS_PER_MM));
}
