// The club's front page.

import { clubLink, eventLink, FIRST_CLUB, today } from "../lib/club.js";
import { h } from "../lib/dom.js";
import { placeText } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { addressOf, here } from "./address.js";
import { eventLine, progressBadge } from "./events.js";
import { includesMe, myPage } from "./me.js";
import { line, list, playerAddress, rankMark, remark, section } from "./parts.js";
import { playerSearch } from "./search.js";
import { dayText, ladderScore, namesText, resultScore } from "./words.js";

/** @typedef {import("./main.js").Visit} Visit */

/** Whether nobody has made a club of this server yet, by naming it or by playing again. @param {Api.FrontPage} front */
export function isPlain(front) {
  return !front.name && !front.series && front.latest.length < 2;
}

/** @param {Visit} visit */
export function homeView(visit) {
  const { front, code, copy } = visit;
  const onlyCopies = copy?.copied && !copy.has_own_events; // no table and no director has any business here
  const codeBox = !onlyCopies && code.box();
  const cards = (/** @type {string} */ heading, /** @type {Api.ClubEvent[]} */ events) =>
    eventCards(heading, events, copy?.events ?? []);
  const address = front.id === FIRST_CLUB ? "/director" : `/director#club=${front.id}`;
  const director =
    !onlyCopies && h("a", { class: "link", href: address }, t(isPlain(front) ? "front.new" : "front.directing"));
  const tonight = cards(t("front.today"), front.tonight);
  const nothing = ![front.tonight, front.coming, front.latest].some((each) => each.length);
  const others = otherClubs(visit);
  if (isPlain(front)) {
    return [
      nothing && others,
      codeBox,
      nothing && !others && remark(t("front.none")),
      tonight,
      cards(t("front.coming"), front.coming),
      director,
      cards(t("front.latest"), front.latest),
      !nothing && others,
    ];
  }
  const all = h("a", { href: addressOf({ tab: "events" }) }, t("front.all_events"));
  const first = [
    tonight,
    tonight && codeBox,
    nothing && remark(t("front.nothing_yet")),
    front.latest.length > 0 && section(t("front.latest"), list(front.latest.map(eventLine)), all),
    front.coming.length > 0 && section(t("front.coming"), list(front.coming.map(eventLine))),
  ];
  const ladders = front.ladders.filter((each) => each.leaders.length).map((each) => leaders(front, each));
  return [
    front.has_players &&
      h("div", { class: "stack", key: "search" }, playerSearch(visit, !!here().find?.trim()), mine(visit)),
    h(
      "div",
      { class: ladders.length ? "columns" : "stack", key: "columns" },
      h("div", { class: "stack" }, first),
      ladders.length > 0 && h("div", { class: "stack" }, ladders),
    ),
    !tonight && codeBox,
    director,
    others,
  ];
}

/** @param {string} heading @param {Api.ClubEvent[]} events @param {string[]} copies */
function eventCards(heading, events, copies) {
  const cards = events.map((event) => eventCard(event, copies.includes(event.id)));
  return events.length > 0 && section(heading, h("div", { class: "stack" }, cards));
}

/** @param {Api.ClubEvent} event @param {boolean} isCopy */
function eventCard(event, isCopy) {
  const facts = [
    (event.progress === "waiting" ? event.day > today() : event.day !== today()) && dayText(event.day),
    event.progress === "playing" && event.round > 0 && t("round_of", event),
    event.progress !== "playing" && event.entrants > 0 && t(`front.entrants.${event.form}`, { count: event.entrants }),
  ];
  return h(
    "section",
    { class: "card event", key: event.id, "aria-label": event.name },
    h("h3", null, h("bdi", null, event.name)),
    h("p", { class: "muted" }, progressBadge(event), " ", facts.filter(Boolean).join(" · ")),
    ["player", "projector", ...(isCopy ? [] : ["director"])].map((page) =>
      h(
        "a",
        page === "player"
          ? { class: "link main", href: eventLink(event.id) }
          : { class: "link", href: `/${page}#t=${event.id}` },
        t(page === "player" && event.progress === "playing" ? "front.live_results" : `front.${page}`),
      ),
    ),
  );
}

/** @param {Api.FrontPage} front @param {Api.LadderLeaders} ladder */
function leaders(front, ladder) {
  const href = addressOf({ series: ladder.id });
  const lines = ladder.leaders.map((place) =>
    line({
      href: (place.people.length === 1 && playerAddress(place.people[0])) || href,
      own: includesMe(front, place.people),
      lead: rankMark(place),
      name: namesText(place.people),
      end: ladderScore(ladder, place.score),
    }),
  );
  return section(ladder.name, list(lines), h("a", { href }, t("front.whole_ladder")));
}

/** @param {Visit} visit */
function mine(visit) {
  const player = myPage(visit);
  const last = player?.results[0];
  if (!player || !last || here().find) return null;
  const note = t("front.my_last", { day: dayText(last.event.day), place: placeText(last), count: last.of });
  return list([
    line({ href: playerAddress(player), own: true, name: player.name, note, end: resultScore(last.form, last) }),
  ]);
}

/** @param {Visit} visit */
function otherClubs({ front, ask }) {
  const clubs = (front.id === FIRST_CLUB && ask("/clubs").answer?.clubs) || [];
  const lines = clubs
    .filter(({ id }) => id !== front.id)
    .map(({ id, name }) => line({ href: clubLink(id), name: name || id }));
  return lines.length > 0 && section(t(front.name ? "front.other_clubs" : "front.clubs"), list(lines));
}
