// Teams: the comparison sheet of the match that was last played here, once the other room has finished too.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { comparisonSheets } from "../ui/comparison.js";

/** @param {import("./desk.js").Desk} desk */
export function comparisonSection(desk) {
  const ready = desk.page?.comparison;
  if (!ready) return null;
  const [entrant] = ready.teams;
  const entered = desk.page?.sittings.map(({ boards }) => boards.map(({ version }) => version));
  const { answer } = desk.queries.get("entrants/{entrant}/comparisons", { entrant }, [ready, entered]);
  const matches = answer?.matches.filter(({ match }) => match === ready.match) ?? [];
  return (
    answer &&
    matches.length > 0 &&
    h(
      "section",
      { class: "stack", key: "comparison", "aria-label": t("comparison") },
      h("h3", null, t("comparison")),
      comparisonSheets({ ...answer, matches }, entrant),
    )
  );
}
