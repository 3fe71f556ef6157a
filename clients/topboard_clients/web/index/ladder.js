// The list of ladders, and one ladder.

import { h, withNextDrawing } from "../lib/dom.js";
import { formatNumber, t } from "../lib/language.js";
import { button } from "../ui/widgets.js";
import { addressOf, amend, here, idHere, pageNumber } from "./address.js";
import { evenings, keyOf } from "./ladder_line.js";
import { includesMe, myPage } from "./me.js";
import { line, list, missing, pager, rankMark, remark, searchBox, section, steady, title } from "./parts.js";
import { ladderScore, namesText, periodText, ruleSentence } from "./words.js";

/** @typedef {import("./main.js").Visit} Visit */

/** The address whose open line has been scrolled to, so that it is done only once. */
let scrolledTo = "";

addEventListener("hashchange", () => {
  scrolledTo = "";
});

/** @param {Visit} visit */
export function seriesView({ ask }) {
  const all = ask("club/series").answer?.series;
  const lines = (all ?? []).map(({ id, rules }) =>
    line({
      href: addressOf({ series: id }),
      name: rules.name,
      note: [periodText(rules), ruleSentence(rules)].filter(Boolean).map((text) => h("span", { class: "apart" }, text)),
    }),
  );
  return [title(t("front.tab.series")), list(lines), all && !all.length && remark(t("front.no_ladders"))];
}

/** @param {Visit} visit */
export function ladderView(visit) {
  const [series, find] = [idHere("series"), here().find];
  const known = visit.ask("club/series/{series}", { series, find, page: pageNumber() });
  const ladder = steady(`series ${series}`, known);
  if (!ladder) return known.refused && missing(t("front.no_series"));
  const { rules, lines } = ladder;
  const rungs = (/** @type {boolean} */ ranked) => {
    const own = lines.filter(({ rank }) => ranked === (rank !== null));
    return (
      own.length > 0 &&
      h(
        "ul",
        { class: "card list ladder" },
        dates(ladder),
        own.map((each) => rung(visit, ladder, each)),
      )
    );
  };
  const [ranked, below] = [rungs(true), rungs(false)];
  const own = myPage(visit)?.ladders.find((each) => each.series.id === series);
  scrollToOpen();
  return [
    title(rules.name),
    h(
      "p",
      { class: "muted" },
      [t("front.events", { count: ladder.events }), periodText(rules)].filter(Boolean).join(" · "),
    ),
    h("p", null, ruleSentence(rules)),
    ladder.events > 0 && searchBox(t("front.find_yourself"), visit.render),
    own && !find && h("div", { key: "own", onclick: showOpen }, list([placeLine(own, t("front.your_place"), true)])),
    lines.length > 0 && legend(rules),
    ranked,
    below && section(t("front.below", { count: rules.minimum }), below),
    !lines.length && pageNumber() === 1 && remark(t(find ? "front.no_players" : "front.empty_ladder")),
    pager(ladder.more),
    ladder.unscored > 0 && remark(t("front.unscored", { count: ladder.unscored })),
  ];
}

/** A player's place, which leads to that line of the ladder. @param {Api.PlayerLadder} place @param {string} name @param {boolean} [own] */
export function placeLine(place, name, own) {
  const { series, page, people, rank } = place;
  const standing = rank === null ? t("front.unranked") : t("front.place_of", { place: rank, count: place.of });
  return line({
    href: addressOf({ series: series.id, page: page > 1 ? page : null, open: keyOf(place) }),
    own,
    lead: rankMark(place),
    name,
    note: [standing, people.length > 1 && namesText(people)].filter(Boolean).join(" · "),
    end: ladderScore(series, place.score),
  });
}

function scrollToOpen() {
  withNextDrawing(() => {
    const cameBack = Boolean(history.state);
    if (scrolledTo !== location.hash && (cameBack || showOpen() || !here().open)) scrolledTo = location.hash;
  });
}

function showOpen() {
  const open = document.querySelector(".rung[aria-expanded=true]");
  open?.scrollIntoView();
  return open;
}

/** @param {Api.SeriesRules} rules */
function legend({ best, per_partner: perPartner, absence }) {
  const kinds = ["counted", (best || perPartner) && "dropped", absence !== "nothing" && "absent"].filter(Boolean);
  const key = (/** @type {unknown} */ kind) =>
    h("span", null, h("i", { class: `cell ${kind}` }), t(`front.legend.${kind}`));
  return h("div", { class: "legend", "aria-hidden": true }, kinds.map(key));
}

/** @param {Api.LadderPage} ladder */
function dates({ recent }) {
  const cells = recent.map(({ day }) =>
    h("span", { class: "cell" }, Number(day.slice(8)), h("br"), `/${Number(day.slice(5, 7))}`),
  );
  return h("li", { class: "dates", "aria-hidden": true }, h("span", { class: "strip" }, cells));
}

/** @param {Visit} visit @param {Api.LadderPage} ladder @param {Api.LadderLine} place */
function rung(visit, ladder, place) {
  const key = keyOf(place);
  const open = here().open === key;
  const toggle = () => {
    amend({ open: open ? null : key });
    scrolledTo = location.hash;
    visit.render();
  };
  const cells = place.recent.map((each) => {
    const look = each ? `${each.verdict === "counted" ? "counted" : "dropped"}${each.absent ? " absent" : ""}` : "";
    return h("span", { class: `cell ${look}` }, each ? formatNumber(each.score, 0) : "·");
  });
  const parts = [
    rankMark(place),
    h(
      "span",
      { class: "what" },
      h("bdi", null, namesText(place.people)),
      h("small", null, t("front.played", { count: place.played })),
    ),
    h("span", { class: "strip", "aria-hidden": true }, cells),
    h("b", { class: "end" }, ladderScore(ladder.rules, place.score)),
  ];
  const look = includesMe(visit.front, place.people) ? "line rung own" : "line rung";
  return h(
    "li",
    { key },
    button(parts, toggle, { class: look, "aria-expanded": open }),
    open && evenings(visit, ladder, place),
  );
}
