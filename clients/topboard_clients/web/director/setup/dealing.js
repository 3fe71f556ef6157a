// Dealing a session's boards, and what goes out with them: the machine's file, the sheets and the fingerprints.

import { lastOf } from "../../lib/arrays.js";
import { recall, remember } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { DEAL_SHEETS } from "../../print/parts.js";
import { aboutBoards, fingerprintEntry } from "../../ui/fingerprint.js";
import { card, grid, link, note, row, warnings } from "../../ui/layout.js";
import { button, form } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { sheetAddress } from "./printing.js";

/** @typedef {import("../desk.js").Desk} Desk */

const USUAL_BOARDS = 32;
const MOST_BOARDS = 999;
const FORMATS = /** @type {const} */ (["pbn", "dup", "bri", "dge", "dlm"]);
const BLIND = "blind";

/**
 * One button, which deals what is lacking. Once nothing is, it asks before it deals again.
 * @param {Desk} desk @param {number} session @param {Api.Dealing} dealing
 * @param {import("../../lib/dom.js").Child[]} beside other buttons
 */
export function dealForm(desk, session, { due, stored, played }, ...beside) {
  const draft = draftOf(desk, `dealing/${session}`, {
    boards: lastOf(stored) ?? recall("boards_dealt") ?? USUAL_BOARDS,
  });
  const boards = due.length ? null : Math.min(Math.trunc(draft.get("boards") ?? 0), MOST_BOARDS);
  const wanted = boards === null ? due : Array.from({ length: boards }, (_, at) => at + 1);
  const unplayed = wanted.filter((board) => !played.includes(board));
  const lacking = unplayed.filter((board) => !stored.includes(board));
  const again = !lacking.length;
  const words = again ? t("setup.deals.again") : aboutBoards("setup.deals.deal", lacking);
  const isSure = async () => {
    const now = await desk.ask("dealing", { session }); // this tab does not follow the results
    if (!now) return false;
    const left = wanted.filter((board) => !now.played.includes(board));
    if (!left.length) return true; // the server refuses, and says why
    const begun = warnings(now.played.length ? [t("setup.deals.again.begun")] : []);
    const question = aboutBoards("setup.deals.again.sure", left);
    return desk.dialogs.confirm(question, words, [note(t("setup.deals.again.hint")), begun]);
  };
  const deal = async () => {
    if (again && !(await isSure())) return;
    if (boards) remember("boards_dealt", boards);
    await desk.attempt(() => desk.api.ask("POST dealing", { session, boards, again: again ? "yes" : "no" }));
  };
  const offered = !desk.connection.pages.event.final && unplayed.length > 0;
  return form(
    { key: "deal" },
    deal,
    boards !== null && grid(new Fields(draft, "deals").number("boards", 1, MOST_BOARDS, { required: true })),
    row(offered && h("button", { type: "submit", key: "deal", class: !again && "primary" }, words), ...beside),
  );
}

/** @param {Desk} desk @param {number} session */
export function machineCard(desk, session) {
  const draft = draftOf(desk, "machine", { format: recall("deal_format") ?? FORMATS[0] });
  const chosen = draft.get("format");
  /** @type {import("./fields.js").Option[]} */
  const options = FORMATS.map((format) => [format, format.toUpperCase()]);
  options.splice(2, 0, BLIND);
  const after = () => remember("deal_format", draft.get("format"));
  const params = chosen === BLIND ? /** @type {const} */ ({ format: "dup", blind: "yes" }) : { format: chosen };
  const download = () => desk.download("dealing/file", { session, ...params });
  return card(
    t("setup.deals.machine"),
    grid(new Fields(draft, "deals").choice("format", options, { after })),
    row(
      button(t("setup.deals.download"), download),
      DEAL_SHEETS.map((sheet) => link(sheetAddress(desk, sheet, { session }), t(`print.${sheet}`))),
    ),
    note(t("setup.deals.machine.hint")),
  );
}

/** @param {Desk} desk @param {Api.SessionFingerprint[]} fingerprints */
export function fingerprintsCard(desk, fingerprints) {
  const entry = (/** @type {Api.SessionFingerprint} */ made) => {
    const download = () => desk.download("dealing/fingerprints/{fingerprint}", { fingerprint: made.fingerprint });
    const text = made.has_text && row(button(t("fingerprint.download"), download));
    return fingerprintEntry(made, false, text);
  };
  return card(t("fingerprint.title"), note(t("setup.deals.fingerprints")), fingerprints.map(entry).reverse());
}
