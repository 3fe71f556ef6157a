// The tie-breaks, in the order that they are tried.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { grid, note, row } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { Draft } from "./draft.js";
import { Fields } from "./fields.js";

const NAMES = ["koya", "direct_encounter", "buchholz", "sonneborn_berger", "wins", "imp_quotient"];
const USUAL = { limit: 50, stepwise: null, cut_lowest: 0, cut_highest: 0, half_for_draw: false };

/** @param {Draft} rules @param {string} method */
export function tiebreakList(rules, method) {
  /** @type {Api.Tiebreak[]} */
  const list = rules.get("tiebreaks");
  const names = NAMES.filter((name) => name !== "imp_quotient" || !["matchpoints", "board_a_match"].includes(method));
  const splice = (/** @type {number} */ at, /** @type {number} */ count, /** @type {object[]} */ ...fresh) => {
    const changed = [...rules.get("tiebreaks")];
    changed.splice(at, count, ...fresh);
    rules.set("tiebreaks", changed);
  };
  const item = (/** @type {Api.Tiebreak} */ tiebreak, /** @type {number} */ at) => {
    const draft = new Draft(() => splice(at, 1, draft.merged()));
    draft.base = tiebreak;
    const name = t(`setup.tiebreak.${tiebreak.name}`);
    const named = (/** @type {string} */ words) => ({ "aria-label": `${t(`setup.${words}`)}: ${name}` });
    return h(
      "li",
      { class: "stack" },
      row(
        h("b", null, `${at + 1}. ${name}`),
        button(t("setup.tiebreak.up"), () => splice(at - 1, 2, tiebreak, list[at - 1]), {
          disabled: at === 0,
          ...named("tiebreak.up"),
        }),
        button(t("setup.remove"), () => splice(at, 1), named("remove")),
      ),
      details(new Fields(draft, `tiebreak${at}`), tiebreak.name),
    );
  };
  const onchange = (/** @type {Event} */ event) => {
    const box = /** @type {HTMLSelectElement} */ (event.currentTarget);
    if (box.value) splice(list.length, 0, { ...USUAL, name: box.value });
    box.value = "";
  };
  return h(
    "div",
    { class: "stack", key: "tiebreaks" },
    h("h3", null, t("setup.tiebreaks")),
    list.length ? h("ol", { class: "tiebreaks" }, list.map(item)) : note(t("setup.tiebreaks.none")),
    row(
      h(
        "select",
        { onchange, "aria-label": t("setup.tiebreaks.add") },
        h("option", { value: "" }, t("setup.tiebreaks.add")),
        names.map((name) => h("option", { key: name, value: name }, t(`setup.tiebreak.${name}`))),
      ),
    ),
  );
}

/** @param {Fields} fields @param {string} name */
function details(fields, name) {
  const number = (/** @type {string} */ path, /** @type {number} */ most, step = "1") =>
    fields.number(path, 0, most, { words: `tiebreak.${path}`, required: true, step });
  if (name === "koya") {
    const steps = fields.choice("stepwise", [null, "extended", "reduced"], { words: "tiebreak.stepwise" });
    return grid(number("limit", 100, "any"), steps);
  }
  if (name === "buchholz") return grid(number("cut_lowest", 99), number("cut_highest", 99));
  return name === "wins" && fields.tick("half_for_draw", { words: "tiebreak.half_for_draw" });
}
