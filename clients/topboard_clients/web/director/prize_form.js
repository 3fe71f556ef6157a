// Listing the prizes: a row for each list, with its amounts in one box.

import { h } from "../lib/dom.js";
import { listTitle } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { prizeList } from "../lib/prizes.js";
import { card, folded, grid, note, row, warnings } from "../ui/layout.js";
import { button, listed } from "../ui/widgets.js";
import { draftOf } from "./setup/draft.js";
import { Fields } from "./setup/fields.js";
import { savedForm } from "./setup/forms.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./setup/draft.js").Draft} Draft
 * @typedef {import("./setup/draft.js").Typed} Typed
 */

const BLANK = {
  list: "ranking",
  field: null,
  values: "",
  description: "",
  indivisible: false,
  in_addition: false,
  minimum_entry: null,
};
const AMOUNT = /^(0|[1-9]\d*)(\.\d\d?)?$/; // so that the `000` of `1,000` is not taken for a prize

/** @type {Api.Prizes[]} the list that the draft lies over. It stands still during an edit, since rows go by position. */
let began = [];
/** @type {Api.PrizeList | undefined} an answer from before the last save */
let outdated;

/** @param {Desk} desk @param {Api.PrizeList} answer */
export function prizeForm(desk, answer) {
  const draft = draftOf(desk, "prizes", rowsOf(began));
  if (!draft.differs && answer !== outdated && JSON.stringify(began) !== JSON.stringify(answer.prizes)) {
    began = answer.prizes;
    draft.changes.clear();
    draft.base = rowsOf(began);
  }
  const rows = Object.entries(draft.merged());
  const kept = rows.filter(([, each]) => !each.removed);
  const add = () => {
    const list = answer.lists.find((name) => kept.every(([, each]) => each.list !== name)) ?? BLANK.list;
    for (const [name, value] of Object.entries({ ...BLANK, list })) draft.set(`${rows.length}.${name}`, value);
  };
  return card(
    t("prizes.title"),
    note(t("prizes.help")),
    savedForm(
      desk,
      draft,
      () => save(desk, draft, answer),
      kept.map(([at, each]) => prizeRow(draft, at, each, answer)),
      row(button(t("prizes.add"), add)),
    ),
  );
}

/** By position. @param {Api.Prizes[]} prizes @returns {Typed} */
function rowsOf(prizes) {
  const rows = prizes.map((each) => ({
    ...each,
    values: each.values.join(", "),
    minimum_entry: each.minimum_entry || null,
  }));
  return { ...(rows.length ? rows : [BLANK]) };
}

/** @param {Draft} draft @param {string} at @param {Typed} typed @param {Api.PrizeList} answer */
function prizeRow(draft, at, typed, answer) {
  const fields = new Fields(draft, "prizes");
  const words = (/** @type {string} */ name) => ({ words: `prizes.${name}` });
  const same = answer.lists.find((name) => name.toLowerCase() === typed.list.toLowerCase());
  const lists = new Set([...answer.lists.map((name) => (name === same ? typed.list : name)), typed.list]);
  const sides = new Set([...(answer.fields[same ?? ""] ?? []), ...(typed.field ? [typed.field] : [])]);
  const kind = typed.indivisible ? "worth" : "values";
  // With no worth, a cup would otherwise pass down to the first who has won nothing.
  const asTrophy = () => typed.values.trim() || draft.set(`${at}.in_addition`, draft.get(`${at}.indivisible`));
  const conditions = [
    typed.description,
    typed.in_addition && t("setup.prizes.in_addition"),
    typed.minimum_entry && `${t("setup.prizes.minimum_entry")} ${typed.minimum_entry}`,
  ];
  return h(
    "fieldset",
    { class: "preview stack", key: at, "aria-label": prizeList(/** @type {Api.PrizeView} */ (typed)) },
    grid(
      fields.choice(
        `${at}.list`,
        [...lists].map((list) => [list, prizeList({ list })]),
        { ...words("list"), after: () => draft.set(`${at}.field`, null) },
      ),
      fields.text(`${at}.values`, { ...words(kind), placeholder: t(`setup.prizes.${kind}.example`) }),
      (sides.size > 1 || typed.field) &&
        fields.choice(
          `${at}.field`,
          [null, ...[...sides].map((side) => /** @type {[string, string]} */ ([side, listTitle(side)]))],
          words("field"),
        ),
    ),
    folded(
      t("prizes.options"),
      fields.tick(`${at}.indivisible`, { ...words("indivisible"), after: asTrophy }),
      fields.tick(`${at}.in_addition`, words("in_addition")),
      grid(
        fields.text(`${at}.description`, { ...words("description"), maxlength: 100, required: typed.indivisible }),
        fields.number(`${at}.minimum_entry`, 0, 20_000, words("minimum_entry")),
      ),
    ),
    h("small", { key: "conditions" }, conditions.filter(Boolean).join(" · ")),
    button("×", () => draft.set(`${at}.removed`, true), {
      class: "remove",
      "aria-label": t("setup.remove"),
      title: t("setup.remove"),
    }),
  );
}

/** @param {Desk} desk @param {Draft} draft @param {Api.PrizeList} answer */
async function save(desk, draft, answer) {
  const filled = (/** @type {Typed} */ each) => !each.removed && `${each.values}${each.description}`.trim();
  const rows = Object.values(draft.merged()).filter(filled);
  const wrong = rows.flatMap((each) => listed(each.values)).find((text) => !AMOUNT.test(text));
  if (wrong) {
    desk.say(t("prizes.bad_amount", { text: wrong }), "bad");
    return false;
  }
  const changed = answer !== outdated && JSON.stringify(answer.prizes) !== JSON.stringify(began);
  if (changed && !(await desk.dialogs.confirm(t("desk.sure"), t("desk.anyway"), warnings([t("prizes.changed")]))))
    return false;
  const prizes = rows.map((each) => ({
    ...each,
    values: listed(each.values).length ? listed(each.values).map(Number) : [0],
    minimum_entry: each.minimum_entry ?? 0,
  }));
  if (!(await desk.act({ type: "set_prizes", prizes }))) return false;
  [began, outdated] = [prizes, answer];
  return true;
}
