// Sheets for paper. Each is the event as it stood when the sheet was opened.

import { knownKey } from "../director/keyring.js";
import { ApiClient, ApiError } from "../lib/api.js";
import { fromAddress } from "../lib/device.js";
import { h, patch } from "../lib/dom.js";
import { refusalText, t } from "../lib/language.js";
import { controls } from "../ui/controls.js";
import { withValue } from "../ui/widgets.js";
import { guideCards, tableCards } from "./cards.js";
import { blankTravellers, scoreSlips } from "./forms.js";
import { curtainCards, handRecord } from "./hands.js";
import { BEFORE_PLAY, sheetsFor } from "./parts.js";
import { permanentCards } from "./permanent.js";
import { prizes } from "./prizes.js";
import { ranking } from "./ranking.js";
import { scorecards } from "./scorecards.js";
import { chosenSession, sessionMenu, sessionsFor } from "./sessions.js";
import { startingSeats } from "./starts.js";
import { butler, matches } from "./teams.js";
import { travellers } from "./travellers.js";

/**
 * @typedef {object} Source
 * @property {ApiClient} api
 * @property {Api.Pages} pages
 * @property {number | null} session the one that is chosen of several, or null for the whole event
 * @property {boolean} several whether there are sessions to tell apart
 * @property {Api.SectionCards[]} sections the seating of what is chosen
 */

/**
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {(source: Source) => Promise<() => Child>} Sheet it gathers what it needs, and can then be drawn in any language
 */

/** @type {Record<string, Sheet>} */
const SHEETS = {
  tables: tableCards,
  guides: guideCards,
  starts: startingSeats,
  blank_travellers: blankTravellers,
  slips: scoreSlips,
  ranking,
  prizes,
  travellers,
  scorecards,
  matches,
  butler,
  hands: handRecord,
  curtains: curtainCards,
};

const key = knownKey();
const { tournament } = fromAddress();
const fragment = new URLSearchParams(location.hash.slice(1));
const wanted = fragment.get("sheet") ?? "";
const forClub = wanted === "permanent";
const sheet = forClub || Object.keys(SHEETS).includes(wanted) ? wanted : "tables";
let eventName = "";
let offered = [sheet];
/** @type {number[]} */
let sessions = [];
/** @type {number | null} */
let session = null;
let ready = false;
/** @type {() => Child} */
let content = () => h("p", { class: "muted", role: "status" }, t("setup.working"));

/** @param {string} name of a parameter in the address */
function choosing(name) {
  return withValue((value) => {
    fragment.set(name, value);
    location.hash = String(fragment);
  });
}

function render() {
  document.title = [eventName, t(`print.${sheet}`)].filter(Boolean).join(" · ");
  const options = offered.map((value) => h("option", { value, key: value }, t(`print.${value}`)));
  const main = h("main", { class: `sheet-${sheet}`, tabindex: 0 }, content()); // so that keys can scroll a wide sheet
  patch(
    document.body,
    h(
      "header",
      { class: "bar" },
      !main.querySelector("h1") && h("h1", { class: "unseen" }, "Topboard"), // cards and slips have no heading over them all
      h(
        "div",
        { class: "row" },
        h("select", { value: sheet, onchange: choosing("sheet"), "aria-label": t("print.sheet") }, options),
        sessions.length > 0 && sessionMenu(sessions, session, choosing("session")),
        h("button", { disabled: !ready, onclick: () => window.print() }, t("print.print")),
      ),
      controls(),
    ),
    main,
  );
}

/** @param {ApiClient} api */
async function ofEvent(api) {
  const asked = Promise.all(["event", "names"].map((page) => api.ask("pages/{page}", { page })));
  const [event, names] = /** @type {[Api.EventPage, Record<string, Api.NamedThroughout>]} */ (await asked);
  eventName = event.name;
  offered = sheetsFor(event);
  const { sections: all } = await api.ask("movement");
  sessions = sessionsFor(sheet, all);
  session = chosenSession(sheet, all, fragment.get("session"), event.round);
  const sections = all.filter((section) => !session || section.session === session);
  if (BEFORE_PLAY.includes(sheet) && !sections.length) return () => h("p", null, t("setup.print.unseated"));
  return SHEETS[sheet]({ api, pages: { event, names }, session, several: sessions.length > 0, sections });
}

async function gather() {
  try {
    if (!(tournament || forClub) || !key) throw new ApiError({ code: "not_from_director" });
    const api = new ApiClient(key, tournament);
    content = await (forClub ? permanentCards(api, fragment) : ofEvent(api));
    ready = true;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    content = () => h("p", { class: "notice bad", role: "alert" }, refusalText(error));
  }
  render();
}

window.addEventListener("languagechange", render);
window.addEventListener("hashchange", () => location.reload());
render();
gather();
