// From a qualifier to its finals, and a later correction there.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/language.js";
import { cappedTable, card, folded, grid, note, row, warnings } from "../ui/layout.js";
import { button } from "../ui/widgets.js";
import { awaiting } from "./parts.js";
import { draftOf } from "./setup/draft.js";
import { entrantCell, MOST_SHOWN } from "./setup/entry_list.js";
import { Fields } from "./setup/fields.js";
import { draftForm, submit } from "./setup/forms.js";

/** @typedef {import("./desk.js").Desk} Desk */

const POLL_MS = 10_000; // no page of this event changes when another one does
let poll = 0;

/** @type {import("./desk.js").View} */
export const finalsView = {
  id: "finals",
  pages: () => [],
  shown: ({ connection: { pages } }) => pages.event.seated > 0,
  draw(desk) {
    const known = desk.known("finals");
    const finals = known.answer?.finals;
    const content = finals ? (finals.length ? madeCard(desk, finals) : makingCard(desk)) : awaiting(known);
    return h("div", { class: "setup stack", key: "finals" }, content);
  },
};

/** @param {Desk} desk */
function makingCard(desk) {
  const { knockout } = desk.connection.pages.event;
  const draft = draftOf(desk, "finals", { places: "", rest: true, percent: knockout ? 0 : 50 });
  const fields = new Fields(draft, "finals");
  const { places, percent, rest } = draft.merged();
  /** @type {import("../lib/api.js").Params<"previews/finals">} */
  const wanted = { places: places.trim(), percent, rest: rest ? "yes" : "no" };
  const known = wanted.places ? desk.known("previews/finals", wanted) : undefined;
  const make = () =>
    desk.attempt(async () => {
      await desk.api.ask("POST finals", { ...wanted, language, id: draft.idFor(wanted) });
      draft.clear();
    });
  return card(
    t("view.finals"),
    draftForm(
      draft,
      make,
      note(t("setup.finals.hint")),
      grid(
        fields.text("places", { required: true, hint: true }),
        fields.number("percent", 0, 100, { required: true, hint: true }),
      ),
      fields.tick("rest"),
      known && (known.answer ? planned(known.answer) : awaiting(known)),
      row(submit(t("setup.finals.make"), draft, Boolean(known?.answer))),
    ),
  );
}

/** @param {Api.FinalsPreview} preview */
function planned({ finals, missing }) {
  const ties = finals.filter(({ qualifier: { last_place } }, at) => {
    const through = finals.slice(0, at + 1).reduce((sum, each) => sum + each.qualifier.entrants.length, 0);
    return last_place && through > last_place;
  });
  return [
    ...warnings(missing ? [t("setup.finals.missing", { count: missing })] : []),
    ...warnings(ties.map(({ letter, qualifier }) => t("setup.finals.tie", { letter, place: qualifier.last_place }))),
    ...finals.map(({ letter, qualifier: { entrants } }) =>
      folded(
        t("setup.finals.planned", { letter, count: entrants.length }),
        cappedTable(
          [t("number"), t("names")],
          entrants.slice(0, MOST_SHOWN).map((each) => [each.id, entrantCell(each)]),
        ),
      ),
    ),
  ];
}

/** @param {Desk} desk @param {Api.Final[]} finals */
function madeCard(desk, finals) {
  const item = (/** @type {Api.Final} */ { id, name, entrants, corrected }) =>
    h(
      "button",
      { class: "listed", key: id, onclick: () => desk.open(id) },
      h("b", null, h("bdi", null, name)),
      h("small", null, t("setup.finals.entrants", { count: entrants })),
      corrected && h("span", { class: "badge warn" }, t("setup.finals.corrected")),
    );
  return card(t("view.finals"), note(t("setup.finals.made")), finals.map(item));
}

/** In a final: what its qualifier has changed since, if anything. @param {Desk} desk */
export function correctionOf(desk) {
  if (!desk.connection.pages.event.qualifier) return undefined;
  clearTimeout(poll);
  poll = setTimeout(desk.redraw, POLL_MS);
  const { answer } = desk.queries.get("correction", {}, Math.floor(Date.now() / POLL_MS));
  return answer?.changes.length ? answer : undefined;
}

/** @param {Desk} desk @param {Api.Correction} correction */
export async function offerCorrection(desk, { qualifier, changes }) {
  const cell = (/** @type {Api.Entrant | null} */ entrant) => (entrant ? entrantCell(entrant) : t("correction.out"));
  const rows = changes.slice(0, MOST_SHOWN).map(({ id, before, after }) => [id, cell(before), cell(after)]);
  const answer = await desk.dialogs.show(t("correction.title"), (close) => [
    h("div", { class: "setup" }, cappedTable([t("number"), t("preview.before"), t("preview.after")], rows)),
    note(t("correction.hint")),
    h(
      "div",
      { class: "row actions" },
      button(t("correction.decline"), () => close("decline")),
      button(t("correction.take"), () => close("take"), { class: "primary" }),
    ),
  ]);
  if (answer && qualifier) await desk.act({ type: "set_qualifier", qualifier, decline: answer === "decline" });
}
