// Finding entrants in a long list, by number or name.

import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";
import { field, sideText, withValue } from "./widgets.js";

/** @typedef {import("./desk.js").Desk} Desk */

const MOST_ROWS = 200;

export class Search {
  #text = "";

  /** @param {Desk} desk */
  box(desk) {
    const oninput = withValue((text) => {
      this.#text = text;
      desk.redraw();
    });
    return field(t("desk.search"), "search", { type: "search", value: this.#text, oninput });
  }

  /** The first rows that match, and a word on how many more do. @param {Desk} desk @param {any[]} rows each with an `id` */
  among(desk, rows) {
    const wanted = this.#text.trim().toLowerCase();
    const all = wanted ? rows.filter(({ id }) => sideText(desk, [id]).toLowerCase().includes(wanted)) : rows;
    const more =
      all.length > MOST_ROWS && h("p", { class: "muted" }, t("desk.more", { count: all.length - MOST_ROWS }));
    return { found: all.slice(0, MOST_ROWS), more };
  }
}
