// Travellers and score slips to fill in by hand.

import { dealer, seatName, seatText, vulnerability } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { namesOf } from "../lib/entrants.js";
import { groupsOf } from "../lib/groups.js";
import { t } from "../lib/language.js";
import { columnTable } from "../ui/layout.js";
import { fitted } from "./fit.js";
import { eventLine, inParts } from "./parts.js";
import { meetings } from "./seating.js";

/** @typedef {import("./main.js").Sheet} Sheet */
/** @typedef {import("./seating.js").Meeting} Meeting */
/** @typedef {import("../lib/dom.js").Child} Child */

const MOST_LINES = 32; // that a page has room for

/** @type {Sheet} */
export async function blankTravellers(source) {
  const { pages, several } = source;
  const plays = (await meetings(source)).flatMap((meeting) =>
    meeting.boards.flatMap((board) => (board === null ? [] : { ...meeting, board })),
  );
  const sections = groupsOf(plays, ({ session, section }) => `${session} ${section}`);
  const boards = sections.flatMap((own) =>
    groupsOf(
      own.sort((a, b) => a.board - b.board || a.round - b.round),
      ({ board }) => board,
    ),
  );
  const traveller = (/** @type {typeof plays} */ lines) => {
    const { board, section, session } = lines[0];
    const title = [t("board", { board }), section && t("setup.section", { section })].filter(Boolean).join(" · ");
    const barometer = lines.every(({ round }) => round === lines[0].round);
    const table = columnTable(lines, [
      barometer
        ? { title: t("print.table"), cell: (line) => line.table }
        : { title: t("print.short.round"), cell: (line) => line.round },
      { title: seatText("NS"), cell: ({ ns }) => h("b", null, ns.join("+")) },
      { title: seatText("EW"), cell: ({ ew }) => h("b", null, ew.join("+")) },
      ...toFillIn(),
    ]);
    const conditions = [
      t("deal.dealer", { seat: seatName(dealer(board)) }),
      t(`bridge.vulnerable.${vulnerability(board)}`),
    ];
    return form(title, eventLine(pages.event, several ? session : null), h("p", null, conditions.join(" · ")), table);
  };
  const sheets = boards.flatMap((lines) => Array(copiesOf(lines)).fill(inParts(lines, MOST_LINES)).flat());
  return () => toCutOut(`blank-travellers of-${pages.event.form}`, () => sheets.map(traveller));
}

/** Each copy of a board that goes round the room needs a traveller, as in a web. @param {Meeting[]} lines */
function copiesOf(lines) {
  const rounds = groupsOf(lines, ({ round }) => round);
  const atOnce = rounds.map((tables) => tables.filter(({ shares_with }) => !shares_with.length).length);
  return rounds.length > 1 ? Math.max(1, ...atOnce) : 1;
}

/** @type {Sheet} */
export async function scoreSlips(source) {
  const { pages, several } = source;
  const all = await meetings(source);
  const segmented = new Set(all.filter(({ segment }) => segment > 1).map(({ round }) => round));
  const slip = (/** @type {Meeting} */ { session, round, segment, table, ns, ew, boards }) => {
    const title = [
      t("table", { table: table || "___" }),
      t("round", { round }),
      segmented.has(round) && t("table.segment", { segment }),
    ];
    const side = (/** @type {string} */ direction, /** @type {string[]} */ ids) =>
      h(
        "p",
        { class: ids.length ? "side" : "side to-write" },
        h("span", null, seatText(direction)),
        h("b", null, ids.join("+")),
        h("bdi", null, namesOf(pages.names, ids, { round })),
      );
    return form(
      title.filter(Boolean).join(" · "),
      eventLine(pages.event, several ? session : null),
      side("NS", ns),
      side("EW", ew),
      columnTable(boards, [{ title: t("scorecard.board"), cell: (board) => h("b", null, board) }, ...toFillIn()]),
      h("p", { class: "side to-write" }, h("span", null, t("print.agreed"))),
    );
  };
  const slips = groupsOf(all, ({ session, table }) => `${session} ${table}`)
    .flat()
    .flatMap((meeting) => inParts(meeting.boards, MOST_LINES - 4).map((boards) => ({ ...meeting, boards })));
  return () => toCutOut("slips", () => slips.map(slip));
}

/** @param {string} kind @param {() => Child} forms */
function toCutOut(kind, forms) {
  return fitted(() => h("div", { class: `cut-out forms ${kind}` }, forms()), { largest: 10, smallest: 8 });
}

/** @param {string} title @param {Child} event @param {Child[]} children */
function form(title, event, ...children) {
  return h("article", { "aria-label": title }, h("h2", null, title), h("small", null, event), ...children);
}

function toFillIn() {
  const scores = ["NS", "EW"].map((direction) => t("print.plus", { direction: seatText(direction) }));
  return [t("contract"), t("print.short.by"), t("lead"), t("tricks"), ...scores].map((title) => ({
    title,
    cell: () => null,
  }));
}
