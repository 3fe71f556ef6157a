// Each entrant's boards and points.

import { h } from "../lib/dom.js";
import { listTitle, namesOf, placeText, scoreText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { scorecard, scorecardRoute } from "../ui/scorecard.js";
import { fitted } from "./fit.js";
import { hasPoints, inTurn, masthead } from "./parts.js";
import { roundsOf } from "./sessions.js";

/** @type {import("./main.js").Sheet} */
export async function scorecards({ api, pages, sections, session }) {
  const list = session ? `session/${session}` : "";
  const { standings } = await api.ask("standings", { list });
  const ids = [...new Set([...standings.map((place) => place.id), ...Object.keys(pages.names ?? {})])];
  const rounds = roundsOf(sections);
  const cards = await inTurn(ids, async (id) => {
    const answer = await api.ask(scorecardRoute(pages.event), { entrant: id });
    return { id, answer: session ? within(answer, rounds) : answer };
  });
  const one = (/** @type {(typeof cards)[number]} */ { id, answer }) => {
    const place = standings.find((each) => each.id === id);
    const called = namesOf(place ? { [id]: place } : answer.names, [id]);
    const title = [t(`entrant.${pages.event.form}`, { id }), called].filter(Boolean).join(" · ");
    const standing = place && [
      `${t("place")} ${placeText(place)}`,
      listTitle(place.field),
      hasPoints(pages.event, list) && scoreText(place),
    ];
    return h(
      "article",
      { class: "scorecard", "aria-label": title },
      masthead(pages.event, title, session),
      standing && h("h2", null, standing.filter(Boolean).join(" · ")),
      h("div", { class: `flow of-${pages.event.form}` }, scorecard(answer, id)),
    );
  };
  const played = cards.filter((card) => scorecard(card.answer, card.id));
  return () =>
    played.length
      ? fitted(() => played.map(one), { largest: 8, smallest: 7 })
      : h("p", null, t("player.nothing_played"));
}

/** @param {Api.Scorecard | Api.Comparisons} answer @param {Set<number>} rounds */
function within(answer, rounds) {
  return "matches" in answer
    ? { ...answer, matches: answer.matches.filter((match) => rounds.has(match.rounds[0])) }
    : { ...answer, sittings: answer.sittings.filter(({ round }) => rounds.has(round)) };
}
