// The tabs, in the order that an evening goes, and the views under each. An address names a view.

import { ATTENTION_PAGES, matters } from "./attention.js";
import { CLUB_TABS } from "./club/tabs.js";
import { fieldView } from "./field.js";
import { finalsView } from "./finals.js";
import { historyView } from "./history.js";
import { matchesView } from "./matches.js";
import { isSeated } from "./parts.js";
import { prizesView } from "./prizes.js";
import { rankingView } from "./ranking.js";
import { resultsView } from "./results.js";
import { roomView } from "./room.js";
import { seatingView } from "./seating.js";
import { bridgematesView, cardsView, dealsView, filesView, settingsViews, sharingView } from "./setup/index.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./desk.js").View} View
 * @typedef {{id: string, views: View[], count?: (desk: Desk) => number}} Tab `count` is of things waiting there
 */

export const ALWAYS_WATCHED = [...ATTENTION_PAGES, "director/draft", "director/presence", "director/ceremony"];

/** @type {Tab[]} */
const TABS = [
  { id: "players", views: [fieldView] },
  { id: "seating", views: [seatingView, cardsView, dealsView, bridgematesView] },
  { id: "room", views: [roomView], count: (desk) => matters(desk).length },
  { id: "results", views: [resultsView, matchesView, historyView] },
  { id: "ranking", views: [rankingView, finalsView, prizesView, filesView, sharingView] },
  { id: "settings", views: settingsViews },
];

const OF_A_SCORER = ["events", "results", "matches", "history", "ranking"];

/** Names that are in people's bookmarks. @type {Record<string, string>} */
const OLD_NAMES = { entrants: "field", movement: "draw", prepare: "draw" };

/** With only the views that this event has, and that this key may use. @param {Desk} desk @returns {Tab[]} */
export function tabsOf(desk) {
  const open = (/** @type {View} */ view) => desk.may("director") || OF_A_SCORER.includes(view.id);
  const all = (desk.connection ? TABS : CLUB_TABS).map((tab) => ({
    ...tab,
    views: tab.views.filter((view) => open(view) && (view.shown?.(desk) ?? true)),
  }));
  return all.filter(({ views }) => views.length);
}

/** The view that an address names, or else the one to begin on. @param {Desk} desk @param {Tab[]} tabs @param {string | null} name */
export function viewNamed(desk, tabs, name) {
  const views = tabs.flatMap((tab) => tab.views);
  const named = (/** @type {string} */ wanted) => views.find(({ id }) => id === wanted);
  return (
    named(OLD_NAMES[name ?? ""] ?? name) ?? (desk.connection && named(isSeated(desk) ? "room" : "draw")) ?? views[0]
  );
}
