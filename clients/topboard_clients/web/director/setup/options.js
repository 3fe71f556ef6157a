// The finer settings of a movement, a Monrad or a knockout, and the command that they add up to.

import { grid } from "../../ui/layout.js";
import { listed } from "../../ui/widgets.js";

/** @typedef {import("./fields.js").Fields} Fields */
/** @typedef {{kind: string, command?: {plan?: object, movement?: object, sections?: string[]}}} Chosen with a command if the server made it */

export const DRAWN = ["monrad", "swiss", "knockout"];
export const USUAL = {
  boards: 24,
  copies: 1,
  first_board: 1,
  segments: 1,
  session: 1,
  crossover: true,
  plan: { opening: "lot", danish_rounds: 0, odd: "bye", north_south: "balanced", publish: "automatic" },
};

/** @param {Fields} fields @param {string} form @param {string} kind */
export function optionFields(fields, form, kind) {
  if (kind === "knockout") return knockoutFields(fields);
  const firstBoard = fields.number("first_board", 1, 9999, { required: true });
  if (DRAWN.includes(kind)) return [grid(firstBoard), planFields(fields, form, false)];
  return grid(
    firstBoard,
    form === "pairs" && fields.text("stationary", { hint: true }),
    form === "pairs" && kind !== "custom" && fields.number("phantom", 1, 1000, { hint: true }),
    fields.text("sections", { hint: true }),
    fields.text("entrants", { hint: true }),
  );
}

/** The number of sections that has been asked for, if any has. Their names say more. @param {import("./draft.js").Draft} draft @returns {number | null} */
export function sectionCount(draft) {
  return listed(draft.get("sections")).length || draft.get("section_count") || null;
}

/** @param {Fields} fields @param {string} form @param {boolean} started */
export function planFields(fields, form, started) {
  return grid(
    fields.choice("plan.publish", ["automatic", "draft"]),
    fields.choice("plan.lag", [null, 0, 1]),
    !started && fields.choice("plan.opening", ["lot", "number", "seeded"]),
    !started && fields.draft.get("plan.opening") === "seeded" && fields.text("plan.seeding", { hint: true }),
    !started && fields.choice("plan.opening_rounds", [null, 1, 2]),
    fields.choice("plan.north_south", ["balanced", "higher"]),
    form === "teams" && fields.choice("plan.odd", ["bye", "short_triangle", "long_triangle"]),
    fields.number("plan.danish_rounds", 0, 500, { required: true, hint: true }),
    fields.lines("plan.keep_apart", { rows: 2, hint: true }),
    fields.draft.get("plan.keep_apart") && fields.number("plan.keep_apart_rounds", 1, 500, { hint: true }),
  );
}

/** @param {Fields} fields */
export function knockoutFields(fields) {
  return grid(
    fields.number("segments", 1, 16, { required: true }),
    fields.number("top", 2, 1024, { hint: true }),
    fields.text("seeds", { hint: true }),
  );
}

/** A plan with its lists as they are typed. @param {Api.MonradPlan} plan */
export function planTyped(plan) {
  const groups = plan.keep_apart.map((/** @type {string[]} */ group) => group.join(", "));
  return { ...plan, seeding: plan.seeding.join(", "), keep_apart: groups.join("\n") };
}

/** The settings that suit any field, for next week's event. @param {Api.MonradPlan} plan */
export function planWishes(plan) {
  const kept = /** @type {const} */ ([
    "publish",
    "lag",
    "opening",
    "opening_rounds",
    "north_south",
    "odd",
    "danish_rounds",
  ]);
  return { usual_boards: plan.boards_per_round, plan: Object.fromEntries(kept.map((name) => [name, plan[name]])) };
}

/** @param {import("./draft.js").Typed} typed */
export function planOf({ seeding, keep_apart, ...plan }) {
  if (seeding !== undefined) plan.seeding = listed(seeding);
  if (keep_apart !== undefined) {
    plan.keep_apart = keep_apart
      .split("\n")
      .map(listed)
      .filter((/** @type {string[]} */ group) => group.length);
  }
  return plan;
}

/** @param {Chosen} chosen @param {import("./draft.js").Draft} draft @returns {Api.NewCommand} */
export function commandOf({ kind, command }, draft) {
  const typed = draft.merged();
  const { rounds, boards_per_round, first_board, session } = typed;
  if (kind === "knockout") {
    const { top, segments } = typed;
    return { type: "start_knockout", seeds: listed(typed.seeds), top, segments, boards_per_segment: boards_per_round };
  }
  if (DRAWN.includes(kind)) {
    const plan = { rounds, boards_per_round, ...command?.plan, first_board, ...planOf(typed.plan) };
    return { type: "start_monrad", plan };
  }
  const { winners, phantom } = typed;
  const [names, count] = [listed(typed.sections), sectionCount(draft) ?? 1];
  const lettered = count > 1 ? [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ".slice(0, count)] : [];
  const sections = names.length ? names : (command?.sections ?? lettered);
  // The page asks for the sets of boards in the whole room, and a movement has those of one section.
  const copies = typed.copies && Math.max(1, Math.floor(typed.copies / count));
  const redeal = kind.endsWith("round_robin") && typed.redeal;
  const movement = {
    ...(command?.movement ?? { kind, rounds, boards_per_round, winners, redeal }),
    ...(!command?.sections && { copies }),
  };
  return {
    type: "set_movement",
    movement: { ...movement, first_board, session, phantom, section: sections.length === 1 ? sections[0] : "" },
    sections: sections.length > 1 ? sections : [],
    entrants: listed(typed.entrants),
    stationary: listed(typed.stationary),
    keep_starts: typed.keep_starts,
    crossover: session > 1 && typed.crossover,
  };
}
