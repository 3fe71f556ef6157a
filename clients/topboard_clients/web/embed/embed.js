// The top of a live ranking, for a frame in someone else's page. It shows as many places as the frame has room for.

import { eventLink } from "../lib/club.js";
import { coalesced, h, patch } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { link } from "../ui/layout.js";
import { Following } from "./following.js";
import { options } from "./options.js";
import { panelOf } from "./panel.js";

const ROW_PX = 36;
const LEAST_ROWS = 3; // of each field; in a frame too low for that, the list scrolls

const [top, stage, foot] = [
  h("header", { class: "bar" }),
  h("main", { style: { "--row": `${ROW_PX}px` } }),
  h("footer"),
];
document.body.append(top, stage, foot);

const render = coalesced(() => {
  const { heading, rankings, table, remark, warning } = panelOf(following);
  patch(top, heading);
  patch(foot, warning, heading && moreLink(rankings[0]?.list));
  const room = Math.floor(stage.clientHeight / ROW_PX) - rankings.filter(({ field }) => field).length;
  const rows = options.rows || Math.max(LEAST_ROWS, Math.floor(room / rankings.length));
  patch(stage, remark, table(rankings.map((each) => ({ ...each, places: each.places.slice(0, rows) }))));
});
const following = new Following(render);

/** @param {string} [list] */
function moreLink(list = "ranking") {
  const place = { view: "ranking", ...(list !== "ranking" && { list: list.replace("lists/", "") }) };
  return link(eventLink(following.connection?.tournament ?? "", place), t("embed.more"));
}

new ResizeObserver(render).observe(stage);
render();
