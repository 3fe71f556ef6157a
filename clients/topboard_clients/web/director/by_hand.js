// Seating a round by hand: the next one, or one that is seated already.

import { findLast, lastOf } from "../lib/arrays.js";
import { seatName } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { boardRange } from "../lib/seats.js";
import { cell, table } from "../ui/layout.js";
import { button, listed, withValue } from "../ui/widgets.js";
import { BOARDS, boardsIn } from "./notation.js";
import { MEANT } from "./parts.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {object} Row a table, with its sides and boards as they are typed
 * @property {string} name
 * @property {{session: number, section: string, table: number, redealt?: boolean}} place
 * @property {string} ns
 * @property {string} ew
 * @property {string} boards
 * @property {Api.SeatedTable & {shares: boolean}} [was] its sitting until now
 * @typedef {Omit<Api.Sitting, "segment" | "half_match">} Typed a row, ready to send
 */

const SEATS = /** @type {Record<string, number>} */ ({ pairs: 2, teams: 1, individual: 4 });

/**
 * @param {Desk} desk
 * @param {number} round
 * @param {Api.SeatedTable[]} [sittings] as the round is seated or drafted now
 * @returns {Promise<unknown>} true once it is published
 */
export async function seatByHand(desk, round, sittings = undefined) {
  const [setup, movement] = await Promise.all([desk.ask("setup"), desk.ask("movement")]);
  if (!setup || !movement) return false;
  const rows = sittings ? seatedRows(movement, round, sittings) : emptyRows(movement, setup);
  const absent = absentIn(setup, round);
  const fields = () => {
    const seated = new Set(rows.flatMap((row) => listed(`${row.ns} ${row.ew}`)));
    const left = setup.entrants.map(({ id }) => id).filter((id) => !seated.has(id) && !absent.has(id));
    const more = () => {
      rows.push(rowAfter(rows[rows.length - 1]));
      desk.redraw();
    };
    return h(
      "div",
      { class: "stack wide by-hand" },
      h("p", { class: "muted" }, `${t(`by_hand.help.${setup.form}`)} ${t("by_hand.help")}`),
      table(
        [t("desk.table"), seatName("NS"), seatName("EW"), t("desk.boards")],
        rows.map((_, at) => rowView(desk, rows, at)),
      ),
      h("div", null, button(t("by_hand.add"), more, { class: "small" })),
      left.length > 0 && h("p", { class: "notice warn" }, t("by_hand.left", { numbers: left.join(", ") })),
    );
  };
  const publish = () => {
    const typed = sittingsOf(rows, round, setup.form === "teams");
    const fault = faultOf(typed, rows);
    if (fault) desk.say(fault, "bad");
    const all = [...typed, ...placesHeld(typed, absent)];
    return !fault && desk.act({ type: "publish_seating", sittings: all }, { preview: true, anyway: MEANT });
  };
  return desk.dialogs.form(t("by_hand.title", { round }), fields, publish, t("desk.continue"));
}

/** @param {Desk} desk @param {Row[]} rows @param {number} at */
function rowView(desk, rows, at) {
  const row = rows[at];
  const box = (/** @type {"ns" | "ew" | "boards"} */ name, /** @type {string} */ label, props = {}) => {
    const oninput = withValue((value) => {
      row[name] = value;
      desk.redraw();
    });
    const named = `${t("table", { table: row.name })}: ${label}`;
    return cell(h("input", { value: row[name], oninput, autocomplete: "off", "aria-label": named, ...props }));
  };
  return h(
    "tr",
    { key: row.name },
    cell(h("b", null, row.name)),
    box("ns", seatName("NS")),
    box("ew", seatName("EW")),
    box("boards", t("desk.boards"), { pattern: BOARDS, required: !at, placeholder: boardsAt(rows, at) }),
  );
}

/** @param {Row[]} rows @param {number} at @returns {string} */
function boardsAt(rows, at) {
  while (at > 0 && !rows[at].boards.trim()) at--;
  return rows[at].boards;
}

/** The tables of the session that holds `round`, or else of the last. @param {Api.MovementCards} movement @param {number} [round] */
function tablesOf({ sections }, round = undefined) {
  const all = sections.flatMap(({ session, section, tables, movement }) =>
    tables.map(({ table: name, rounds }) => {
      return { name, place: { session, section, table: rounds[0].table, redealt: Boolean(movement?.redeal) }, rounds };
    }),
  );
  const holder = all.find(({ rounds }) => rounds.some((each) => each.round === round)) ?? lastOf(all);
  return all.filter(({ place }) => place.session === holder?.place.session);
}

