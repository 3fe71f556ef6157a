// Changing the rules of scoring, and asking first about the amounts that cannot be converted.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { note } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { changeLine, otherLines } from "../change_words.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk @param {{preset?: string, rules?: Record<string, unknown>}} change @returns {Promise<boolean>} whether it was made */
export async function changeRules(desk, change) {
  const command = { type: /** @type {const} */ ("change_rules"), ...change };
  const tried = await desk.ask("POST preview", {}, command);
  if (!tried) return false;
  if (tried.verdict.code !== "scale_changed") return desk.act(command);
  const cleared = await desk.ask("POST preview", {}, { ...command, amounts: "clear" });
  const amounts = cleared && (await keepOrClear(desk, cleared.others));
  return Boolean(amounts) && desk.act({ ...command, amounts });
}

/** @param {Desk} desk @param {Api.OtherChange[]} clearing what would change if they were cleared */
async function keepOrClear(desk, clearing) {
  const amounts = clearing.filter(({ kind }) => kind === "entrant" || kind === "adjustment");
  const percentages = amounts.some(({ before }) => typeof Object(before).carry_over_percent === "number");
  const lines = otherLines(desk, amounts).map(([what, standing]) => changeLine([what, null, standing]));
  const answer = await desk.dialogs.show(t("setup.amounts"), (close) => [
    h("p", null, t("setup.amounts.hint")),
    percentages && note(t("setup.amounts.percent")),
    h("div", { class: "capped", tabindex: 0 }, lines),
    h(
      "div",
      { class: "row actions" },
      button(t("desk.cancel"), () => close()),
      button(t("setup.amounts.keep"), () => close("keep")),
      button(t("setup.amounts.clear"), () => close("clear")),
    ),
  ]);
  return /** @type {"keep" | "clear" | undefined} */ (answer);
}
