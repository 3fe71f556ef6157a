// The club's static site: writing it in the server's data folder, and downloading it.

import { h } from "../../lib/dom.js";
import { language, t } from "../../lib/language.js";
import { card, folded, note, row } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { copyBox } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

const MOST_LISTED = 100;

/** @type {{working: boolean, outcome: Api.SiteWritten | null}} */
const run = { working: false, outcome: null };

/** @param {Desk} desk */
export function staticSiteCard(desk) {
  if (!desk.may("director")) return null;
  const busyWith = (/** @type {() => Promise<unknown>} */ work) => async () => {
    run.working = true;
    desk.redraw();
    await work().finally(() => {
      run.working = false;
      desk.redraw();
    });
  };
  const write = async () => {
    run.outcome = null;
    run.outcome = await desk.ask("POST club/site", { language });
  };
  const zip = () => desk.download("club/site.zip", { language });
  const props = { disabled: run.working };
  return card(
    t("site.title"),
    note(t("site.help")),
    row(button(t("site.write"), busyWith(write), props), button(t("site.download"), busyWith(zip), props)),
    run.working && note(t("site.working")),
    h("div", { class: "stack", role: "status" }, !run.working && outcome(desk, run.outcome)),
  );
}

/** @param {Desk} desk @param {Api.SiteWritten | null} site */
function outcome(desk, site) {
  if (!site) return null;
  const { folder, written, unchanged, removed } = site;
  return [
    h("p", { class: "notice good" }, t("site.done", { written: written.length, unchanged, removed: removed.length })),
    folder && copyBox(desk, t("site.folder"), folder),
    note(t(folder ? "site.folder.help" : "site.folder.hidden")),
    written.length + removed.length > 0 &&
      folded(t("site.changes"), listed(t("site.written"), written), listed(t("site.removed"), removed)),
  ];
}

/** @param {string} heading @param {string[]} paths */
function listed(heading, paths) {
  const more = paths.length > MOST_LISTED && ` ${t("site.more", { count: paths.length - MOST_LISTED })}`;
  return paths.length > 0 && h("p", null, h("b", null, `${heading}: `), paths.slice(0, MOST_LISTED).join(", "), more);
}
