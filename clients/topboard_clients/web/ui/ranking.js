// A ranking as a table: the place, who holds it, and the score.

import { h } from "../lib/dom.js";
import { listTitle, placeText, scoreText } from "../lib/entrants.js";
import { listName } from "../lib/lists.js";

/**
 * @param {Api.EventPage} event
 * @param {string} list its name, or `ranking`
 * @param {{field: string | null, places: Api.Place[]}[]} fields
 * @param {(id: string) => string} called
 * @param {string} [own] the entrant whose line stands out
 */
export function rankingTable(event, list, fields, called, own) {
  /** @param {Api.Place} place */
  const row = (place) =>
    h(
      "tr",
      { key: place.id, class: place.id === own && "own" },
      h("td", { class: "number" }, h("b", null, placeText(place))),
      h("td", { class: "who" }, h("bdi", null, called(place.id))),
      !event.knockout && h("td", { class: "number" }, scoreText(place)),
    );
  const bodies = fields.map(({ field, places }) =>
    h(
      "tbody",
      { key: field },
      field && h("tr", null, h("th", { colspan: 3, scope: "rowgroup" }, listTitle(field))),
      places.map(row),
    ),
  );
  return h("table", { class: "ranking", "aria-label": listName(list) }, bodies);
}
