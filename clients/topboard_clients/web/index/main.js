// A club's public pages. They need no key. A server with just one evening shows only that, and the box for a table's code.

import { ApiClient } from "../lib/api.js";
import { FIRST_CLUB, today } from "../lib/club.js";
import { coalesced, h, patch } from "../lib/dom.js";
import { refusalText, t } from "../lib/language.js";
import { Queries } from "../lib/queries.js";
import { controls } from "../ui/controls.js";
import { freshnessLine } from "../ui/freshness.js";
import { addressOf, amend, here } from "./address.js";
import { TableCode } from "./code.js";
import { eventsView } from "./events.js";
import { homeView, isPlain } from "./home.js";
import { ladderView, seriesView } from "./ladder.js";
import { missing } from "./parts.js";
import { playerView } from "./player.js";
import { pointsView } from "./points.js";
import { playersView } from "./search.js";

/**
 * @typedef {object} Visit
 * @property {Api.FrontPage} front
 * @property {Queries["get"]} ask a query, again every minute
 * @property {Api.ClubCopy | undefined} copy what the halls' laptops have published here
 * @property {TableCode} code
 * @property {() => void} render
 */

const FRONT_EVERY_MS = 10_000;
const OTHERS_EVERY = 6; // times that the front page is asked for
/** @type {Record<string, (visit: Visit) => import("../lib/dom.js").Child>} */
const TABS = { home: homeView, events: eventsView, series: seriesView, players: playersView, points: pointsView };

const api = new ApiClient();
const render = coalesced(draw);
const queries = new Queries(api, render, () => true);
const code = new TableCode(api, render);
let ticks = 0;
let isCopy = false;

function draw() {
  const asked = queries.get("club/front", { today: today() }, ticks);
  const { answer: copy, error } = queries.get("club/copy", {}, Math.floor(ticks / (isCopy ? 1 : OTHERS_EVERY)));
  isCopy = Boolean(copy?.copied);
  const front = copy || error ? asked.answer : undefined; // or a copy would show the box for a table's code at first
  let trouble = asked.refused ? undefined : asked.error;
  /** @type {Visit["ask"]} */
  const ask = (route, params) => {
    const known = queries.get(route, params, Math.floor(ticks / OTHERS_EVERY));
    if (!known.refused) trouble ??= known.error;
    return known;
  };
  const { player, series, tab: named, publish } = here();
  const tab = player ? "players" : series ? "series" : (Object.keys(TABS).find((each) => each === named) ?? "home");
  const view = player ? playerView : series ? ladderView : TABS[tab];
  const content = code.scanned
    ? code.box()
    : asked.refused
      ? missing(t("front.no_club"), "/")
      : front
        ? view({ front, copy, ask, code, render })
        : trouble && code.box();
  const name = front ? front.name || (front.id === FIRST_CLUB ? "Topboard" : front.id) : "Topboard";
  patch(
    document.body,
    h("header", { class: "bar" }, h("h1", null, h("bdi", null, name))),
    front && !code.scanned && (tab !== "home" || !isPlain(front)) && tabs(front, tab),
    h(
      "main",
      { class: "stack", tabindex: -1 },
      trouble && h("p", { class: "notice warn", role: "status", key: "trouble" }, troubleText(trouble, !!front)),
      publish && h("p", { class: "notice warn", key: "pairing" }, t("copy.pairing_link")),
      content,
    ),
    h("footer", null, copy?.copied && freshnessLine(copy), controls()),
  );
  document.title = [document.querySelector("main .title")?.textContent, name].filter(Boolean).join(" · ");
}

/** @param {import("../lib/api.js").ApiError} error @param {boolean} shown whether there is anything on the page */
function troubleText(error, shown) {
  return shown ? t("front.out_of_date") : refusalText(error.code ? error : { code: "offline" });
}

/** Only those that have something in them. @param {Api.FrontPage} front @param {string} chosen */
function tabs(front, chosen) {
  const filled = { series: front.series > 0, players: front.has_players, points: front.has_master_points };
  const links = Object.keys(TABS)
    .filter((tab) => tab === chosen || (Reflect.get(filled, tab) ?? true))
    .map((tab) =>
      h(
        "a",
        { key: tab, href: addressOf(tab === "home" ? {} : { tab }), "aria-current": tab === chosen ? "page" : null },
        t(`front.tab.${tab}`),
      ),
    );
  return h("nav", { class: "tabs" }, links);
}

/** A card's code leaves the address at once, so that it is neither passed on nor found with Back. */
function takeCard() {
  const { card } = here();
  if (card === undefined) return code.giveUp();
  amend({ card: null });
  code.open(card, true);
}

function tick() {
  if (document.hidden) return;
  ticks++;
  render();
}

// The browser would restore the scroll before the page is drawn.
addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest("a")) history.replaceState({ scroll: scrollY }, "");
});
addEventListener("hashchange", () => {
  takeCard();
  draw();
  document.querySelector("main")?.focus({ preventScroll: true });
  if (history.state || !here().open) scrollTo(0, history.state?.scroll ?? 0);
});
addEventListener("languagechange", render);
document.addEventListener("visibilitychange", () => document.hidden || queries.refresh());
setInterval(tick, FRONT_EVERY_MS);
takeCard();
render();
