// A round's seating: to review, edit, publish or draw again; and the number of rounds.

import { seatName } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { boardRange } from "../lib/seats.js";
import { cell, table, warnings } from "../ui/layout.js";
import { button, check, counting, field, select, withValue, worded } from "../ui/widgets.js";
import { seatByHand } from "./by_hand.js";
import { MEANT, RoundChoice, side } from "./parts.js";
import { itemText } from "./wording.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {{round: number, draw: string}} Named
 */

const MOST_ROWS = 400;
const FAULTY = ["already_met", "second_sit_out", "no_place", "two_places"];

const choice = new RoundChoice();
/** The first of two to change places, and the seating in which it was picked. */
let picked = { id: "", draw: "" };

/** How the director has asked for draws to be published, until the server shows it or refuses. */
let askedFor = "";

/** @param {Desk} desk @param {number} round */
export function openDraw(desk, round) {
  choice.choose(round, usualRound(desk));
  desk.go("draw");
}

/** @param {Desk} desk @param {Named} named */
export async function publish(desk, { round, draw }) {
  const listed = desk.connection.pages["director/attention"]?.items ?? [];
  const faults = listed.filter(({ code, details }) => FAULTY.includes(code) && details.round === round).map(itemText);
  const sure = !faults.length || (await desk.dialogs.confirm(t("desk.sure"), t("action.publish"), warnings(faults)));
  if (sure) choice.choose(round, usualRound(desk));
  return sure && desk.act({ type: "publish_draft", round, draw });
}

/** @param {Desk} desk @param {Named} named */
export function redraw(desk, { round, draw }) {
  return desk.act({ type: "redraw", round, draw }, { preview: true });
}

/** @param {Desk} desk */
function lastRound({ connection: { pages } }) {
  return pages["director/draft"]?.round ?? pages.event.seated;
}

/** A drawn event opens on its newest round, and a fixed movement on the one being played. @param {Desk} desk */
function usualRound(desk) {
  const { round, seated, rounds } = desk.connection.pages.event;
  return seated < rounds ? lastRound(desk) : round;
}

/** @param {Desk} desk */
export function shownRound(desk) {
  return choice.shown(usualRound(desk), lastRound(desk));
}

/** @param {Desk} desk */
export function roundCard(desk) {
  const { event, "director/draft": draft } = desk.connection.pages;
  const round = shownRound(desk);
  const isDraft = draft?.round === round;
  const seating = isDraft ? draft : desk.connection.pages[`seating/${round}`];
  const { plan, knockout } = desk.query("setup") ?? {};
  const drawNow = async () => {
    if (await desk.act({ type: "draw_now", round: event.seated + 1 }, { preview: true }))
      openDraw(desk, event.seated + 1);
  };
  const toDraw = plan && !knockout && event.seated < plan.rounds;
  return h(
    "section",
    { class: "card stack", key: "round" },
    h(
      "div",
      { class: "row spread" },
      select(t("desk.round"), "round", counting(lastRound(desk)), {
        value: String(round),
        onchange: withValue((value) => openDraw(desk, Number(value))),
      }),
      !event.final &&
        h(
          "div",
          { class: "row" },
          isDraft && button(t("action.publish"), () => publish(desk, draft), { class: "primary" }),
          seating &&
            (plan || knockout) &&
            round >= event.round &&
            button(t("action.redraw"), () => redraw(desk, seating)),
          toDraw && !draft && button(t("draw.now", { round: event.seated + 1 }), drawNow),
          button(t("draw.length"), () => lengthDialog(desk)),
        ),
    ),
    toDraw && reviewBox(desk, plan),
    isDraft && h("p", { class: "notice warn", key: "draft" }, t("draw.draft", { round })),
    !event.final &&
      h(
        "p",
        { class: "muted", key: "help" },
        t(picked.draw === seating?.draw ? "draw.pick_second" : "draw.pick", picked),
      ),
    seating && seatingTable(desk, seating),
    seating && !event.final && !knockout && byHand(desk, seating, Boolean(toDraw) || !plan),
  );
}

