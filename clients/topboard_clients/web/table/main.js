// Entering the table's next board.

import { h } from "../shared/dom.js";
import { namesOf } from "../shared/entrants.js";
import { refusalText, t } from "../shared/language.js";
import { show } from "../shared/screen.js";

show((line) => {
  const table = line.key.slice(0, line.key.lastIndexOf("-"));
  line.watch(["names", `table/${table}`]);
  /** @type {any[]} */
  const sittings = line.pages[`table/${table}`]?.sittings ?? [];
  const due = sittings
    .flatMap((sitting) => sitting.boards.map((/** @type {any} */ entry) => ({ ...sitting, ...entry })))
    .find((entry) => !entry.status || entry.status === "deleted");
  if (!due) return h("h2", null, t("table", { table }));
  const { round, board, draw, ns, ew, version } = due;
  const last = line.outbox.all().at(-1);

  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const outcome = Object.fromEntries(new FormData(/** @type {HTMLFormElement} */ (event.currentTarget)));
    line.send({ type: "submit_result", round, table, board, draw, ns, ew, replaces: version, outcome });
  };
  const seats = ["N", "E", "S", "W"].map((seat) => h("option", null, seat));
  return h(
    "form",
    { class: "card", key: `${round}/${board}`, onsubmit },
    h("h2", null, `${t("table", { table })} · ${t("round", due)} · ${t("board", due)}`),
    h("p", null, `${namesOf(line.pages.names, ns)} / ${namesOf(line.pages.names, ew)}`),
    h("label", null, t("contract"), h("input", { name: "contract", required: true })),
    h("label", null, t("declarer"), h("select", { name: "declarer" }, seats)),
    h("label", null, t("tricks"), h("input", { name: "tricks", type: "number", min: 0, max: 13, value: 7 })),
    h("button", { class: "primary" }, t("send")),
    last?.status === "refused" && h("p", { class: "bad", role: "alert" }, refusalText(last)),
  );
});
