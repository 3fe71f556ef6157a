// What the director enters for a teams match as a whole: its total, its line-ups, a ruling, extra boards.

import { findLast } from "../lib/arrays.js";
import { seatName } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { boardRange } from "../lib/seats.js";
import { check, DECIMAL, field, numberIn, select, withValue } from "../ui/widgets.js";
import { sideText } from "./parts.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("../ui/widgets.js").Values} Values
 */

const AMOUNTS = /** @type {const} */ (["carry_over", "fines", "points"]);
const FAULTS = /** @type {const} */ (["defaulted", "mismatched"]);

/** @param {Desk} desk @param {string} match */
async function askMatch(desk, match) {
  return /** @type {Api.DirectorsMatchCard | null} */ (await desk.ask("matches/{match}", { match }));
}

/** @param {Desk} desk @param {string} match */
export async function matchTotal(desk, match) {
  const card = await askMatch(desk, match);
  if (!card?.away) return;
  const { home, away, segments, total_versions: versions } = card;
  // Once a part of the match is in, as before extra boards, the total is for the next part.
  const open = segments.find(({ imps }) => !imps);
  /** @type {number | null} */
  let segment =
    segments.some(({ imps }) => imps) && segments.length > 1 && !standing(card, null)
      ? (open ?? segments[segments.length - 1]).segment
      : null;
  const latest = () =>
    findLast(
      versions,
      (each) => each.segment === segment && [each.home, each.away].sort().join() === [home, away].sort().join(),
    );
  const onchange = withValue((value) => {
    segment = Number(value) || null;
    desk.redraw();
  });
  const parts = [
    ["", t("match.whole")],
    ...segments.map((each) => [each.segment, `${t("match.segment", each)} (${boardRange(each.boards)})`]),
  ];
  const fields = () => {
    const total = latest()?.deleted ? null : latest();
    const imps = (/** @type {string} */ team) =>
      total && String(total.home === team ? total.home_imps : total.away_imps);
    return [
      h("p", { class: "muted" }, t("match.total_help")),
      segments.length > 1 && select(t("match.part"), "segment", parts, { value: String(segment ?? ""), onchange }),
      ...Object.entries({ home, away }).map(([name, team]) =>
        field(t("match.imps_to", { team: sideText(desk, [team]) }), name, {
          ...DECIMAL,
          required: true,
          value: imps(team),
        }),
      ),
      total && check(t("match.delete_total"), "delete"),
    ];
  };
  await desk.dialogs.form(t("match.total"), fields, async (values) => {
    const covered = segment === null && !standing(card, null) && segments.some(({ imps }) => imps);
    if (covered && !(await desk.dialogs.confirm(t("match.covers"), t("results.replace")))) return false;
    const imps = { home_imps: numberIn(values.home), away_imps: numberIn(values.away), delete: "delete" in values };
    return desk.act({ type: "submit_match_total", match, segment, home, away, ...imps, replaces: latest()?.version });
  });
}

/** @param {Api.DirectorsMatchCard} card @param {number | null} segment */
function standing({ total_versions: versions }, segment) {
  return findLast(versions, (each) => each.segment === segment)?.deleted === false;
}

/** The team that has played on keeps its place, whatever its match now says. @param {Desk} desk @param {string} match @param {string} winner */
export async function letStand(desk, match, winner) {
  const card = await askMatch(desk, match);
  return (
    card &&
    desk.act({ type: "rule_on_match", match, ruling: { ...card.ruling, winner }, replaces: card.ruling_version })
  );
}

