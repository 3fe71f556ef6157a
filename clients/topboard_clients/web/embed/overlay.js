// A live ranking to lay over a video. It has no controls, and turns its own pages.

import { coalesced, h, patch } from "../lib/dom.js";
import { chunks } from "../projector/sheets.js";
import { Following } from "./following.js";
import { options } from "./options.js";
import { panelOf } from "./panel.js";

const TURN_MS = 10_000;
const ROWS = { usual: 10, most: 12 }; // more would not fit below a long heading

const panel = h("div", { class: "panel" });
document.body.append(panel);
let turns = 0;

const render = coalesced(() => {
  const { heading, rankings, table, remark, warning } = panelOf(following);
  const sheets = rankings.flatMap(sheetsOf);
  const at = turns % sheets.length;
  patch(
    panel,
    h("header", { class: "bar" }, heading),
    h("main", null, remark, table(sheets.slice(at, at + 1))),
    h("footer", null, warning, sheets.length > 1 && h("p", { class: "count" }, `${at + 1} / ${sheets.length}`)),
  );
});
const following = new Following(render);

/** Of even length, so that the last is not a single line. @param {import("../lib/rankings.js").Ranking} ranking */
function sheetsOf(ranking) {
  const { places } = ranking;
  const count = Math.ceil(places.length / Math.min(options.rows || ROWS.usual, ROWS.most));
  return chunks(places, Math.ceil(places.length / count)).map((part) => ({ ...ranking, places: part }));
}

setInterval(() => {
  turns += 1;
  render();
}, TURN_MS);
render();
