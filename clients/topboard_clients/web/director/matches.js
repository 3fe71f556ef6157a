// A round's teams matches, with running scores.

import { h } from "../shared/dom.js";
import { calledOf } from "../shared/entrants.js";
import { formatNumber, t } from "../shared/language.js";
import { extraBoards, lineUps, matchRuling, matchTotal } from "./match_rulings.js";
import { amount, awaiting, button, cell, counting, select, side, table, withValue } from "./widgets.js";
import { outcomeWords } from "./wording.js";

/** @typedef {import("./desk.js").Desk} Desk */

let chosenRound = 0;

/** @type {import("./desk.js").Tab} */
export const matchesTab = {
  id: "matches",
  title: () => t("match.title"),
  shown: (desk) => desk.line.pages.event.form === "teams",
  pages: (desk) => [`seating/${shownRound(desk)}`],
  view(desk) {
    const round = shownRound(desk);
    const path = `matches?round=${round}`;
    const onchange = withValue((value) => {
      chosenRound = Number(value);
      desk.redraw();
    });
    const cards = desk.query(path)?.matches.map((/** @type {any} */ match) => matchCard(desk, match, round));
    const rounds = counting(desk.line.pages.event.seated);
    return [
      h("div", { class: "row" }, select(t("desk.round"), "round", rounds, { value: String(round), onchange })),
      cards ? h("div", { class: "columns", key: "matches" }, cards) : awaiting(desk, path),
    ];
  },
};

/** @param {Desk} desk */
function shownRound({ line: { pages } }) {
  return Math.min(chosenRound || pages.event.round, pages.event.seated);
}

/** @param {Desk} desk @param {any} card @param {number} round */
function matchCard(desk, card, round) {
  const { match, home, away, imps, points, winner, tables, complete } = card;
  const { event, [`seating/${round}`]: seating } = desk.line.pages;
  const teams = [home, away].filter(Boolean);
  const rows = teams.map((team, at) =>
    h(
      "tr",
      null,
      cell([side(desk, [team]), " ", away && winner === team && h("span", { class: "badge good" }, t("match.won"))]),
      cell(away && h("b", null, amount(imps[at])), "number"),
      !event.knockout && cell(points && formatNumber(points[at]), "number"),
    ),
  );
  const small = { class: "small" };
  const state = complete ? t("matches.over") : t("matches.progress", card);
  return h(
    "section",
    {
      class: "card stack match",
      key: match,
      "aria-label": teams.map((team) => calledOf(desk.line.pages, team)).join(" – "),
    },
    h(
      "div",
      { class: "row spread" },
      h("h2", null, away ? t("match.tables", { tables: tables.join(", ") }) : t("desk.sit_out")),
      away && h("span", { class: complete ? "badge good" : "badge" }, state),
    ),
    table([t("field.team"), `#${t("match.imps")}`, ...(event.knockout ? [] : [`#${t("match.points")}`])], rows),
    h(
      "div",
      { class: "row" },
      away && button(t("desk.boards"), () => boardsDialog(desk, match), small),
      away && button(t("match.total"), () => matchTotal(desk, match), small),
      away && seating && button(t("match.line_ups"), () => lineUps(desk, match, seating), small),
      button(t("ruling.open"), () => matchRuling(desk, match), small),
      away &&
        seating &&
        event.knockout &&
        button(t("action.extra_boards"), () => extraBoards(desk, { ...seating, match }), small),
    ),
  );
}

/** @param {Desk} desk @param {string} match */
function boardsDialog(desk, match) {
  const path = `matches/${encodeURIComponent(match)}`;
  return desk.dialogs.show(t("desk.boards"), () => {
    const card = desk.query(path);
    if (!card) return awaiting(desk, path);
    const teams = [card.home, card.away];
    const called = teams.map((id) => t("entrant.teams", { id }));
    const rows = card.boards.map((/** @type {any} */ { board, hidden, results, values }) => {
      const rooms = teams.map((team) => results?.find((/** @type {any} */ result) => result.ns === team));
      return h(
        "tr",
        null,
        cell(board),
        rooms.map((result) => cell(hidden ? t("desk.hidden") : result ? outcomeWords(result.outcome) : "–")),
        teams.map((_, at) => cell(values?.[at] > 0 && h("b", null, amount(values[at])), "number")),
      );
    });
    const rooms = called.map((team) => t("match.room", { team }));
    return [
      teams.map((team) => h("p", null, side(desk, [team]))),
      table([t("desk.board"), ...rooms, ...called.map((team) => `#${team}`)], rows),
    ];
  });
}
