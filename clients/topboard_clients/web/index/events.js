// The club's events, by date.

import { eventLink } from "../lib/club.js";
import { h } from "../lib/dom.js";
import { joinNames, listTitle } from "../lib/entrants.js";
import { t } from "../lib/language.js";
import { eventAddress, here, pageNumber } from "./address.js";
import { dayMark, line, list, pager, remark, searchBox, section, steady, title } from "./parts.js";
import { dayText, namesText, resultScore } from "./words.js";

const TONES = { waiting: "", playing: "good live", played: "warn", final: "good" };

/** @param {import("./main.js").Visit} visit */
export function eventsView({ ask, render }) {
  const { find } = here();
  const found = steady("events", ask("club/events", { find, page: pageNumber() }));
  const events = found?.events ?? [];
  const months = [...new Set(events.map(({ day }) => day.slice(0, 7)))].map((month) => {
    const name = dayText(`${month}-01`, { month: "long", year: "numeric" });
    const own = events.filter(({ day }) => day.startsWith(month));
    return section(name[0].toUpperCase() + name.slice(1), list(own.map(eventLine)));
  });
  return [
    title(t("front.tab.events")),
    searchBox(t("front.find_event"), render),
    months,
    found && !events.length && remark(t(find || pageNumber() > 1 ? "front.no_events" : "front.nothing_yet")),
    found && pager(found.more),
  ];
}

/** @param {Api.ClubEvent} event */
export function eventLine(event) {
  const winners = event.winners.map((each) =>
    h(
      "span",
      { class: "winner" },
      h("bdi", null, each.team ? joinNames([each.team]) : namesText(each.people) || t("front.winner")),
      h("b", null, each.field && `${listTitle(each.field)} `, resultScore(event.form, each)),
    ),
  );
  const note = winners.length ? winners : progressBadge(event);
  const href = event.progress === "waiting" ? eventLink(event.id) : eventAddress(event.id);
  return line({ href, lead: dayMark(event.day), name: event.name, note });
}

/** @param {Api.ClubEvent} event */
export function progressBadge({ progress }) {
  return h("span", { class: `badge ${TONES[progress]}` }, t(`front.progress.${progress}`));
}
