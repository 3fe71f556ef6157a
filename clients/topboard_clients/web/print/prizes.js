// The prize list.

import { h } from "../lib/dom.js";
import { ruleText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { prizeTables } from "../ui/prizes.js";
import { masthead } from "./parts.js";

/** @type {import("./main.js").Sheet} */
export async function prizes({ api, pages: { event } }) {
  const answer = await api.ask("prizes");
  const rule = () => ruleText(event.rankings.director);
  return () => [
    masthead(event, t("print.prizes")),
    rule() && h("p", null, rule()),
    answer.prizes.length ? prizeTables(event, answer, Infinity, "h2") : h("p", null, t("prizes.none")),
  ];
}
