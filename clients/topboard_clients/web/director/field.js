// Who is playing, and the fines that they have been given.

import { seatText } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { figure, t } from "../lib/language.js";
import { card, cell, table } from "../ui/layout.js";
import { button } from "../ui/widgets.js";
import { away, comeBack, fine, lateEntry, rename, stationary, withdraw } from "./field_changes.js";
import { awaiting, side, sideText } from "./parts.js";
import { Search } from "./search.js";

/** @typedef {import("./desk.js").Desk} Desk */

const search = new Search();

/** @type {import("./desk.js").Tab} */
export const fieldTab = { id: "field", title: () => t("field.title"), pages: () => [], view };

/** @param {Desk} desk */
function view(desk) {
  const setup = desk.query("setup");
  if (!setup) return awaiting(desk.known("setup"));
  const { found, more } = search.among(desk, setup.entrants);
  const rows = found.map((entrant) =>
    h(
      "tr",
      { key: entrant.id },
      cell([
        side(desk, [entrant.id]),
        h(
          "div",
          { class: "row" },
          remarks(entrant).map((words) => h("span", { class: "badge warn" }, words)),
        ),
      ]),
      cell(
        button(t("field.change"), () => changes(desk, entrant), { class: "small" }),
        "last",
      ),
    ),
  );
  return [
    finesCard(desk),
    h(
      "section",
      { class: "card stack", key: "field" },
      h(
        "div",
        { class: "row spread" },
        search.box(desk),
        button(t("field.late"), () => lateEntry(desk, setup), { class: "primary" }),
      ),
      table([t("names"), ""], rows),
      more,
    ),
  ];
}

/** @param {Api.EntrantStatus} entrant @returns {string[]} */
function remarks({ absences, stationary: seat }) {
  return [
    ...absences.map(absenceText),
    ...(seat ? [t("field.stays", { table: seat.table, direction: seatText(seat.direction) })] : []),
  ];
}

/** One who withdrew and came back has only been away. @param {Api.AbsenceView} absence */
function absenceText(absence) {
  const reason = absence.reason === "withdrawn" && absence.through_round ? "away" : absence.reason;
  const count = (absence.through_round ?? 0) - absence.from_round + 1;
  return t(`field.absent.${reason}`, { ...absence, count });
}

/** @param {Desk} desk @param {Api.EntrantStatus} entrant */
function changes(desk, entrant) {
  const absent = entrant.absences.some((each) => each.reason !== "late");
  const offered = { fine, rename, stationary, away, withdraw, ...(absent && { back: comeBack }) };
  return desk.dialogs.show(sideText(desk, [entrant.id]), (close) =>
    h(
      "div",
      { class: "fields" },
      Object.entries(offered).map(([name, change]) =>
        button(t(`field.do.${name}`), () => {
          close();
          return change(desk, entrant);
        }),
      ),
    ),
  );
}

/** @param {Desk} desk */
function finesCard(desk) {
  const adjustments = desk.query("adjustments")?.adjustments ?? [];
  const rows = adjustments.map((each) => {
    const cancel = () => desk.act({ type: "cancel_adjustment", adjustment: each.id });
    return h(
      "tr",
      { key: each.id },
      cell(side(desk, [each.entrant])),
      cell(`${each.amount > 0 ? "+" : ""}${figure(each.amount)}`, "number"),
      cell([t("round", each), each.reason].filter(Boolean).join(" · ")),
      cell(button(t("field.take_back"), cancel, { class: "small" }), "last"),
    );
  });
  const headings = [t("names"), `#${t("field.amount")}`, t("field.reason"), ""];
  return rows.length > 0 && card(t("field.fines"), table(headings, rows));
}