/** @param {Desk} desk @param {string} match */
export async function matchRuling(desk, match) {
  const card = await askMatch(desk, match);
  if (!card) return;
  const { ruling } = card;
  const teams = teamsOf(card);
  const winners = [["", "–"], ...teams.map((team) => [team, sideText(desk, [team])])];
  const fields = () => [
    ...teams.map((team, at) =>
      h(
        "fieldset",
        { class: "fields ruled" },
        h("legend", null, sideText(desk, [team])),
        AMOUNTS.filter((name) => card.away || name === "points").map((name) =>
          field(t(`match.ruling.${name}`), `${name}-${at}`, {
            pattern: `${name === "fines" ? "" : "-?"}${DECIMAL.pattern}`,
            value: ruling[name][team],
          }),
        ),
        card.away &&
          FAULTS.map((name) =>
            check(t(`match.ruling.${name}`), `${name}-${at}`, { checked: ruling[name].includes(team) }),
          ),
      ),
    ),
    card.away && select(t("match.ruling.winner"), "winner", winners, { value: ruling.winner ?? "" }),
    field(t("field.reason"), "reason", { value: ruling.reason, maxlength: 1000 }),
  ];
  /** @param {Values} values */
  const ruled = (values) => {
    const named = (/** @type {string} */ name) => teams.filter((_, at) => values[`${name}-${at}`]);
    const amounts = (/** @type {string} */ name) =>
      Object.fromEntries(named(name).map((team) => [team, numberIn(values[`${name}-${teams.indexOf(team)}`])]));
    return {
      ...Object.fromEntries([
        ...AMOUNTS.map((name) => [name, amounts(name)]),
        ...FAULTS.map((name) => [name, named(name)]),
      ]),
      winner: values.winner || null,
      reason: values.reason,
    };
  };
  await desk.dialogs.form(t("match.ruling"), fields, (values) =>
    desk.act({ type: "rule_on_match", match, ruling: ruled(values), replaces: card.ruling_version }),
  );
}

/** @param {Desk} desk @param {string} match @param {Api.SeatingPage} seating */
export async function lineUps(desk, match, { round, sittings }) {
  const [card, setup] = [await askMatch(desk, match), await desk.ask("setup")];
  if (!card || !setup) return;
  const own = sittings.filter(
    (each) =>
      card.tables.includes(each.table) &&
      [...each.ns, ...each.ew].every((team) => [card.home, card.away].includes(team)),
  );
  const seats = own.flatMap(({ table, segment = 1, ns, ew }) =>
    Object.entries({ NS: ns[0], EW: ew[0] }).map(([direction, team]) => {
      const known = card.line_ups.find(
        (each) => each.round === round && each.table === table && each.segment === segment && each.team === team,
      );
      return { direction, place: { round, table, segment, team }, players: known?.players ?? null };
    }),
  );
  const fields = () =>
    seats.map(({ direction, place, players }, at) => {
      /** @type {{name: string}[]} */
      const roster = setup.entrants.find((each) => each.id === place.team)?.players ?? [];
      const options = [
        ["", "–"],
        ...roster.map(({ name }, nth) => [nth + 1, name || t("field.player", { number: nth + 1 })]),
      ];
      const where = [
        card.segments.length > 1 && t("match.segment", place),
        t("table", place),
        sideText(desk, [place.team]),
      ];
      return h(
        "fieldset",
        { class: "fields" },
        h("legend", null, where.filter(Boolean).join(" · ")),
        roster.length < 2 && h("p", { class: "muted" }, t("match.no_roster")),
        [...direction].map((seat, nth) =>
          select(seatName(seat), `${at}-${nth}`, options, { value: String(players?.[nth] ?? "") }),
        ),
      );
    });
  /** @param {(typeof seats)[number]} seat @param {number[] | null} players */
  const set = async (seat, players) => {
    const taken = await desk.act({ type: "set_line_up", ...seat.place, players });
    if (taken) seat.players = players;
    return taken;
  };
  await desk.dialogs.form(t("match.line_ups"), fields, async (values) => {
    const wanted = seats.map((_, at) => [0, 1].map((nth) => Number(values[`${at}-${nth}`])).filter(Boolean));
    if (wanted.some((players) => players.length && new Set(players).size < 2)) {
      desk.say(t("refusal.bad_line_up"), "bad");
      return false;
    }
    const changed = seats.filter((seat, at) => String(seat.players ?? "") !== String(wanted[at]));
    // Emptied first, so that two pairs can change tables without anyone sitting at both.
    for (const seat of changed) if (seat.players && !(await set(seat, null))) return false;
    for (const seat of changed) {
      const players = wanted[seats.indexOf(seat)];
      if (players.length && !(await set(seat, players))) return false;
    }
    return true;
  });
}

/** @param {Desk} desk @param {{match: string, draw: string}} tie */
export function extraBoards(desk, { match, draw }) {
  return desk.dialogs.form(
    t("action.extra_boards"),
    () => field(t("desk.boards"), "boards", { type: "number", min: 1, max: 64, required: true, value: 4 }),
    ({ boards }) => desk.act({ type: "add_extra_boards", match, draw, boards: Number(boards) }),
  );
}

/** Home first; a bye has one. @param {{home: string, away: string | null}} match */
export function teamsOf({ home, away }) {
  return away ? [home, away] : [home];
}
