// Screens that say one thing, large.

import { roundClock } from "../shared/clock.js";
import { h } from "../shared/dom.js";
import { t } from "../shared/language.js";

/** A code for `localhost` would send each phone to itself. */
export const reachable = !/^(localhost|127\.[\d.]+|\[::1\])$/.test(location.hostname);

/** @param {string} tournament */
export function qrCode(tournament) {
  const address = `${location.origin}/player#t=${tournament}`;
  return h("img", { class: "qr", src: `/api/v1/qr?text=${encodeURIComponent(address)}`, alt: t("projector.qr") });
}

/** @param {string} key @param {() => import("../shared/dom.js").Child} draw */
export function poster(key, draw) {
  return { key, draw: () => h("div", { class: "poster" }, draw()) };
}

/** @param {import("../shared/connection.js").Connection} line */
export function clockSlides(line) {
  if (!roundClock(line)) return [];
  return [poster("clock", () => [h("h2", null, t("round", line.pages.event)), roundClock(line)])];
}

/** @param {{id: string, text: string}[]} announcements */
export function announcementSlides(announcements) {
  return announcements.map(({ id, text }) => {
    const size = `calc(var(--unit) * ${Math.min(11, 110 / Math.sqrt(text.length))})`;
    return poster(`announcement ${id}`, () => h("p", { style: { "font-size": size } }, text));
  });
}

/** @param {string} tournament */
export function qrSlides(tournament) {
  const draw = () => [h("h2", null, t("projector.qr")), qrCode(tournament), h("p", null, location.host)];
  return reachable ? [poster("qr", draw)] : [];
}