/** @param {Desk} desk @param {Api.MonradPlan} plan */
function reviewBox(desk, plan) {
  if (askedFor === plan.publish) askedFor = "";
  const checked = (askedFor || plan.publish) === "draft";
  const onchange = async () => {
    askedFor = checked ? "automatic" : "draft";
    if (!(await desk.act({ type: "change_plan", plan: { publish: askedFor } }))) askedFor = "";
  };
  return check(t("draw.review"), "review", { checked, onchange });
}

/** @param {Desk} desk @param {Api.SeatingPage} seating @param {boolean} more whether a round may follow */
function byHand(desk, { round, sittings }, more) {
  const next = desk.connection.pages.event.seated + 1;
  const seat = (/** @type {number} */ number, /** @type {Api.SeatedTable[] | undefined} */ present) =>
    button(t("by_hand.title", { round: number }), async () => {
      if (await seatByHand(desk, number, present)) openDraw(desk, number);
    });
  // One line for each table cannot hold a triangle's two halves.
  const plain = sittings.length <= MOST_ROWS && !sittings.some(({ segment = 1 }) => segment > 1);
  return h(
    "div",
    { class: "row", key: "by hand" },
    plain && seat(round, sittings),
    more && round < next && seat(next, undefined),
  );
}

/** @param {Desk} desk @param {Api.SeatingPage} seating */
function seatingTable(desk, seating) {
  const seats = (/** @type {string[]} */ ids) =>
    ids.length
      ? ids.map((id) =>
          button(side(desk, [id], seating), () => pick(desk, seating, id), {
            class: "seat",
            key: id,
            "aria-pressed": picked.id === id && picked.draw === seating.draw,
          }),
        )
      : side(desk, ids);
  const { sittings } = seating;
  const rows = sittings
    .slice(0, MOST_ROWS)
    .map(({ table, ns, ew, boards }) =>
      h(
        "tr",
        null,
        cell(h("b", null, table)),
        cell(seats(ns), "seats"),
        cell(seats(ew), "seats"),
        cell(ns.length > 0 && ew.length > 0 && boardRange(boards), "last"),
      ),
    );
  return [
    table([t("desk.table"), seatName("NS"), seatName("EW"), `#${t("desk.boards")}`], rows),
    sittings.length > MOST_ROWS &&
      h(
        "div",
        { class: "row", key: "more" },
        t("desk.more", { count: sittings.length - MOST_ROWS }),
        button(t("draw.by_number"), () => exchangeDialog(desk, seating)),
      ),
  ];
}

/** @param {Desk} desk @param {Named} seating @param {string} id */
async function pick(desk, seating, id) {
  const first = picked.draw === seating.draw && picked.id;
  picked = first ? { id: "", draw: "" } : { id, draw: seating.draw };
  desk.redraw();
  if (first && first !== id) await exchange(desk, seating, [first, id]);
}

/** A published round is on the tables' screens, so a slip of the finger must not change it. @param {Desk} desk @param {Named} seating @param {string[]} ids */
function exchange(desk, { round, draw }, ids) {
  const preview = round <= desk.connection.pages.event.seated;
  return desk.act({ type: "edit_draw", round, draw, exchange: ids }, { preview, anyway: MEANT });
}

/** @param {Desk} desk @param {Named} seating */
function exchangeDialog(desk, seating) {
  const fields = () => ["first", "second"].map((name) => field(t(`draw.${name}`), name, { required: true }));
  return desk.dialogs.form(t("draw.by_number"), fields, ({ first, second }) =>
    exchange(desk, seating, [first, second]),
  );
}

/** @param {Desk} desk */
function lengthDialog(desk) {
  const { rounds } = desk.connection.pages.event;
  return desk.dialogs.form(
    t("draw.length"),
    () => [
      h("p", { class: "muted" }, t("draw.length_help")),
      field(t("draw.last"), "round", { type: "number", min: 1, max: 500, required: true, value: rounds }),
      select(t("draw.later_results"), "results", worded("field.results", ["keep", "cancel"])),
    ],
    ({ round, results }) => desk.act({ type: "set_last_round", round: Number(round), results }, { preview: true }),
    t("desk.continue"),
  );
}
