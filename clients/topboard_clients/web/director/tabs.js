// The tabs of an event that is being played.

import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { itemText } from "./wording.js";

export const ALWAYS_WATCHED = ["director/grid", "director/attention", "director/draft"];

/** @type {import("./desk.js").Tab[]} */
export const playTabs = [
  {
    id: "room",
    title: () => t("room.title"),
    pages: () => [],
    view: (desk) =>
      (desk.line.pages["director/attention"]?.items ?? []).map((/** @type {any} */ item) =>
        h("p", null, itemText(item)),
      ),
  },
];
