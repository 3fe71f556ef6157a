// A card for each table, and a guide for each entrant.

import { hallAddress, isLocal } from "../lib/address.js";
import { qrPicture } from "../lib/api.js";
import { seatText } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { namesOf } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { boardRange } from "../lib/seats.js";
import { columnTable } from "../ui/layout.js";
import { eventLine, inTurn } from "./parts.js";

/** @typedef {import("./main.js").Sheet} Sheet */
/** @template Line @typedef {{session: number, rounds: Line[], relays: Api.Relay[]}} Stint one session's rounds, at a table or of an entrant */

/** @type {Sheet} */
export async function tableCards({ api, pages: { event } }) {
  const [{ sections }, codes, { addresses }] = await Promise.all([
    api.ask("movement"),
    api.ask("codes"),
    api.ask("/addresses"),
  ]);
  const address = hallAddress(addresses);
  const cards = await inTurn(
    [...grouped(sections, ({ tables }) => tables.map((each) => [each.table, each.rounds]))],
    async ([table, stints]) => {
      const code = codes.tables[table];
      const link = `${address}/table#${new URLSearchParams({ t: api.tournament, key: code })}`;
      return { table, stints, code, src: await qrPicture(link) };
    },
  );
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
export async function guideCards({ api, pages: { event, names } }) {
  const { sections } = await api.ask("movement");
  return () =>
    [...grouped(sections, ({ guides }) => guides.map((each) => [each.entrant, each.rounds]))].map(([id, stints]) => {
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

/**
 * Each table's or entrant's rounds, session by session.
 * @template Line
 * @param {Api.SectionCards[]} sections
 * @param {(section: Api.SectionCards) => [string, Line[]][]} cardsOf
 */
function grouped(sections, cardsOf) {
  /** @type {Map<string, Stint<Line>[]>} */
  const found = new Map();
  for (const section of sections) {
    const { session, relays } = section;
    for (const [owner, rounds] of cardsOf(section)) {
      found.set(owner, [...(found.get(owner) ?? []), { session, rounds, relays }]);
    }
  }
  return found;
}

/** @param {Stint<unknown>[]} stints @param {Stint<unknown>} stint */
function sessionHeading(stints, { session }) {
  return stints.length > 1 && h("h3", null, t("session", { session }));
}

/** @param {{rounds: number, seated: number}} event */
function drawnLater({ rounds, seated }) {
  return rounds > seated && h("p", { class: "aside" }, t("print.drawn_later", { rounds }));
}

/** @param {Api.TableCardLine[]} rounds */
function sharing(rounds) {
  const cell = (/** @type {Api.TableCardLine} */ row) => row.shares_with.join(", ");
  return rounds.some((row) => row.shares_with.length) && { title: t("print.shares"), cell };
}

/** @param {Api.TableCardLine[]} rounds */
function tableRounds(rounds) {
  const side = (/** @type {string[]} */ ids) => h("b", null, ids.join(" + ") || "–");
  return columnTable(rounds, [
    { title: t("print.round"), cell: (row) => row.round },
    { title: seatText("NS"), cell: (row) => side(row.ns) },
    { title: seatText("EW"), cell: (row) => side(row.ew) },
    {
      title: t("print.boards"),
      cell: (row) => (row.ns.length && row.ew.length ? boardRange(row.boards) : t("sit_out")),
    },
    sharing(rounds),
  ]);
}

/** @param {Api.GuideCardLine[]} rounds */
function guideRounds(rounds) {
  return columnTable(rounds, [
    { title: t("print.round"), cell: (row) => row.round },
    {
      title: t("print.table"),
      cell: (row) => h("b", null, row.opponents.length ? `${row.table} ${seatText(row.direction)}` : t("sit_out")),
    },
    rounds.some((row) => row.partner) && { title: t("print.partner"), cell: (row) => row.partner },
    { title: t("print.against"), cell: (row) => row.opponents.join(" + ") },
    { title: t("print.boards"), cell: (row) => row.opponents.length > 0 && boardRange(row.boards) },
  ]);
}

/** Only a stand that boards pass over round after round has a place in the room. @param {string} table @param {Stint<unknown>} stint */
function relayLines(table, { rounds, relays }) {
  const passages = relays
    .filter(({ from_table: from, to_table: to }) => from && to && [from, to].includes(table))
    .map(({ from_table: from, to_table: to }) => t("print.relay", { from, to }));
  const usual = (/** @type {string} */ text) => 2 * passages.filter((each) => each === text).length >= rounds.length;
  return [...new Set(passages)].filter(usual).map((text) => h("p", { class: "aside" }, text));
}
