// A player's own phone. It needs no key, and is told only what the public may know.

import { Answers } from "../shared/answers.js";
import { roundClock } from "../shared/clock.js";
import { Connection } from "../shared/connection.js";
import { controls, lineBadge } from "../shared/controls.js";
import { fromAddress, recall, remember } from "../shared/device.js";
import { coalesced, h, patch } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { addressOf, here } from "./address.js";
import { boardsView, scorecardView } from "./boards.js";
import { findView } from "./find.js";
import { placeView } from "./place.js";
import { rankingView } from "./ranking.js";

/**
 * @typedef {object} Phone
 * @property {Record<string, any>} pages
 * @property {string} me the entrant whom this device follows, or nothing
 * @property {(id: string) => void} follow
 * @property {(page: string) => any} watch a page, for as long as the view keeps asking for it
 * @property {(path: string, edition?: unknown) => any} ask a query, again whenever the event or `edition` changes
 * @property {() => void} render
 */

const { tournament } = fromAddress();
if (!tournament) location.replace("/");
const line = new Connection(tournament);
/** @type {Record<string, (phone: Phone) => import("../shared/dom.js").Child>} */
const VIEWS = { place: placeView, scorecard: scorecardView, ranking: rankingView, boards: boardsView };
/** @type {string} */
let me = recall(`following:${tournament}`) ?? "";

const render = coalesced(() => {
  const { pages } = line;
  const watched = ["clock", "announcements", "edition", "boards"];
  /** @type {Phone} */
  const phone = {
    pages,
    me,
    follow,
    render,
    watch: (page) => watched.push(page) && pages[page],
    ask: (path, edition) => answers.to(path, [pages.edition, edition]),
  };
  const chosen = Object.keys(VIEWS).find((name) => name === here().view) ?? "place";
  const view = !me && ["place", "scorecard"].includes(chosen) ? findView : VIEWS[chosen];
  const content = pages.event && pages.edition && pages.boards && view(phone);
  line.watch(watched);
  document.title = pages.event?.name ?? "Topboard";
  const announcements = (pages.announcements ?? []).map((/** @type {{id: string, text: string}} */ { id, text }) =>
    h("p", { class: "notice warn", role: "status", key: id }, text),
  );
  const main = h("main", { class: "stack" }, announcements, content);
  patch(document.body, heading(), tabs(chosen), main, h("footer", null, controls()));
});
const answers = new Answers(line, render);

function heading() {
  const { event } = line.pages;
  return h(
    "header",
    { class: "bar" },
    h("h1", null, event?.name ?? "Topboard"),
    h(
      "div",
      { class: "row" },
      event?.round > 0 && !event.final && h("span", { key: "round" }, t("round_of", event)),
      roundClock(line),
      event && h("span", { class: `badge ${event.final ? "good" : "warn"}` }, t(event.final ? "final" : "provisional")),
      line.status !== "online" && lineBadge(line),
    ),
  );
}

/** @param {string} chosen */
function tabs(chosen) {
  const links = Object.keys(VIEWS).map((view) =>
    h("a", { href: addressOf({ view }), "aria-current": view === chosen ? "page" : null }, t(`player.tab.${view}`)),
  );
  return h("nav", null, links);
}

/** @param {string} id */
function follow(id) {
  me = id;
  remember(`following:${tournament}`, id || null);
  scrollTo(0, 0);
  render();
}

addEventListener("hashchange", () => {
  if (fromAddress().tournament !== tournament) location.reload();
  scrollTo(0, 0);
  render();
});
addEventListener("languagechange", render);
line.addEventListener("change", render);
render();
