// The ranking, travellers and scorecards.

import { h } from "../lib/dom.js";
import { calledOf, joinNames, listTitle, namesOf, placeText, ruleText, scoreText } from "../lib/entrants.js";
import { formatNumber, t } from "../lib/language.js";
import { listName } from "../lib/lists.js";
import { handDiagram } from "../ui/hand.js";
import { columnTable } from "../ui/layout.js";
import { scorecard, scorecardRoute } from "../ui/scorecard.js";
import { traveller } from "../ui/traveller.js";
import { inTurn, masthead } from "./parts.js";

/** @typedef {import("./main.js").Sheet} Sheet */

/** @type {Sheet} */
export async function ranking({ api, pages }) {
  const main = await api.ask("standings");
  const others = await inTurn(main.lists, async (/** @type {string} */ name) => ({
    name,
    ...(await api.ask("standings", { list: name })),
  }));
  const list = (/** @type {{name: string, standings: Api.StandingsRow[]}} */ { name, standings }) =>
    [...new Set(standings.map((place) => place.field))].map((field) => {
      const title = [name, field].flatMap((each) => (each ? listName(each) : [])).join(" · ");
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

/** @param {Api.Pages} pages @param {Api.StandingsRow[]} places */
function placeTable(pages, places) {
  const tiebreaks = [...new Set(places.flatMap((place) => Object.keys(place.tiebreaks)))];
  const percents = places.some((place) => place.percent !== null);
  const who = (/** @type {Api.StandingsRow} */ place) => [
    h("bdi", null, calledOf(pages, place.id)),
    place.team && h("small", null, joinNames(place.names, ", ")),
  ];
  return columnTable(places, [
    { title: t("place"), cell: (place) => h("b", null, placeText(place)) },
    { title: t("number"), cell: (place) => place.id },
    { title: t("names"), cell: who },
    { title: t("print.boards"), number: true, cell: (place) => place.boards },
    percents && {
      title: t("scorecard.value"),
      number: true,
      cell: (place) => formatNumber(place.score),
    },
    !pages.event.knockout && {
      title: percents ? "%" : t("score"),
      number: true,
      cell: (place) => h("b", null, scoreText(place)),
    },
    ...tiebreaks.map((label) => ({
      title: tiebreakTitle(label),
      number: true,
      cell: (/** @type {Api.StandingsRow} */ { tiebreaks: { [label]: value } }) =>
        typeof value === "number" && formatNumber(value),
    })),
  ]);
}

/** A column's label is a tie-break's name, and then its variant. @param {string} label */
function tiebreakTitle(label) {
  const name = /^(direct_encounter|sonneborn_berger|imp_quotient|[a-z]+)/.exec(label)?.[0];
  return t(`setup.tiebreak.${name}`);
}

/** @type {Sheet} */
export async function travellers({ api, pages }) {
  /** @type {Map<string, {session: number, board: number}>} */
  const due = new Map();
  for (const { session, tables } of (await api.ask("movement")).sections) {
    for (const board of tables.flatMap(({ rounds }) => rounds.flatMap((row) => row.boards))) {
      due.set(`${session} ${board}`, { session, board });
    }
  }
  const boards = [...due.values()].sort((a, b) => a.session - b.session || a.board - b.board);
  const answers = await inTurn(boards, ({ session, board }) =>
    api.ask("boards/{board}", { board, session }).catch((error) => {
      if (error.code !== "hidden") throw error; // from a director who has yet to play it
    }),
  );
  const played = answers.flatMap((answer) => (answer?.lines.length ? answer : []));
  const several = boards.some(({ session }) => session > 1);
  const one = (/** @type {Api.BoardView} */ answer) => {
    const title = [several && t("session", answer), t("board", answer)].filter(Boolean).join(" · ");
    return h(
      "article",
      { "aria-label": title, class: answer.deal && "dealt" },
      h("h2", null, title),
      answer.deal && h("div", null, handDiagram(answer.deal)),
      traveller(answer),
    );
  };
  return () => [
    masthead(pages.event, t("print.travellers")),
    played.length ? h("div", { class: "flow" }, played.map(one)) : h("p", null, t("player.nothing_played")),
  ];
}

/** @type {Sheet} */
export async function scorecards({ api, pages }) {
  const { standings } = await api.ask("standings");
  const ids = [...new Set([...standings.map((place) => place.id), ...Object.keys(pages.names ?? {})])];
  const cards = await inTurn(ids, async (id) => ({
    id,
    answer: await api.ask(scorecardRoute(pages.event), { entrant: id }),
  }));
  const one = (/** @type {(typeof cards)[number]} */ card) => {
    const place = standings.find((each) => each.id === card.id);
    const title = [t(`entrant.${pages.event.form}`, card), namesOf(pages.names, [card.id])].filter(Boolean).join(" · ");
    const standing = place && [`${t("place")} ${placeText(place)}`, listTitle(place.field), scoreText(place)];
    return h(
      "article",
      { class: "scorecard", "aria-label": title },
      masthead(pages.event, title),
      standing && h("h2", null, standing.filter(Boolean).join(" · ")),
      h("div", { class: "flow" }, scorecard(card.answer, card.id)),
    );
  };
  const played = cards.filter((card) => scorecard(card.answer, card.id));
  return () => (played.length ? played.map(one) : h("p", null, t("player.nothing_played")));
}
