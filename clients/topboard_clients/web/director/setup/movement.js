// Choosing how the event is played: at first, and again for a change or a further stage.

import { recall } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, folded, grid, note, row, warnings } from "../../ui/layout.js";
import { button } from "../../ui/widgets.js";
import { seatByHand } from "../by_hand.js";
import { changeMovement } from "../late_entry.js";
import { MEANT } from "../parts.js";
import { resultWords, slotText } from "../wording.js";
import { chooser } from "./chooser.js";
import { draftOf } from "./draft.js";
import { addingBox, isNamed, namesAreWaiting } from "./entry_list.js";
import { Fields } from "./fields.js";
import { draftForm, savedForm, submit } from "./forms.js";
import { commandOf, knockoutFields, planFields, planOf, planTyped, USUAL } from "./options.js";
import { datesCard, furtherCard } from "./sessions.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** @param {Desk} desk */
export function movementCards(desk) {
  const stages = desk.query("stages");
  if (!stages) return note(t("setup.working"));
  const { form: kind, seated } = desk.connection.pages.event;
  const running = stages.plan && stages.plan.rounds > seated;
  return [
    presentCard(desk, stages),
    datesCard(desk),
    stages.begun && setAsideCard(desk),
    stages.plan && !stages.knockout && planCard(desk, stages.plan),
    !running && !stages.knockout && furtherCard(desk, stages),
    kind !== "individual" && !stages.plan && !stages.knockout && monradCard(desk),
    kind === "teams" && !stages.knockout && knockoutCard(desk),
  ];
}

/** @param {Desk} desk */
export function firstMovement(desk) {
  /** @type {Api.Entrant[] | undefined} */
  const entrants = desk.query("entry-list")?.entrants;
  if (!entrants) return note(t("setup.working"));
  const { form: kind } = desk.connection.pages.event;
  const named = entrants.filter(isNamed).length;
  const { kind: usual_kind, ...wishes } = recall(`wishes:${desk.connection.tournament}`) ?? {};
  const plan = { ...USUAL.plan, ...wishes.plan };
  const draft = draftOf(desk, "first", { ...USUAL, ...wishes, plan, usual_kind, count: entrants.length || null });
  // A longer list of names overtakes the number that was typed before it.
  if (draft.get("named") !== named && draft.get("count") < named) draft.changes.delete("count");
  draft.changes.set("named", named);
  const count = Math.max(draft.get("count") ?? 0, named);
  const choice = chooser(desk, draft, count);
  const waiting = namesAreWaiting(desk);
  const start = async () => {
    if (!choice.chosen || !(await fitField(desk, entrants, count))) return;
    const seating =
      choice.chosen.kind === "by_hand"
        ? seatByHand(desk, 1)
        : desk.act(commandOf(choice.chosen, draft), { anyway: MEANT });
    if (!(await seating)) return;
    draft.clear();
    desk.go("room");
  };
  return [
    card(
      t("setup.first.who"),
      grid(
        new Fields(draft, "first").number("count", named, 20_000, {
          label: t(`setup.first.count.${kind}`),
          hint: true,
        }),
      ),
      named > 0 && h("p", { class: "notice good" }, t("setup.first.named", { count: named })),
      addingBox(desk),
    ),
    card(
      t("setup.first.how"),
      draftForm(
        draft,
        start,
        choice.view,
        waiting && warnings([t("setup.first.waiting")]),
        row(submit(t("setup.first.start"), draft, Boolean(choice.chosen) && !waiting)),
      ),
    ),
  ];
}

/** Add nameless entrants, or take the last of them away. @param {Desk} desk @param {Api.Entrant[]} present @param {number} count */
async function fitField(desk, present, count) {
  if (count === present.length) return true;
  if (count < present.length) {
    const surplus = present.filter((each) => !isNamed(each)).slice(count - present.length);
    return desk.act({ type: "remove_entrants", entrants: surplus.map(({ id }) => id) });
  }
  const taken = new Set(present.map(({ id }) => id));
  const free = Array.from({ length: count }, (_, at) => String(at + 1)).filter((id) => !taken.has(id));
  return desk.act({ type: "set_entrants", entrants: free.slice(0, count - present.length).map((id) => ({ id })) });
}

