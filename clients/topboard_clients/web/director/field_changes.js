// Arrivals, departures, fixed seats, names and fines. What moves anyone is previewed first.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { counting, DECIMAL, field, numberIn, select, worded } from "../ui/widgets.js";
import { sideText } from "./parts.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./desk.js").Command} Command
 * @typedef {import("../ui/widgets.js").Values} Values
 * @typedef {import("../lib/dom.js").Child} Child
 */

const PLAYERS = /** @type {Record<string, number>} */ ({ individual: 1, pairs: 2, teams: 6 });

/** @param {Desk} desk @param {string} title @param {() => Child} fields @param {(values: Values) => Command | Promise<Command>} command */
function previewed(desk, title, fields, command) {
  return desk.dialogs.form(
    title,
    fields,
    async (values) => desk.act(await command(values), { preview: true }),
    t("desk.continue"),
  );
}

/** @param {Desk} desk @param {string} name @param {string} id */
function titled(desk, name, id) {
  return `${t(`field.do.${name}`)}: ${sideText(desk, [id])}`;
}

/** The first round that has not begun. @param {Desk} desk */
function comingRound(desk) {
  const { round, rounds, stage } = desk.connection.pages.event;
  return Math.max(1, Math.min(stage === "waiting" ? round : round + 1, rounds));
}

/** @param {Desk} desk @param {string} name @param {number} round */
function roundMenu(desk, name, round) {
  return select(t(`field.${name}`), name, counting(desk.connection.pages.event.rounds), { value: String(round) });
}

/** @param {"score" | "opponents"} name */
function scoreMenu(name) {
  const scores = [
    ...worded("field.score", ["none", "own_average"]),
    ...worded("award", ["average_plus", "average", "average_minus"]),
  ];
  return select(t(`field.${name}`), name, name === "score" ? scores : [["", t("field.score.usual")], ...scores]);
}

/** @param {Desk} desk @param {{name: string}[]} players @param {string} [prefix] */
function nameFields(desk, players, prefix = "") {
  const count = Math.max(PLAYERS[desk.connection.pages.event.form], players.length);
  return Array.from({ length: count }, (_, at) =>
    field(t("field.player", { number: at + 1 }), `${prefix}player-${at}`, {
      value: players[at]?.name,
      maxlength: 1000,
    }),
  );
}

/** A member number goes only with the name that it was given for. @param {Values} values @param {{name: string}[]} before */
function playersIn(values, before, prefix = "") {
  const names = Object.keys(values)
    .filter((name) => name.startsWith(`${prefix}player-`))
    .map((name) => values[name].trim());
  while (names.at(-1) === "") names.pop();
  return names.map((name) => before.find((player) => player.name === name) ?? { name });
}

/** In a Monrad two may come together, and meet each other. @param {Desk} desk @param {Api.Setup} setup */
export async function lateEntry(desk, setup) {
  const movements = (await desk.ask("stages"))?.movements ?? [];
  const sections = [...new Set(movements.map(({ section }) => section))].filter(Boolean);
  const next = 1 + Math.max(0, ...setup.entrants.map(({ id }) => Number(id) || 0));
  const round = comingRound(desk);
  const halfTable = setup.form === "pairs" && !setup.plan;
  /** @param {string} prefix @param {number | ""} number */
  const entrantFields = (prefix, number) => [
    field(t("field.number"), `${prefix}id`, { value: number, required: !prefix, maxlength: 64 }),
    setup.form === "teams" && field(t("field.team"), `${prefix}team`, { maxlength: 1000 }),
    ...nameFields(desk, [], prefix),
  ];
  /** @param {Values} values @param {string} prefix */
  const entrantIn = (values, prefix) => {
    const id = values[`${prefix}id`]?.trim();
    const players = playersIn(values, [], prefix);
    /** @type {Partial<Api.EntrantStatus>} */
    const known = setup.entrants.find((each) => each.id === id) ?? {};
    const { status, absences, stationary, ...details } = known;
    const team = values[`${prefix}team`] || known.team;
    return id ? [{ ...details, id, team, players: players.length ? players : known.players }] : [];
  };
  return previewed(
    desk,
    t("field.late"),
    () => [
      h("p", { class: "muted" }, t(halfTable ? "field.late_half_table" : "field.late_help")),
      ...entrantFields("", next),
      roundMenu(desk, "from_round", round),
      scoreMenu("score"),
      halfTable &&
        sections.length > 1 &&
        select(t("field.section"), "section", [["", t("field.section.any")], ...sections.map((name) => [name, name])]),
      !halfTable &&
        h(
          "details",
          null,
          h("summary", null, t("field.second")),
          h("div", { class: "fields" }, entrantFields("second-", "")),
        ),
    ],
    async (values) => {
      const entrants = [...entrantIn(values, ""), ...entrantIn(values, "second-")];
      if (halfTable && (values.score === "none" || values.section)) {
        const section = values.section || null;
        /** @type {Command} */
        const filling = { type: "fill_half_table", entrant: entrants[0], section, round: Number(values.from_round) };
        if (section || (await desk.ask("POST preview", {}, filling))?.verdict.status === "accepted") return filling;
      }
      return { type: "enter_late", entrants, from_round: Number(values.from_round), score: values.score };
    },
  );
}