/** @param {Api.MovementCards} movement @param {number} round @param {Api.SeatedTable[]} sittings @returns {Row[]} */
function seatedRows(movement, round, sittings) {
  const tables = tablesOf(movement, round);
  return sittings.map((sitting, at) => {
    const known = tables.find(({ name }) => name === sitting.table);
    const range = boardRange(sitting.boards);
    return {
      name: sitting.table,
      place: known?.place ?? { session: tables[0]?.place.session ?? 1, section: "", table: Number(sitting.table) },
      ns: sitting.ns.join(", "),
      ew: sitting.ew.join(", "),
      boards: at && range === boardRange(sittings[at - 1].boards) ? "" : range,
      was: {
        ...sitting,
        shares: Boolean(known?.rounds.some((each) => each.round === round && each.shares_with.length)),
      },
    };
  });
}

/** The tables in use, and the boards that come next. @param {Api.MovementCards} movement @param {Api.Setup} setup @returns {Row[]} */
function emptyRows(movement, { form, entrants, plan }) {
  const tables = tablesOf(movement);
  const sets = tables.flatMap(({ rounds }) => rounds.map((each) => each.boards));
  const last = sets.reduce((most, boards) => Math.max(most, ...boards), 0);
  const count = plan?.boards_per_round ?? findLast(sets, (boards) => boards.length)?.length ?? 3;
  /** @type {Row[]} */
  const rows = tables.map(({ name, place }) => ({ name, place, ns: "", ew: "", boards: "" }));
  while (rows.length * SEATS[form] < Math.max(1, entrants.length)) rows.push(rowAfter(lastOf(rows)));
  rows[0].boards = boardRange(Array.from({ length: count }, (_, at) => last + 1 + at));
  return rows;
}

/** @param {Row} [row] @returns {Row} */
function rowAfter(row) {
  const place = row ? { ...row.place, table: row.place.table + 1 } : { session: 1, section: "", table: 1 };
  return { name: (row?.name ?? "0").replace(/\d+$/, String(place.table)), place, ns: "", ew: "", boards: "" };
}

/** @param {Row[]} rows @param {number} round @param {boolean} teams @returns {Typed[]} */
function sittingsOf(rows, round, teams) {
  const matches = new Map(rows.map(({ was }) => [was && meeting(was), was?.match]));
  return rows.flatMap((row, at) => {
    const [ns, ew, boards] = [listed(row.ns), listed(row.ew), boardsIn(boardsAt(rows, at))];
    if (!ns.length && !ew.length) return [];
    const met = meeting({ ns, ew });
    const inMatch = teams && ns.length > 0 && ew.length > 0;
    if (inMatch && !matches.get(met)) matches.set(met, `${round}:${ns[0].slice(0, 28)}-${ew[0].slice(0, 28)}`);
    const same = row.was && meeting(row.was) === met;
    const kept = { shares_boards: Boolean(row.was?.shares), sit_out_score: (same && row.was?.sit_out_score) || null };
    return { round, redealt: false, ...row.place, ns, ew, boards, match: matches.get(met) ?? "", ...kept };
  });
}

/** @param {{ns: string[], ew: string[]}} sitting */
function meeting({ ns, ew }) {
  return [...ns, ...ew].sort().join(" ");
}

/** A match that was here before may have its other half in another round. @param {Typed[]} sittings @param {Row[]} rows */
function faultOf(sittings, rows) {
  if (!sittings.length) return t("by_hand.nobody");
  const tablesFor = (/** @type {({match?: string} | undefined)[]} */ all, /** @type {string} */ match) =>
    all.filter((each) => each?.match === match).length;
  const before = rows.map(({ was }) => was);
  const half = sittings.find(({ match }) => match && tablesFor(sittings, match) < (tablesFor(before, match) || 2));
  return half ? t("by_hand.one_table", { home: half.ns[0], away: half.ew[0] }) : "";
}

/** @param {Api.Setup} setup @param {number} round @returns {Map<string, Api.AbsenceView["score"]>} each one's score for the round */
function absentIn({ entrants }, round) {
  const covers = (/** @type {Api.AbsenceView} */ each) =>
    each.from_round <= round && round <= (each.through_round ?? round);
  return new Map(entrants.flatMap(({ id, absences }) => absences.filter(covers).map(({ score }) => [id, score])));
}

/** A sit-out carries the score of one who is absent. @param {Typed[]} sittings @param {Map<string, Api.AbsenceView["score"]>} absent */
function placesHeld(sittings, absent) {
  const seated = new Set(sittings.flatMap(({ ns, ew }) => [...ns, ...ew]));
  const [last, boards] = [sittings[sittings.length - 1], sittings[0]?.boards];
  return [...absent]
    .filter(([id, score]) => last && score !== "none" && !seated.has(id))
    .map(([id, score], at) => ({
      ...last,
      boards,
      table: last.table + 1 + at,
      ns: [id],
      ew: [],
      match: "",
      sit_out_score: score,
    }));
}
