// A card for each table, and a guide for each entrant.

import { hallAddress, isLocal } from "../shared/address.js";
import { call, request } from "../shared/api.js";
import { seatText } from "../shared/bridge.js";
import { h } from "../shared/dom.js";
import { namesOf } from "../shared/entrants.js";
import { t } from "../shared/language.js";
import { boardRange } from "../shared/seats.js";
import { columnTable, eventLine, inTurn } from "./parts.js";

/** @typedef {import("./main.js").Sheet} Sheet */
/** @typedef {{session: number, rounds: any[], relays: any[]}} Stint one session's rounds, at a table or of an entrant */

/** @type {Sheet} */
export async function tableCards({ tournament, key, ask, pages: { event } }) {
  const [{ sections }, codes, { addresses }] = await Promise.all([
    ask("movement"),
    ask("codes"),
    call("addresses", key),
  ]);
  const address = hallAddress(addresses);
  const cards = await inTurn([...grouped(sections, "tables", "table")], async ([table, stints]) => {
    const code = codes.tables[table];
    const link = `${address}/table#${new URLSearchParams({ t: tournament, key: code })}`;
    const picture = await (await request("qr", "", new Blob([link]))).text();
    return { table, stints, code, src: `data:image/svg+xml,${encodeURIComponent(picture)}` };
  });
  const card = (/** @type {(typeof cards)[number]} */ { table, stints, code, src }) =>
    h(
      "article",
      { class: "table-card", "aria-label": t("table", { table }) },
      h("header", null, h("h2", null, t("table", { table })), h("p", null, eventLine(event))),
      h(
        "div",
        { class: "way-in" },
        h("img", { src, alt: t("print.qr") }),
        h("p", null, t("print.scan")),
        h("b", { class: "address" }, address),
        h("p", null, t("print.code")),
        h("code", null, code.replace(/(.{5})$/, " $1")),
      ),
      h(
        "div",
        null,
        stints.map((stint) => [sessionHeading(stints, stint), tableRounds(stint.rounds), ...relayLines(table, stint)]),
        drawnLater(event),
      ),
    );
  return () => [
    ...(isLocal(address) ? [h("p", { class: "notice warn", role: "alert" }, t("print.no_network"))] : []),
    ...cards.map(card),
  ];
}

/** @type {Sheet} */
export async function guideCards({ ask, pages: { event, names } }) {
  const { sections } = await ask("movement");
  return () =>
    [...grouped(sections, "guides", "entrant")].map(([id, stints]) => {
      const title = t(`entrant.${event.form}`, { id });
      return h(
        "article",
        { class: "guide", "aria-label": title },
        h("h2", null, title),
        h("b", null, h("bdi", null, namesOf(names, [id]))),
        h("p", null, eventLine(event)),
        stints.map((stint) => [sessionHeading(stints, stint), guideRounds(stint.rounds)]),
        drawnLater(event),
      );
    });
}

/** @param {any[]} sections @param {string} list @param {string} name @returns {Map<string, Stint[]>} */
function grouped(sections, list, name) {
  const found = new Map();
  for (const { session, relays, [list]: cards } of sections) {
    for (const { [name]: owner, rounds } of cards) {
      found.set(owner, [...(found.get(owner) ?? []), { session, rounds, relays }]);
    }
  }
  return found;
}

/** @param {Stint[]} stints @param {Stint} stint */
function sessionHeading(stints, { session }) {
  return stints.length > 1 && h("h3", null, t("session", { session }));
}

/** @param {{rounds: number, seated: number}} event */
function drawnLater({ rounds, seated }) {
  return rounds > seated && h("p", { class: "aside" }, t("print.drawn_later", { rounds }));
}

/** @param {any[]} rounds */
function sharing(rounds) {
  const cell = (/** @type {any} */ row) => row.shares_with.join(", ");
  return rounds.some((row) => row.shares_with.length) && { title: t("print.shares"), cell };
}

/** @param {any[]} rounds */
function tableRounds(rounds) {
  const side = (/** @type {string[]} */ ids) => h("b", null, ids.join(" + ") || "–");
  return columnTable(
    [
      { title: t("print.round"), cell: (row) => row.round },
      { title: seatText("NS"), cell: (row) => side(row.ns) },
      { title: seatText("EW"), cell: (row) => side(row.ew) },
      {
        title: t("print.boards"),
        cell: (row) => (row.ns.length && row.ew.length ? boardRange(row.boards) : t("sit_out")),
      },
      sharing(rounds),
    ],
    rounds,
  );
}

/** @param {any[]} rounds */
function guideRounds(rounds) {
  const playing = (/** @type {(row: any) => import("../shared/dom.js").Child} */ cell) => (/** @type {any} */ row) =>
    row.opponents.length > 0 && cell(row);
  return columnTable(
    [
      { title: t("print.round"), cell: (row) => row.round },
      {
        title: t("print.table"),
        cell: (row) => h("b", null, row.opponents.length ? `${row.table} ${seatText(row.direction)}` : t("sit_out")),
      },
      rounds.some((row) => row.partner) && { title: t("print.partner"), cell: (row) => row.partner },
      { title: t("print.against"), cell: (row) => row.opponents.join(" + ") },
      { title: t("print.boards"), cell: playing((row) => boardRange(row.boards)) },
    ],
    rounds,
  );
}

/** Only a stand that boards pass over round after round has a place in the room. @param {string} table @param {Stint} stint */
function relayLines(table, { rounds, relays }) {
  const passages = relays
    .filter(({ from_table: from, to_table: to }) => from && to && [from, to].includes(table))
    .map(({ from_table: from, to_table: to }) => t("print.relay", { from, to }));
  const usual = (/** @type {string} */ text) => 2 * passages.filter((each) => each === text).length >= rounds.length;
  return [...new Set(passages)].filter(usual).map((text) => h("p", { class: "aside" }, text));
}
