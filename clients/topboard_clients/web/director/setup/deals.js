// The deals and their analysis. No card is shown here, since the director may be about to play them.

import { call } from "../../shared/api.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { boardRange } from "../../shared/seats.js";
import { act, asked, attempt, own, queryString, refresh } from "./asking.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { button, card, fileButton, grid, note, row, warnings } from "./parts.js";

/** @typedef {import("./asking.js").Desk} Desk */

const POLL_MS = 1500;
let poll = 0;

/** @param {Desk} desk */
export function dealsCard(desk) {
  const draft = draftOf(desk, "deals", { session: 1 });
  const progress = asked(desk, "analysis");
  /** @type {number[]} */
  const sessions = asked(desk, "stages")?.sessions ?? [];
  const read = (/** @type {File} */ file) =>
    attempt(desk, async () => {
      draft.clear("preview");
      const query = queryString({ name: file.name, session: draft.get("session") });
      const { deals: _hands, ...found } = await call(own(desk, `deals/preview?${query}`), desk.key, file);
      draft.set("preview", { file, query, ...found });
    });
  const options = sessions.map((session) => /** @type {[number, string]} */ ([session, t("session", { session })]));
  const remove = async () =>
    (await desk.dialogs.confirm(t("setup.deals.remove.sure"), t("setup.remove"))) &&
    act(desk, { type: "remove_deals", session: sessions.length > 1 ? draft.get("session") : null });
  return card(
    "deals",
    progress && (progress.total ? analysis(desk, progress) : note("deals.none")),
    sessions.length > 1 &&
      grid(new Fields(draft, "deals").choice("session", options, { after: () => draft.clear("preview") })),
    row(fileButton("deals.file", ".pbn", read), progress?.total > 0 && button("deals.remove", remove)),
    draft.get("preview") && preview(desk, draft),
  );
}

/** @param {Desk} desk @param {import("./draft.js").Draft} draft */
function preview(desk, draft) {
  const { file, query, boards, replaces, missing, notes } = draft.get("preview");
  const store = () =>
    attempt(desk, async () => {
      await call(own(desk, `deals?${query}`), desk.key, file);
      draft.clear("preview");
    });
  const about = (/** @type {string} */ words, /** @type {number[]} */ some) =>
    some.length ? [t(`setup.deals.${words}`, { boards: boardRange(some) })] : [];
  return h(
    "div",
    { class: "stack preview", key: "preview" },
    h("h3", null, about("found", boards)),
    warnings([...about("replaces", replaces), ...about("missing", missing), ...notes]),
    row(
      button("deals.store", () => draft.once(store), { class: "primary" }),
      button("cancel", () => draft.clear("preview")),
    ),
  );
}

/** @param {Desk} desk @param {{available: boolean, running: boolean, done: number, total: number, message: string}} progress */
function analysis(desk, { available, running, done, total, message }) {
  clearTimeout(poll);
  if (running) poll = setTimeout(() => refresh(desk), POLL_MS);
  const start = () => attempt(desk, () => call(own(desk, "analysis"), desk.key, {}));
  return h(
    "div",
    { class: "stack", key: "analysis" },
    h(
      "p",
      { role: "status" },
      t("setup.deals.stored", { count: total }),
      " ",
      t("setup.deals.analysed", { done, total }),
    ),
    running && h("progress", { max: total, value: done, "aria-label": t("setup.deals.analyse") }),
    done < total && message && warnings([available ? message : t("setup.deals.no_analysis")]),
    available && !running && done < total && row(button("deals.analyse", start)),
  );
}
