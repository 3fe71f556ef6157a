// The ways in which a club's results reach the web. Each has a card, in a file of its own.

import { h } from "../../lib/dom.js";
import { bridgewebsAccountCard } from "./bridgewebs.js";
import { embedCard } from "./embed_card.js";
import { liveCard } from "./live.js";
import { sourcesCard } from "./sources.js";
import { staticSiteCard } from "./static_site.js";

/** @type {((desk: import("../desk.js").Desk) => import("../../lib/dom.js").Child)[]} */
const CARDS = [liveCard, embedCard, staticSiteCard, bridgewebsAccountCard, sourcesCard];

/** @type {import("../desk.js").View} */
export const publishingView = {
  id: "publishing",
  pages: () => [],
  draw: (desk) => h("div", { class: "setup stack", key: "publishing" }, ...CARDS.map((card) => card(desk))),
};
