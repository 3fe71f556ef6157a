// The views for all that a director does before and after play.

import { h } from "../../lib/dom.js";
import { bridgematesCard } from "../bridgemates.js";
import { bridgewebsCard } from "../bridgewebs.js";
import { filingCard } from "../club/filing.js";
import { dealsCard } from "./deals.js";
import { filesCards } from "./files.js";
import { networkCards } from "./network.js";
import { sheetsCard } from "./printing.js";
import { projectorCards } from "./projectors.js";
import { revealCard } from "./reveal.js";
import { scoringCards } from "./scoring.js";
import { eventCard, formCard } from "./settings.js";
import { sharingCards } from "./sharing.js";

/** @typedef {import("../desk.js").View} View */

const PAGES = ["edition", "reveal", "projectors", "lists"];

/** @param {string} id @param {View["draw"]} cards @returns {View} */
function view(id, cards) {
  return { id, pages: () => PAGES, draw: (desk) => h("div", { class: "setup stack", key: id }, cards(desk)) };
}

export const cardsView = view("print", (desk) => sheetsCard(desk, "before"));
export const bridgematesView = view("bridgemates", bridgematesCard);
export const dealsView = view("deals", dealsCard);
/** @type {View} */
export const filesView = {
  ...view("files", (desk) => [bridgewebsCard(desk), sheetsCard(desk, "after"), ...filesCards(desk)]),
  pages: () => PAGES.filter((page) => page !== "edition"), // what it says of master points changes with the results
};
export const sharingView = view("share", sharingCards);
export const settingsViews = [
  view("settings", scoringCards),
  view("reveal", revealCard),
  view("projectors", projectorCards),
  view("network", networkCards),
  view("event", (desk) => [eventCard(desk), formCard(desk), filingCard(desk)]),
];
