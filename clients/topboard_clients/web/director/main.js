// What is missing in each round, and what has been refused.

import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { show } from "../shared/screen.js";

show((line) => {
  line.watch(["director/grid", "director/attention"]);
  /** @type {{round: number, missing: Record<string, number[]>}[]} */
  const rounds = line.pages["director/grid"]?.rounds ?? [];
  /** @type {{reason: string}[]} */
  const refused = line.pages["director/attention"]?.refused ?? [];
  return [
    ...refused.map(({ reason }) => h("p", { class: "bad" }, reason)),
    ...rounds.map(({ round, missing }) =>
      h(
        "section",
        { class: "card", key: round },
        h("h2", null, t("round", { round })),
        Object.entries(missing).map(([table, boards]) =>
          h("p", null, `${t("table", { table })}: ${boards.join(", ")}`),
        ),
      ),
    ),
  ];
});
