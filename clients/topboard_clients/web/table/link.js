// The QR code of a private link, with which those who sit here follow their own boards on their phones.

import { ApiError, qrPicture } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { refusalText, t } from "../lib/language.js";
import { button } from "../ui/widgets.js";
import { named, numbered, seated, title } from "./parts.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./sittings.js").Sitting} Sitting */

/** @type {WeakMap<object, {picture?: string, trouble?: string}>} by view, so that a code goes when its screen does */
const codes = new WeakMap();

/** @param {Desk} desk @param {Sitting} sitting */
export function linkButton(desk, sitting) {
  return desk.online && desk.page?.links && button(t("table.link"), () => desk.show("link", sitting));
}

/** @param {Desk} desk @param {Sitting} sitting @param {string} [entrant] */
export function linkScreen(desk, sitting, entrant) {
  const called = (/** @type {string} */ id) => [numbered(desk, id), named(desk, id)].filter(Boolean).join(" · ");
  const { picture, trouble } = codes.get(desk.view) ?? {};
  return [
    title(entrant ? called(entrant) : t("table.link")),
    h("p", null, t(entrant ? "table.link_scan" : "table.link_whose")),
    !entrant &&
      seated(sitting).map(({ id }) => button(called(id), () => fetchCode(desk, sitting, id), { class: "big" })),
    picture && h("img", { class: "link-code", src: picture, alt: t("table.link") }),
    trouble && h("p", { class: "notice bad", role: "alert" }, trouble),
    button(t(entrant ? "table.continue" : "table.back"), () => desk.show("round"), { class: "primary big" }),
  ];
}

/** @param {Desk} desk @param {Sitting} sitting @param {string} entrant */
async function fetchCode(desk, sitting, entrant) {
  desk.show("link", sitting, { entrant });
  const { view, connection } = desk;
  const sent = await connection.send({ type: "show_link", entrant, round: sitting.round });
  if (sent.status === "refused") return; // the notices say why
  try {
    const { key } = await connection.api.ask("entrants/{entrant}/link", { entrant });
    const address = new URLSearchParams({ t: connection.tournament, own: key });
    codes.set(view, { picture: await qrPicture(`${location.origin}/player#${address}`) });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    codes.set(view, { trouble: refusalText(error) });
  }
  desk.redraw();
}
