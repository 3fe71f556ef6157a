// Where everyone sits, in the order of their names.

import { h } from "../lib/dom.js";
import { language, t } from "../lib/language.js";
import { bySegment, seatsOf, shortSeat } from "../lib/seats.js";
import { billedAs } from "./names.js";
import { sheets, widthOf } from "./sheets.js";

/** The round whose seats people are looking for. @param {Api.EventPage} event */
export function roundToSeat({ round, seated, stage, arriving }) {
  return stage === "waiting" || arriving ? round : Math.min(round + 1, seated);
}

/** @param {Api.Pages} pages @param {import("./sheets.js").Box} box */
export function seatingSlides(pages, box) {
  const round = roundToSeat(pages.event);
  const order = new Intl.Collator(language, { numeric: true });
  const rows = [...seatsOf(pages[`seating/${round}`]?.sittings ?? [])]
    .map(([id, seats]) => {
      const parts = bySegment(seats).map((part) => part.map(shortSeat).join(" · "));
      const where = parts.join(`, ${t("projector.then")} `) || t("sit_out");
      const label = seats.length > 0 && `${t("projector.table")} `;
      const draw = (/** @type {HTMLElement} */ name) => [
        name,
        h("span", { class: "id" }, id),
        h("span", { class: "seat" }, label && h("small", null, label), where),
      ];
      return { id, text: billedAs(pages, id, { round }), where, draw };
    })
    .sort((a, b) => order.compare(a.text, b.text));
  const longest = rows.reduce((most, { where }) => (where.length > most.length ? where : most), "");
  const seatEm = widthOf(longest) * 1.05 + widthOf(`${t("projector.table")} `) * 0.7;
  return sheets("seating", [{ key: `${round}`, title: t("seating", { round }), rows }], box, {
    besideEm: 3.4 + seatEm,
  }).map(({ key, draw }) => ({ key, draw: () => h("div", { style: { "--seat": `${seatEm}em` } }, draw()) }));
}
