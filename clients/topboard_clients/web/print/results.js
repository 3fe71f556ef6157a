// The ranking, travellers and scorecards.

import { h } from "../shared/dom.js";
import { calledOf, joinNames, listTitle, namesOf, placeText, ruleText, scoreText } from "../shared/entrants.js";
import { handDiagram } from "../shared/hand.js";
import { formatNumber, t } from "../shared/language.js";
import { listName } from "../shared/lists.js";
import { scorecard } from "../shared/scorecard.js";
import { traveller } from "../shared/traveller.js";
import { columnTable, inTurn, masthead } from "./parts.js";

/** @typedef {import("./main.js").Sheet} Sheet */

/** @type {Sheet} */
export async function ranking({ ask, pages }) {
  const main = await ask("standings");
  const others = await inTurn(main.lists, async (/** @type {string} */ name) => ({
    name,
    ...(await ask(`standings?${new URLSearchParams({ list: name })}`)),
  }));
  const list = (/** @type {{name: string, standings: any[]}} */ { name, standings }) =>
    [...new Set(standings.map((place) => place.field))].map((field) => {
      const title = [name, field].filter(Boolean).map(listName).join(" · ");
      const places = standings.filter((place) => place.field === field);
      return h("section", null, title && h("h2", null, title), placeTable(pages, places));
    });
  const rule = () => !pages.event.final && ruleText(pages.event.rankings.director);
  return () => [
    masthead(pages.event, t("print.ranking")),
    rule() && h("p", null, rule()),
    ...[{ ...main, name: "" }, ...others].flatMap(list),
  ];
}

/** @param {{event: any, names: any}} pages @param {any[]} places */
function placeTable(pages, places) {
  const tiebreaks = [...new Set(places.flatMap((place) => Object.keys(place.tiebreaks)))];
  const percents = places.some((place) => place.percent !== null);
  const who = (/** @type {any} */ place) => [
    h("bdi", null, calledOf(pages, place.id)),
    place.team && h("small", null, joinNames(place.names, ", ")),
  ];
  return columnTable(
    [
      { title: t("place"), cell: (place) => h("b", null, placeText(place)) },
      { title: t("number"), cell: (place) => place.id },
      { title: t("names"), cell: who },
      { title: t("print.boards"), number: true, cell: (place) => place.boards },
      percents && {
        title: t("scorecard.value"),
        number: true,
        cell: (place) => formatNumber(place.score),
      },
      { title: percents ? "%" : t("score"), number: true, cell: (place) => h("b", null, scoreText(place)) },
      ...tiebreaks.map((label) => ({
        title: tiebreakTitle(label),
        number: true,
        cell: (/** @type {any} */ { tiebreaks: { [label]: value } }) =>
          typeof value === "number" && formatNumber(value),
      })),
    ],
    places,
  );
}

/** A column's label is a tie-break's name, and then its variant. @param {string} label */
function tiebreakTitle(label) {
  const name = /^(direct_encounter|sonneborn_berger|imp_quotient|[a-z]+)/.exec(label)?.[0];
  return t(`setup.tiebreak.${name}`);
}

/** @type {Sheet} */
export async function travellers({ ask, pages }) {
  /** @type {Map<string, {session: number, board: number}>} */
  const due = new Map();
  for (const { session, tables } of (await ask("movement")).sections) {
    for (const board of tables.flatMap((/** @type {any} */ { rounds }) =>
      rounds.flatMap((/** @type {any} */ row) => row.boards),
    )) {
      due.set(`${session} ${board}`, { session, board });
    }
  }
  const boards = [...due.values()].sort((a, b) => a.session - b.session || a.board - b.board);
  const answers = await inTurn(boards, ({ session, board }) =>
    ask(`boards/${board}?session=${session}`).catch((error) => {
      if (error.code !== "hidden") throw error; // from a director who has yet to play it
    }),
  );
  const played = answers.filter((answer) => answer?.lines.length);
  const several = boards.some(({ session }) => session > 1);
  const one = (/** @type {any} */ answer) => {
    const title = [several && t("session", answer), t("board", answer)].filter(Boolean).join(" · ");
    return h(
      "article",
      { "aria-label": title, class: answer.deal && "dealt" },
      h("h2", null, title),
      answer.deal && h("div", null, handDiagram(answer.deal)),
      traveller(answer, null),
    );
  };
  return () => [
    masthead(pages.event, t("print.travellers")),
    played.length ? h("div", { class: "flow" }, played.map(one)) : h("p", null, t("player.nothing_played")),
  ];
}

/** @type {Sheet} */
export async function scorecards({ ask, pages }) {
  const { standings } = await ask("standings");
  const ids = [...new Set([...standings.map((/** @type {any} */ place) => place.id), ...Object.keys(pages.names)])];
  const cards = await inTurn(ids, async (id) => ({
    id,
    ...(await ask(`entrants/${encodeURIComponent(id)}/scorecard`)),
  }));
  const one = (/** @type {any} */ card) => {
    const place = standings.find((/** @type {any} */ each) => each.id === card.id);
    const title = [t(`entrant.${pages.event.form}`, card), namesOf(pages.names, [card.id])].filter(Boolean).join(" · ");
    const standing = place && [`${t("place")} ${placeText(place)}`, listTitle(place.field), scoreText(place)];
    return h(
      "article",
      { class: "scorecard", "aria-label": title },
      masthead(pages.event, title),
      standing && h("h2", null, standing.filter(Boolean).join(" · ")),
      h("div", { class: "flow" }, scorecard(card)),
    );
  };
  const played = cards.filter((card) => card.sittings.length);
  return () => (played.length ? played.map(one) : h("p", null, t("player.nothing_played")));
}
