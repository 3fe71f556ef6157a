// Every result on every board.

import { seatText } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { namesOf } from "../lib/entrants.js";
import { groupsOf } from "../lib/groups.js";
import { t } from "../lib/language.js";
import { handDiagram } from "../ui/hand.js";
import { columnTable } from "../ui/layout.js";
import { playCell, scoreText, valueText } from "../ui/traveller.js";
import { fitted } from "./fit.js";
import { inTurn, masthead } from "./parts.js";
import { seated } from "./seating.js";

const MOST_WITH_NAMES = 24; // results on a board; with more, names would take a page for each board
const MOST_BESIDE_A_DEAL = 10; // more would leave a long hole under the diagram

/** @type {import("./main.js").Sheet} */
export async function travellers({ api, pages, sections, session, several }) {
  const due = seated(sections).flatMap((line) => line.boards.map((board) => ({ session: line.session, board })));
  const boards = groupsOf(due, (each) => `${each.session} ${each.board}`)
    .map(([first]) => first)
    .sort((a, b) => a.session - b.session || a.board - b.board);
  const answers = await inTurn(boards, (board) =>
    api.ask("boards/{board}", board).catch((error) => {
      if (error.code !== "hidden") throw error; // from a director who has yet to play it
    }),
  );
  const played = answers.flatMap((answer) => (answer?.lines.length ? answer : []));
  const named = played.every(({ lines }) => lines.length <= MOST_WITH_NAMES);
  const one = (/** @type {Api.BoardView} */ answer) => {
    const title = [several && !session && t("session", answer), t("board", answer)].filter(Boolean).join(" · ");
    return h(
      "article",
      { "aria-label": title, class: layoutOf(answer, named) },
      h("h2", null, title),
      h("div", null, answer.deal && handDiagram(answer.deal), resultLines(answer, named)),
    );
  };
  const draw = () => [
    masthead(pages.event, t("print.travellers"), session),
    played.length ? h("div", { class: "travellers" }, played.map(one)) : h("p", null, t("player.nothing_played")),
  ];
  return () => fitted(draw, { largest: 8.5, smallest: 7.5 });
}

/** @param {Api.BoardView} answer @param {boolean} named */
function layoutOf({ deal, lines }, named) {
  if (!named) return "in-columns";
  if (!deal) return "named across";
  return lines.length > MOST_BESIDE_A_DEAL ? "named in-columns" : "named beside-deal";
}

/** A row for each result, where a phone needs three lines. @param {Api.BoardView} answer @param {boolean} named */
function resultLines({ lines, names, deal }, named) {
  const side = (/** @type {string[]} */ ids, /** @type {number | null} */ round) =>
    h("div", { class: "side" }, h("b", null, ids.join("+")), named && h("bdi", null, namesOf(names, ids, { round })));
  const stacked = named && deal !== null; // with a diagram there is no room for both sides on one line
  const valued = lines.some((line) => line.ns_value !== null);
  return columnTable(lines, [
    stacked && {
      title: `${seatText("NS")} / ${seatText("EW")}`,
      cell: ({ ns, ew, round }) => [side(ns, round), side(ew, round)],
    },
    !stacked && { title: seatText("NS"), cell: ({ ns, round }) => side(ns, round) },
    !stacked && { title: seatText("EW"), cell: ({ ew, round }) => side(ew, round) },
    { title: t("contract"), cell: ({ outcome }) => playCell(outcome) },
    { title: t("traveller.score"), number: true, cell: ({ outcome }) => scoreText(outcome, "NS") },
    valued && { title: seatText("NS"), number: true, cell: (line) => valueText(line.ns_value, line.ns_percent) },
    valued && { title: seatText("EW"), number: true, cell: (line) => valueText(line.ew_value, line.ew_percent) },
  ]);
}
