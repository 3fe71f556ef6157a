// What is missing in each round, and what needs attention.

import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { show } from "../shared/screen.js";

show((line) => {
  line.watch(["director/grid", "director/attention"]);
  /** @type {{round: number, missing: Record<string, number[]>}[]} */
  const rounds = line.pages["director/grid"]?.rounds ?? [];
  /** @type {{message: string}[]} */
  const items = line.pages["director/attention"]?.items ?? [];
  return [
    ...items.map(({ message }) => h("p", { class: "bad" }, message)),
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