/** @param {Desk} desk @param {Api.Stages} stages */
function presentCard(desk, { movements, plan, knockout, begun }) {
  const { form: kind, seated } = desk.connection.pages.event;
  const line = (/** @type {string} */ name, /** @type {Api.Movement} */ shape, /** @type {string[]} */ where = []) =>
    h(
      "p",
      null,
      h("b", null, t(`setup.kind.${name}`)),
      ` · ${[t("setup.shape", { ...shape, count: shape.rounds }), ...where].join(" · ")}`,
    );
  const again = async () =>
    (await desk.dialogs.confirm(t("setup.present.again.sure"), t("setup.present.again.yes"))) &&
    (await desk.act({ type: "clear_seating" })) &&
    desk.go("draw");
  const lines = [
    ...movements.map((each) =>
      line(each.kind, each, [t("session", each), ...(each.section ? [t("setup.section", each)] : [])]),
    ),
    plan &&
      h(
        "p",
        null,
        h("b", null, t(`setup.kind.${kind === "teams" ? "swiss" : "monrad"}`)),
        ` · ${t("setup.present.drawn", plan)}`,
      ),
    knockout && h("p", null, h("b", null, t("setup.kind.knockout"))),
  ].filter(Boolean);
  return card(
    t("setup.present"),
    lines.length ? lines : note(t("setup.present.rounds", { count: seated })),
    begun && movements.length > 0 && !plan && !knockout && row(button(t("late.refit"), () => changeMovement(desk))),
    !begun && [note(t("setup.present.again.hint")), row(button(t("setup.present.again"), again))],
  );
}

/** @param {Desk} desk @param {Api.MonradPlan} plan */
function planCard(desk, plan) {
  const draft = draftOf(desk, "plan", { plan: planTyped(plan) });
  const save = () => desk.act({ type: "change_plan", plan: planOf(draft.nested().plan) });
  const fields = planFields(new Fields(draft, "options", "plan"), desk.connection.pages.event.form, true);
  return card(t("setup.plan"), savedForm(desk, draft, save, note(t("setup.plan.hint")), fields));
}

/** Results that a change of movement took out of the scores. @param {Desk} desk */
function setAsideCard(desk) {
  const results = desk.query("movement")?.set_aside ?? [];
  const lines = results.map((result) => h("p", null, `${slotText(result)}. ${resultWords(result)}`));
  return (
    lines.length > 0 &&
    card(t("setup.set_aside"), note(t("setup.set_aside.hint")), h("div", { class: "capped", tabindex: 0 }, lines))
  );
}

/** Rounds drawn on the standings, after those that are seated. @param {Desk} desk */
function monradCard(desk) {
  const { form: kind, seated } = desk.connection.pages.event;
  const name = kind === "teams" ? "swiss" : "monrad";
  const draft = draftOf(desk, "monrad", { ...USUAL, more_rounds: 3, boards_per_round: kind === "teams" ? 8 : 3 });
  const fields = new Fields(draft, "options", "drawn");
  const start = async () => {
    const command = commandOf({ kind: name, command: { plan: { rounds: seated + draft.get("more_rounds") } } }, draft);
    if (await desk.act(command, { preview: true })) desk.say(t("setup.saved"));
  };
  return card(
    t(`setup.then.${name}`),
    note(t("setup.then.hint", { round: seated + 1 })),
    folded(
      t("setup.then.open"),
      draftForm(
        draft,
        start,
        grid(
          fields.number("more_rounds", 1, 500, { required: true, words: "then.rounds" }),
          fields.number("boards_per_round", 1, 64, { required: true, words: "options.boards_per_round" }),
        ),
        planFields(fields, kind, true),
        row(submit(t("setup.then.start"), draft)),
      ),
    ),
  );
}

/** @param {Desk} desk */
function knockoutCard(desk) {
  const draft = draftOf(desk, "knockout", { ...USUAL, top: 4, boards_per_round: 8 });
  const fields = new Fields(draft, "options", "knockout");
  const start = () => desk.act(commandOf({ kind: "knockout" }, draft), { preview: true });
  return card(
    t("setup.knockout"),
    note(t("setup.knockout.hint")),
    folded(
      t("setup.knockout.open"),
      draftForm(
        draft,
        start,
        grid(fields.number("boards_per_round", 1, 64, { required: true, words: "options.boards_per_segment" })),
        knockoutFields(fields),
        row(submit(t("setup.knockout.start"), draft)),
      ),
    ),
  );
}
