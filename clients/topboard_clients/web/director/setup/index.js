// All that a director does before and after play.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { entrantsView } from "./entrants.js";
import { filesView } from "./files.js";
import { firstMovement, movementView } from "./movement.js";
import { printView } from "./printing.js";
import { settingsView } from "./settings.js";

export { homeView } from "./home.js";
export { printPrompt } from "./printing.js";

/** @typedef {import("../desk.js").Desk} Desk */

const PAGES = ["edition", "reveal", "projectors", "lists"];

/** @type {import("../desk.js").Tab[]} */
export const setupTabs = Object.entries({
  entrants: entrantsView,
  movement: movementView,
  settings: settingsView,
  files: filesView,
  print: printView,
}).map(([id, view]) => ({
  id,
  title: () => t(`setup.tab.${id}`),
  pages: () => PAGES,
  // Until there is a seating, the movement is chosen on the first tab.
  shown: ({ connection }) =>
    id !== "movement" || Boolean(connection.pages.event.seated || connection.pages["director/draft"]),
  view: (/** @type {Desk} */ desk) => h("div", { class: "setup stack", key: id }, view(desk)),
}));

/** A tournament with no seating yet. @param {Desk} desk */
export function preparationView(desk) {
  return h("div", { class: "setup home", key: "preparation" }, firstMovement(desk));
}
