// A fingerprint of the deals, as the players and the director see it.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { boardRange } from "../lib/seats.js";
import { momentText } from "./freshness.js";
import { warnings } from "./layout.js";

/** A string whose `{boards}` are these. @param {string} key @param {number[]} boards @param {object} [values] */
export function aboutBoards(key, boards, values = {}) {
  return t(key, { boards: boardRange(boards), count: boards.length, ...values });
}

/** @param {Api.PublicFingerprint | Api.SessionFingerprint} made @param {boolean} several sessions @param {import("../lib/dom.js").Child} more */
export function fingerprintEntry({ fingerprint, at, session, boards, late, changed }, several, more) {
  const title = [several && t("session", { session }), aboutBoards("player.boards", boards), momentText(at)];
  return h(
    "div",
    { class: "stack" },
    h(
      "p",
      null,
      h("b", null, title.filter(Boolean).join(" · ")),
      h("code", { style: { display: "block", "word-break": "break-all" } }, fingerprint),
    ),
    warnings([
      ...(changed.length ? [aboutBoards("fingerprint.changed", changed)] : []),
      ...(late ? [t("fingerprint.late")] : []),
    ]),
    more,
  );
}
