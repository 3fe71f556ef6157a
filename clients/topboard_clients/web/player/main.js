// A player's own phone. It needs no key, and is told only what the public may know.

import { clubLink, pageClub } from "../lib/club.js";
import { Connection } from "../lib/connection.js";
import { recall, remember } from "../lib/device.js";
import { coalesced, h, patch } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { Queries } from "../lib/queries.js";
import { roundClock } from "../ui/clock.js";
import { connectionBadge, controls } from "../ui/controls.js";
import { freshnessNote, staleNotice } from "../ui/freshness.js";
import { addressOf, dropEntrant, here, takeEvent } from "./address.js";
import { boardsView, scorecardView } from "./boards.js";
import { findView } from "./find.js";
import { takeLink } from "./link.js";
import { placeView } from "./place.js";
import { rankingView } from "./ranking.js";
import { reviewView } from "./review.js";

/**
 * @typedef {object} Phone
 * @property {Api.Pages & {boards: Api.BoardsPage}} pages
 * @property {string} tournament
 * @property {string} me the entrant whom this device follows, or nothing
 * @property {(id: string) => void} follow
 * @property {<Name extends keyof Api.Pages>(page: Name) => Api.Pages[Name]} watch a page, for as long as the view keeps asking for it
 * @property {Queries["get"]} ask a query, again whenever the event or `edition` changes
 * @property {Queries["get"] | undefined} askOwn the same with the private link, if it is that of the entrant who is followed
 * @property {() => void} render
 */

// In a field of more than one page, these change every few seconds, which is more than a phone's data should pay for.
const BUSY = /^(ranking\/|lists\/|names$|answers$)/;
const ONE_PAGE = 50;

const tournament = takeEvent();
if (!tournament) location.replace("/");
const connection = new Connection(tournament, "", { compressed: true });
/** @type {Record<string, (phone: Phone) => import("../lib/dom.js").Child>} */
const VIEWS = {
  place: placeView,
  scorecard: scorecardView,
  ranking: rankingView,
  boards: boardsView,
  review: reviewView,
};
const link = takeLink(tournament);
/** @type {string} */
let followed = recall(`following:${tournament}`) ?? link?.entrant ?? "";

const render = coalesced(() => {
  const { pages } = connection;
  const me = here().entrant ?? followed;
  const watched = ["clock", "announcements", "edition", "boards", "copy"];
  /** @type {Phone} */
  const phone = {
    pages: /** @type {Phone["pages"]} */ (pages), // no view is drawn before `boards` has come
    tournament,
    me,
    follow,
    render,
    watch: (page) => {
      watched.push(page);
      return pages[page];
    },
    ask: (route, params, edition) => queries.get(route, params, [pages.edition, edition]),
    askOwn:
      ownQueries && link?.entrant === me
        ? (route, params, edition) => ownQueries.get(route, params, [pages.edition, edition])
        : undefined,
  };
  const chosen = offered().find((name) => name === here().view) ?? "place";
  const view = !me && ["place", "scorecard", "review"].includes(chosen) ? findView : VIEWS[chosen];
  const content = pages.event && pages.edition && pages.boards && view(phone);
  connection.watch(watched, pages.event?.entrants > ONE_PAGE ? watched.filter((page) => BUSY.test(page)) : []);
  document.title = pages.event?.name ?? "Topboard";
  const announcements = (pages.announcements ?? []).map(({ id, text }) =>
    h("p", { class: "notice warn", role: "status", key: id }, text),
  );
  const main = h("main", { class: "stack" }, staleNotice(pages), announcements, content);
  patch(document.body, heading(), tabs(chosen), main, h("footer", null, freshnessNote(connection), controls()));
});
const queries = new Queries(connection.api, render, () => connection.online);
const ownQueries = link && new Queries(link.api, render, () => connection.online);

function offered() {
  return Object.keys(VIEWS).filter((view) => view !== "review" || connection.pages.event?.form !== "teams");
}

function heading() {
  const { event } = connection.pages;
  return h(
    "header",
    { class: "bar" },
    h(
      "div",
      { class: "named" },
      h("a", {
        class: "home",
        href: clubLink(connection.pages.copy?.club ?? pageClub(tournament)),
        "aria-label": t("front.home"),
        title: t("front.home"),
      }),
      h("h1", null, event?.name ?? "Topboard"),
    ),
    h(
      "div",
      { class: "row" },
      event?.round > 0 && !event.final && h("span", { key: "round" }, t("round_of", event)),
      roundClock(connection),
      event && h("span", { class: `badge ${event.final ? "good" : "warn"}` }, t(event.final ? "final" : "provisional")),
      connection.status !== "online" && connectionBadge(connection),
    ),
  );
}

/** @param {string} chosen */
function tabs(chosen) {
  const links = offered().map((view) =>
    h("a", { href: addressOf({ view }), "aria-current": view === chosen ? "page" : null }, t(`player.tab.${view}`)),
  );
  return h("nav", null, links);
}

/** @param {string} id */
function follow(id) {
  followed = id;
  dropEntrant();
  remember(`following:${tournament}`, id || null);
  scrollTo(0, 0);
  render();
}

addEventListener("hashchange", () => {
  if (takeEvent() !== tournament || here().own) location.reload();
  scrollTo(0, 0);
  render();
});
addEventListener("languagechange", render);
connection.addEventListener("change", render);
render();
