// The deals and their analysis. No card is shown here, since the director may be about to play them.

import { dayText } from "../../index/words.js";
import { h } from "../../lib/dom.js";
import { groupsOf } from "../../lib/groups.js";
import { t } from "../../lib/language.js";
import { boardRange } from "../../lib/seats.js";
import { aboutBoards } from "../../ui/fingerprint.js";
import { card, grid, note, row, warnings } from "../../ui/layout.js";
import { button, fileButton } from "../../ui/widgets.js";
import { noteTexts } from "../wording.js";
import { dealForm, fingerprintsCard, machineCard } from "./dealing.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";

/** @typedef {import("../desk.js").Desk} Desk */

const DEAL_FILES = ".pbn,.lin,.bri,.dge,.dup,.dlm,.xml,.txt";
const POLL_MS = 1500;
let poll = 0;

/** @param {Desk} desk */
export function dealsCard(desk) {
  const sessions = desk.query("stages")?.sessions ?? [];
  const draft = draftOf(desk, "deals", { session: sessions[0] ?? 1 });
  const session = sessions.includes(draft.get("session")) ? draft.get("session") : draft.base.session;
  const progress = desk.query("analysis", { session });
  const read = (/** @type {File} */ file) =>
    desk.attempt(async () => {
      draft.clear("preview");
      const query = { name: file.name, session };
      const { deals: _hands, ...found } = await desk.api.ask("POST deals/preview", query, file);
      draft.set("preview", { file, query, ...found });
    });
  const options = sessions.map((each) => /** @type {[number, string]} */ ([each, t("session", { session: each })]));
  const sure = t(sessions.length > 1 ? "setup.deals.remove.session" : "setup.deals.remove.sure", { session });
  const remove = async () =>
    (await desk.dialogs.confirm(sure, t("setup.remove"))) && desk.act({ type: "remove_deals", session });
  const dealing = desk.query("dealing", { session });
  const others = [
    fileButton(t("setup.deals.file"), DEAL_FILES, read),
    Boolean(progress?.total) && button(t("setup.deals.remove"), remove),
  ];
  return [
    card(
      t("setup.deals"),
      sessions.length > 1 &&
        grid(new Fields(draft, "deals").choice("session", options, { after: () => draft.clear("preview") })),
      progress && (progress.total ? analysis(desk, progress) : note(t("setup.deals.none"))),
      dealing && dealForm(desk, session, dealing, ...others),
      draft.get("preview") && preview(desk, draft),
    ),
    Boolean(dealing?.stored.length) && machineCard(desk, session),
    dealing && dealing.fingerprints.length > 0 && fingerprintsCard(desk, dealing.fingerprints),
  ];
}

/** One warning for each event. @param {Api.PlayedBefore[]} repeats */
function playedBefore(repeats) {
  return groupsOf(repeats, ({ event, day, session }) => `${event} ${day} ${session}`).map((own) => {
    const [{ name, day }] = own;
    const boards = own.map(({ board }) => board);
    const then = boardRange(own.map(({ as_board }) => as_board));
    return aboutBoards("setup.deals.played_before", boards, {
      event: [name, dayText(day)].filter(Boolean).join(", "),
      then,
    });
  });
}

/** @param {Desk} desk @param {import("./draft.js").Draft} draft */
function preview(desk, draft) {
  const { file, query, boards, replaces, missing, played_before, notes } = draft.get("preview");
  const store = () =>
    desk.attempt(async () => {
      await desk.api.ask("POST deals", query, file);
      draft.clear("preview");
    });
  const about = (/** @type {string} */ words, /** @type {number[]} */ some) =>
    some.length ? [aboutBoards(`setup.deals.${words}`, some)] : [];
  return h(
    "div",
    { class: "stack preview", key: "preview" },
    h("h3", null, about("found", boards)),
    warnings([
      ...playedBefore(played_before),
      ...about("replaces", replaces),
      ...about("missing", missing),
      ...noteTexts(notes),
    ]),
    row(
      button(t("setup.deals.store"), () => draft.once(store), { class: "primary" }),
      button(t("setup.cancel"), () => draft.clear("preview")),
    ),
  );
}

/** @param {Desk} desk @param {Api.AnalysisProgress} progress */
function analysis(desk, { available, running, done, without_leads, total, message }) {
  const whole = done - without_leads;
  clearTimeout(poll);
  if (running) poll = setTimeout(() => desk.queries.refresh(), POLL_MS);
  const start = () => desk.attempt(() => desk.api.ask("POST analysis"));
  return h(
    "div",
    { class: "stack", key: "analysis" },
    h(
      "p",
      { role: "status" },
      t("setup.deals.stored", { count: total }),
      " ",
      t("setup.deals.analysed", { done: running ? whole : done, total }),
    ),
    running && whole < total && h("progress", { max: total, value: whole, "aria-label": t("setup.deals.analyse") }),
    done < total && message && warnings([t(available ? "setup.deals.analysis_failed" : "setup.deals.no_analysis")]),
    available && !running && whole < total && row(button(t("setup.deals.analyse"), start)),
  );
}
