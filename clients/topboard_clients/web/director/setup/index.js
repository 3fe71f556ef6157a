// Setting up an event.

import { h } from "../../shared/dom.js";
import { t } from "../../shared/language.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @type {import("../desk.js").Tab[]} */
export const setupTabs = [];

/** @type {(desk: Desk) => import("../../shared/dom.js").Child} */
export const homeView = () => h("a", { href: "/" }, t("desk.all_events"));

export const preparationView = homeView;

/** @type {(desk: Desk) => import("../../shared/dom.js").Child} */
export const printPrompt = () => null;
