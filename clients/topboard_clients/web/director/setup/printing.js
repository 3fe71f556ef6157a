// The way to the printed sheets.

import { queryString } from "../../lib/api.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { BEFORE_PLAY, sheetsFor } from "../../print/parts.js";
import { card, link, note, row } from "../../ui/layout.js";
import { keysFor } from "../keyring.js";
import { noTabletYet } from "./network.js";
import { projectorAddress } from "./projectors.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk @param {string} sheet @param {Record<string, unknown>} [more] */
export function sheetAddress(desk, sheet, more = {}) {
  const key = keysFor(desk.api.club)[0] === desk.key ? "" : desk.key; // a browser may print the address in the margin
  return `/print#${queryString({ t: desk.api.tournament, key, sheet, ...more })}`;
}

/** @param {Desk} desk @param {"before" | "after"} play */
export function sheetsCard(desk, play) {
  const { event } = desk.connection.pages;
  const item = (/** @type {string} */ sheet) =>
    h("div", { class: "offer" }, link(sheetAddress(desk, sheet), t(`print.${sheet}`)), note(t(`setup.print.${sheet}`)));
  const sheets = sheetsFor(event).filter(
    (sheet) => (BEFORE_PLAY.includes(sheet) || sheet === "curtains") === (play === "before"),
  );
  return card(t("setup.tab.print"), event.seated ? sheets.map(item) : note(t("setup.print.unseated")));
}

/** @param {Desk} desk */
export function tableCardsLink(desk) {
  return link(sheetAddress(desk, "tables"), t("setup.prompt.print"));
}

/** What to do once round 1 is seated. @param {Desk} desk */
export function printPrompt(desk) {
  const projector = projectorAddress(desk);
  const { movements = [], plan } = desk.query("stages") ?? {};
  const shape =
    movements[0] ?? (plan && { ...plan, kind: desk.connection.pages.event.form === "teams" ? "swiss" : "monrad" });
  const chosen = shape?.rounds && [
    t(`setup.kind.${shape.kind}`),
    t("setup.shape", { ...shape, count: shape.rounds }),
    t("setup.advice.boards", { boards: shape.rounds * shape.boards_per_round }),
  ];
  const tab = (/** @type {string} */ id, /** @type {string} */ words) => h("a", { href: desk.link(id) }, t(words));
  return h(
    "div",
    { class: "setup", key: "prompt" },
    card(
      t("setup.prompt"),
      chosen && h("p", { key: "chosen" }, h("b", null, chosen.join(" · ")), " ", tab("draw", "setup.prompt.change")),
      h("p", { class: "muted" }, t("setup.prompt.hint"), " ", tab("results", "setup.prompt.no_tablets")),
      row(
        movements.length > 0 && link(sheetAddress(desk, "guides"), t("setup.prompt.guides")),
        projector && link(projector, t("setup.projector.open")),
      ),
      noTabletYet(desk),
    ),
  );
}