/** @param {Desk} desk @param {{id: string}} entrant */
export function withdraw(desk, { id }) {
  const round = comingRound(desk);
  return previewed(
    desk,
    titled(desk, "withdraw", id),
    () => [
      roundMenu(desk, "from_round", round),
      select(t("field.results"), "results", worded("field.results", ["keep", "cancel"])),
      scoreMenu("opponents"),
    ],
    ({ from_round, results, opponents }) => {
      return { type: "withdraw", entrant: id, from_round: Number(from_round), results, opponents: opponents || null };
    },
  );
}

/** @param {Desk} desk @param {{id: string}} entrant */
export function away(desk, { id }) {
  const round = comingRound(desk);
  return previewed(
    desk,
    titled(desk, "away", id),
    () => [
      roundMenu(desk, "from_round", round),
      roundMenu(desk, "through_round", round),
      scoreMenu("score"),
      scoreMenu("opponents"),
    ],
    ({ from_round, through_round, score, opponents }) => {
      const rounds = {
        from_round: Number(from_round),
        through_round: Math.max(Number(from_round), Number(through_round)),
      };
      return { type: "set_away", entrant: id, ...rounds, score, opponents: opponents || null };
    },
  );
}

/** @param {Desk} desk @param {{id: string}} entrant */
export function comeBack(desk, { id }) {
  const round = comingRound(desk);
  return previewed(
    desk,
    titled(desk, "back", id),
    () => roundMenu(desk, "from_round", round),
    ({ from_round }) => ({ type: "reinstate", entrant: id, from_round: Number(from_round) }),
  );
}

/** @param {Desk} desk @param {Api.EntrantStatus} entrant */
export function stationary(desk, { id, stationary: seat }) {
  return previewed(
    desk,
    titled(desk, "stationary", id),
    () => [
      h("p", { class: "muted" }, t("field.stationary_help")),
      field(t("desk.table"), "table", { type: "number", min: 1, max: 99999, value: seat?.table }),
      select(t("field.direction"), "direction", worded("bridge.seat", ["NS", "EW"]), {
        value: seat?.direction ?? "NS",
      }),
    ],
    ({ table, direction }) => ({
      type: "set_stationary",
      entrant: id,
      seat: table ? { table: Number(table), direction } : null,
    }),
  );
}

/** @param {Desk} desk @param {Api.EntrantStatus} entrant */
export function rename(desk, { id, players }) {
  return desk.dialogs.form(
    titled(desk, "rename", id),
    () => nameFields(desk, players),
    (values) => {
      const given = playersIn(values, players);
      return desk.act({ type: "give_names", entrant: id, players: given.length ? given : [{ name: "" }] });
    },
  );
}

/** Law 90. @param {Desk} desk @param {{id: string}} entrant */
export function fine(desk, { id }) {
  const { round } = desk.connection.pages.event;
  return previewed(
    desk,
    titled(desk, "fine", id),
    () => [
      h("p", { class: "muted" }, t("field.fine_help")),
      select(t("field.kind"), "kind", worded("field.kind", ["fine", "bonus"])),
      field(t("field.amount"), "amount", { ...DECIMAL, required: true }),
      roundMenu(desk, "from_round", round || 1),
      field(t("field.reason"), "reason", { maxlength: 1000 }),
    ],
    ({ kind, amount, from_round, reason }) => {
      const signed = (kind === "fine" ? -1 : 1) * numberIn(amount);
      return { type: "adjust", entrant: id, amount: signed, round: Number(from_round), reason };
    },
  );
}
