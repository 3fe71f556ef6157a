// The table's home screen: who sits here, the round's boards, the recap, and where everyone goes next.

import { lastOf } from "../lib/arrays.js";
import { outcomeElement, seatName, seatText } from "../lib/bridge.js";
import { eventLink } from "../lib/club.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button } from "../ui/widgets.js";
import { comparisonSection } from "./comparison.js";
import { linkButton } from "./link.js";
import { twiceWarnings } from "./members.js";
import { conditions, named, numbered, plate, playerNames, progressBadge, scoreText, seated, title } from "./parts.js";
import { isEntered, isOwed } from "./sittings.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./sittings.js").Sitting} Sitting */
/** @typedef {import("./sittings.js").Entry} Entry */

/** @param {Desk} desk */
export function roundScreen(desk) {
  const { current, sittings } = desk;
  const past = current ? sittings.slice(0, sittings.indexOf(current)) : sittings;
  const previous = lastOf(past);
  if (!current) return [betweenRounds(desk, previous), comparisonSection(desk), owedBoards(desk, past)];
  if (!current.boards.length) return [sitOut(desk, current), comparisonSection(desk), owedBoards(desk, past)];
  const complete = current.boards.every(isEntered);
  return [
    title(complete ? t("table.recap", { round: current.round }) : roundName(desk, current)),
    sides(desk, current),
    current.boards.some((entry) => isCovered(desk, current, entry)) && cover(desk, current),
    h(
      "div",
      { class: "stack", key: "boards" },
      current.boards.map((entry) => boardButton(desk, current, entry)),
    ),
    comparisonSection(desk),
    complete && [
      moves(desk, current, t("table.next")),
      h("p", { class: "muted" }, t("table.finish_note")),
      button(t("table.finish"), () => desk.finish(current), { class: "primary big" }),
    ],
    previous && !current.boards.some(isEntered) && moves(desk, previous, t("table.from_last_round")),
    owedBoards(desk, past),
    linkButton(desk, current),
  ];
}

/** @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
function isCovered(desk, sitting, entry) {
  return !isOwed(entry) && desk.covers(sitting, entry);
}

/** @param {Desk} desk @param {Sitting} sitting */
function cover(desk, { round }) {
  const show = button(t("table.uncover"), () => desk.uncover());
  return h("div", { class: "notice warn", key: "cover" }, h("div", null, t("table.covered", { round })), show);
}

/** @param {Desk} desk @param {Sitting} sitting */
function roundName(desk, { round, segment }) {
  const name = t("table.round_of", { round, rounds: Math.max(round, desk.event.rounds) });
  const several = desk.sittings.some((other) => other.round === round && other.segment !== segment);
  return several ? `${name} · ${t("table.segment", { segment })}` : name;
}

/** @param {Desk} desk @param {Sitting | undefined} last */
function betweenRounds(desk, last) {
  const moved = last && moves(desk, last, t("table.next"));
  const over = last && last.round >= desk.event.rounds;
  const empty = last && last.round < desk.event.seated;
  return [
    title(t(over ? "table.all_played" : empty ? "table.empty" : "table.waiting")),
    moved,
    over && resultsLink(desk),
  ];
}

/** @param {Desk} desk */
export function resultsLink(desk) {
  return h("a", { class: "big-link", href: eventLink(desk.connection.tournament) }, t("table.see_results"));
}

/** @param {Desk} desk @param {Sitting} sitting */
function sitOut(desk, sitting) {
  return [
    title(`${roundName(desk, sitting)} · ${t("table.sit_out")}`),
    sides(desk, sitting),
    moves(desk, sitting, t("table.next")),
    sitting !== lastOf(desk.sittings) && button(t("table.next_round"), () => desk.finish(sitting), { class: "big" }),
  ];
}

/** @param {Desk} desk @param {Sitting} sitting */
function sides(desk, sitting) {
  const rows = seated(sitting).map(({ id, seat }) => {
    const players = desk.entrants[id]?.players ?? [];
    const linesUp = desk.event.form === "teams" && players.length > 1 && sitting.boards.length > 0;
    const lineUp = playerNames((sitting.line_ups[id] ?? []).map((place) => players[place - 1]));
    const label = t(linesUp ? "table.line_up" : "names");
    const place = sitting.boards.length > 0 && h("b", { class: "seat" }, seatText(seat));
    return h(
      "li",
      { key: id },
      h(
        "div",
        null,
        h("span", { class: "muted" }, place, numbered(desk, id)),
        h("strong", null, named(desk, id)),
        lineUp,
        twiceWarnings(desk, id),
      ),
      button(label, () => desk.show(linesUp ? "line_up" : "names", sitting, { entrant: id }), {
        "aria-label": `${label}: ${numbered(desk, id)}`,
      }),
    );
  });
  return h("ul", { class: "card people", key: "sides" }, rows);
}

/** @param {Desk} desk @param {Sitting} sitting @param {Entry} entry */
function boardButton(desk, sitting, entry) {
  const { board, status } = entry;
  const outcome = desk.covers(sitting, entry) ? undefined : entry.outcome;
  const heading =
    t("board", { board }) + (sitting === desk.current ? "" : ` · ${t("round", { round: sitting.round })}`);
  const shown = isEntered(entry)
    ? [
        h(
          "span",
          { class: "outcome" },
          outcome || status !== "played" ? outcomeElement(outcome ?? { status }) : t("bridge.status.played"),
        ),
        outcome && h("b", null, scoreText(outcome, board)),
        progressBadge(entry),
      ]
    : h("span", { class: "muted" }, conditions(board));
  return button(
    [plate(board), h("span", { class: "words" }, h("strong", null, heading), h("span", { class: "row" }, shown))],
    () => desk.show(isOwed(entry) ? "entry" : "board", sitting, { board }),
    {
      class: `board ${isOwed(entry) ? "owed" : ""}`,
      key: `${sitting.round}/${board}`,
      disabled: isCovered(desk, sitting, entry),
    },
  );
}

/** Late plays, and boards that were refused or deleted after their round. @param {Desk} desk @param {Sitting[]} past */
function owedBoards(desk, past) {
  const owed = past.flatMap((sitting) =>
    sitting.boards.filter(isOwed).map((entry) => boardButton(desk, sitting, entry)),
  );
  return owed.length > 0 && h("section", { class: "stack", key: "owed" }, h("h3", null, t("table.owed")), owed);
}

/** @param {Desk} desk @param {Sitting} sitting @param {string} heading */
function moves(desk, sitting, heading) {
  if (!sitting.next.length) {
    const undrawn = sitting === desk.current && sitting.round >= desk.event.seated && sitting.round < desk.event.rounds;
    return undrawn && h("p", { class: "card", key: "undrawn" }, t("table.not_drawn"));
  }
  const rows = seated(sitting).map(({ id }) => {
    const places = sitting.next
      .filter(({ entrant }) => entrant === id)
      .map(({ table, seat }) =>
        seat
          ? t(table === desk.table ? "table.stay" : "table.go_to", { table, seat: seatName(seat) })
          : t("table.sit_out"),
      );
    const who = [numbered(desk, id), named(desk, id)].filter(Boolean).join(" · ");
    const where = (places.length ? places : [t("table.no_seat")]).map((place) => h("strong", null, place));
    return h("li", { key: id }, h("div", null, h("span", { class: "muted" }, who), where));
  });
  return h(
    "section",
    { class: "stack", key: "moves", "aria-label": heading },
    h("h3", null, heading),
    h("ul", { class: "card people moves" }, rows),
  );
}
