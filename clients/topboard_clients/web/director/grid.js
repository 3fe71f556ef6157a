// How far each table has come: every round at once in a club, and one round as tiles in a hall.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { card } from "../ui/layout.js";
import { button, check, counting, select, withValue } from "../ui/widgets.js";
import { bridgematesLine } from "./bridgemates.js";
import { deviceDialog } from "./devices.js";
import { awaiting } from "./parts.js";
import { openResults } from "./results.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {{round: number, due: number[], missing: number[]}} Round by the tables' order
 * @typedef {Round & {states: string[]}} Judged
 * @typedef {{table: string, at: number, alarm: string}} Table
 */

const MOST_IN_ROWS = 24;
const MOST_TILES = 600;
const SIGNS = /** @type {Record<string, string>} */ ({ calling: "!", offline: "⊘", slow: "◔" });

let chosenRound = 0;
let unfinishedOnly = false;

/** @param {Desk} desk */
export function gridCard(desk) {
  const progress = desk.query("progress");
  if (!progress) return card(t("grid.title"), awaiting(desk.known("progress")));
  const { pages } = desk.connection;
  const calling = new Set(pages["director/calls"]?.calls.map((call) => call.table));
  const online = new Set(pages["director/presence"]?.online ?? progress.devices);
  const gone = new Set(progress.devices.filter((table) => !online.has(table)));
  /** @type {Table[]} */
  const tables = progress.tables
    .map((table, /** @type {number} */ at) => {
      return {
        table,
        at,
        alarm: calling.has(table) ? "calling" : gone.has(table) && !pages.event.final ? "offline" : "",
      };
    })
    .filter(({ at }) => progress.rounds.some(({ due }) => due[at])); // some only hold the score of one who is absent
  const rounds = progress.rounds.map((round) => ({ ...round, states: statesIn(round) }));
  return card(
    t("grid.title"),
    bridgematesLine(desk),
    tables.length > MOST_IN_ROWS ? tiles(desk, tables, rounds) : matrix(desk, tables, rounds),
    h(
      "p",
      { class: "row legend", key: "legend" },
      ["done", "playing", "slow", "offline", "calling"].map((state) =>
        h("span", { class: `tile ${state}` }, SIGNS[state] && `${SIGNS[state]} `, t(`grid.${state}`)),
      ),
    ),
  );
}

/** @type {WeakSet<Element>} */
const revealed = new WeakSet();

/** A narrow grid scrolls to each round once, as it comes up. @param {Element} page */
export function revealRound(page) {
  const head = page.querySelector(".matrix th[aria-current]");
  const frame = head?.closest(".scroll");
  if (!(head instanceof HTMLElement) || !frame || revealed.has(head)) return;
  revealed.add(head);
  if (head.offsetLeft + 2 * head.offsetWidth > frame.scrollLeft + frame.clientWidth) {
    frame.scrollLeft = head.offsetLeft - frame.clientWidth / 2;
  }
}

/** A table is slow when it is two boards behind most others, or among the last quarter to finish. @param {Round} round */
function statesIn({ due, missing }) {
  const owed = missing.filter((_, at) => due[at]).sort((a, b) => a - b);
  const usual = owed[Math.floor((owed.length - 1) / 2)];
  const lastFew = owed.filter(Boolean).length <= Math.max(1, owed.length / 4) && owed[0] === 0;
  return due.map((boards, at) => {
    if (!boards) return "idle";
    if (!missing[at]) return "done";
    if (lastFew || missing[at] - usual >= 2) return "slow";
    return missing[at] < boards ? "playing" : "waiting";
  });
}

/** @param {Desk} desk @param {Table} place @param {Judged} judged @param {boolean} named whether it must say which table */
function tile(desk, { table, at, alarm }, { round, due, missing, states }, named) {
  const [state, have] = [(named && alarm) || states[at], due[at] - missing[at]];
  const said = t("grid.cell", { table, round, have, due: due[at], state: t(`grid.${state}`) });
  const count = due[at] ? `${have}/${due[at]}` : "–";
  const words = [named && h("b", null, table), `${SIGNS[state] ?? ""}${count}`];
  const label = `${said}. ${named ? `${table} ` : ""}${count}`; // voice control goes by the words that are seen
  const props = { class: `tile ${state}`, key: table, "aria-label": label, title: said, disabled: !due[at] };
  return button(words, () => openResults(desk, { round, table }), props);
}

/** @param {Desk} desk @param {Table[]} tables @param {Judged[]} rounds */
function matrix(desk, tables, rounds) {
  const now = desk.connection.pages.event.round;
  const heads = rounds.map(({ round }) =>
    h("th", { scope: "col", "aria-current": round === now ? "step" : null }, t("grid.round", { round })),
  );
  const rows = tables.map((place) => {
    const { table, alarm } = place;
    const words = [t("table", { table }), alarm && h("small", null, `${SIGNS[alarm]} ${t(`grid.${alarm}`)}`)];
    return h(
      "tr",
      { key: table },
      h(
        "th",
        { scope: "row" },
        button(words, () => deviceDialog(desk, table), { class: `tile name ${alarm}` }),
      ),
      rounds.map((round) => h("td", null, tile(desk, place, round, false))),
    );
  });
  const head = h("thead", null, h("tr", null, h("td", { class: "corner" }), heads));
  return h("div", { class: "scroll" }, h("table", { class: "matrix" }, head, h("tbody", null, rows)));
}

/** @param {Desk} desk @param {Table[]} tables @param {Judged[]} rounds */
function tiles(desk, tables, rounds) {
  const round = rounds.find((each) => each.round === (chosenRound || desk.connection.pages.event.round)) ?? rounds[0];
  const unfinished = tables.filter(({ at }) => round.missing[at]).length;
  const listed = tables.filter(({ at, alarm }) => !unfinishedOnly || round.missing[at] || alarm);
  const choose = withValue((value) => {
    chosenRound = Number(value);
    desk.redraw();
  });
  const filter = () => {
    unfinishedOnly = !unfinishedOnly;
    desk.redraw();
  };
  const options = [[0, t("grid.current")], ...counting(rounds.length)];
  return [
    h(
      "div",
      { class: "row", key: "choices" },
      select(t("desk.round"), "round", options, { value: String(chosenRound), onchange: choose }),
      check(t("grid.unfinished", { count: unfinished }), "unfinished", { checked: unfinishedOnly, onchange: filter }),
    ),
    h(
      "div",
      { class: "tiles", key: "tiles" },
      listed.slice(0, MOST_TILES).map((place) => tile(desk, place, round, true)),
    ),
    listed.length > MOST_TILES && h("p", { class: "muted" }, t("desk.more", { count: listed.length - MOST_TILES })),
  ];
}
