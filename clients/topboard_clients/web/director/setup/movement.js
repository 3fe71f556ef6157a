// Choosing how the event is played: at first, and again for a change or a further stage.

import { recall } from "../../shared/device.js";
import { h } from "../../shared/dom.js";
import { t } from "../../shared/language.js";
import { seatByHand } from "../by_hand.js";
import { listed, MEANT } from "../widgets.js";
import { resultWords, slotText } from "../wording.js";
import { act, asked } from "./asking.js";
import { chooser } from "./chooser.js";
import { draftOf } from "./draft.js";
import { addingBox, isNamed, namesAreWaiting } from "./entry_list.js";
import { Fields } from "./fields.js";
import { commandOf, knockoutFields, planFields, planOf, planTyped, USUAL } from "./options.js";
import { button, card, folded, form, grid, note, row, savedForm, submit, warnings } from "./parts.js";

/** @typedef {import("./asking.js").Desk} Desk */
/** @typedef {import("./entry_list.js").Entrant} Entrant */

/** @param {Desk} desk */
export function movementView(desk) {
  const stages = asked(desk, "stages");
  if (!stages) return note("working");
  const { form: kind, seated } = desk.line.pages.event;
  const running = stages.plan && stages.plan.rounds > seated;
  return [
    presentCard(desk, stages),
    stages.begun && setAsideCard(desk),
    stages.plan && !stages.knockout && planCard(desk, stages.plan),
    !running && !stages.knockout && furtherCard(desk, stages),
    kind !== "individual" && !stages.plan && !stages.knockout && monradCard(desk),
    kind === "teams" && !stages.knockout && knockoutCard(desk),
  ];
}

/** @param {Desk} desk */
export function firstMovement(desk) {
  /** @type {Entrant[] | undefined} */
  const entrants = asked(desk, "entry-list")?.entrants;
  if (!entrants) return note("working");
  const { form: kind } = desk.line.pages.event;
  const named = entrants.filter(isNamed).length;
  const { kind: usual_kind, ...wishes } = recall(`wishes:${desk.line.tournament}`) ?? {};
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
        : act(desk, commandOf(choice.chosen, draft), { anyway: MEANT });
    if (await seating) draft.clear();
  };
  return [
    card(
      "first.who",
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
      "first.how",
      form(
        draft,
        start,
        choice.view,
        waiting && warnings([t("setup.first.waiting")]),
        row(submit("first.start", draft, Boolean(choice.chosen) && !waiting)),
      ),
    ),
  ];
}

/** Add nameless entrants, or take the last of them away. @param {Desk} desk @param {Entrant[]} present @param {number} count */
async function fitField(desk, present, count) {
  if (count === present.length) return true;
  if (count < present.length) {
    const surplus = present.filter((each) => !isNamed(each)).slice(count - present.length);
    return act(desk, { type: "remove_entrants", entrants: surplus.map(({ id }) => id) });
  }
  const taken = new Set(present.map(({ id }) => id));
  const free = Array.from({ length: count }, (_, at) => String(at + 1)).filter((id) => !taken.has(id));
  return act(desk, { type: "set_entrants", entrants: free.slice(0, count - present.length).map((id) => ({ id })) });
}

/** @param {Desk} desk @param {any} stages */
function presentCard(desk, { movements, plan, knockout, begun }) {
  const { form: kind, seated } = desk.line.pages.event;
  const line = (/** @type {string} */ name, /** @type {any} */ shape, /** @type {string[]} */ where = []) =>
    h(
      "p",
      null,
      h("b", null, t(`setup.kind.${name}`)),
      ` · ${[t("setup.shape", { ...shape, count: shape.rounds }), ...where].join(" · ")}`,
    );
  const again = async () =>
    (await desk.dialogs.confirm(t("setup.present.again.sure"), t("setup.present.again.yes"))) &&
    (await act(desk, { type: "clear_seating" })) &&
    desk.go("prepare");
  const lines = [
    ...movements.map((/** @type {any} */ each) =>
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
    "present",
    lines.length ? lines : note("present.rounds", { count: seated }),
    !begun && [note("present.again.hint"), row(button("present.again", again))],
  );
}

/** @param {Desk} desk @param {Record<string, any>} plan */
function planCard(desk, plan) {
  const draft = draftOf(desk, "plan", { plan: planTyped(plan) });
  const save = () => act(desk, { type: "change_plan", plan: planOf(draft.nested().plan) });
  const fields = planFields(new Fields(draft, "options", "plan"), desk.line.pages.event.form, true);
  return card("plan", savedForm(desk, draft, save, note("plan.hint"), fields));
}

/** A fixed movement in place of a session's, or for a new session. @param {Desk} desk @param {any} stages */
function furtherCard(desk, { sessions, movements }) {
  const next = Math.max(0, ...sessions) + 1;
  const draft = draftOf(desk, "further", { ...USUAL, session: next });
  const fields = new Fields(draft, "options");
  const session = draft.get("session");
  const changeable = sessions.filter((/** @type {number} */ n) =>
    movements.some((/** @type {any} */ m) => m.session === n),
  );
  const options = [
    [next, t("setup.further.new", { session: next })],
    ...changeable.map((/** @type {number} */ n) => [n, t("setup.further.change", { session: n })]),
  ];
  const count = listed(draft.get("entrants")).length || desk.line.pages.event.entrants;
  const choice = chooser(desk, draft, count, { fixedOnly: true });
  const seat = async () => {
    if (!choice.chosen) return;
    const command = { ...commandOf(choice.chosen, draft), set_aside: Boolean(draft.get("set_aside")) };
    if (!(await act(desk, command, { preview: true, anyway: MEANT }))) return;
    draft.clear();
    opened.clear();
    desk.say(t("setup.saved"));
  };
  const opened = draftOf(desk, "stage");
  return card(
    "further",
    opened.get("further")
      ? form(
          draft,
          seat,
          grid(fields.choice("session", options)),
          choice.view,
          session !== next && [
            grid(
              fields.choice("keep_starts", [
                null,
                [true, t("setup.options.keep_starts.yes")],
                [false, t("setup.options.keep_starts.no")],
              ]),
            ),
            fields.tick("set_aside"),
          ],
          row(submit("further.seat", draft, Boolean(choice.chosen))),
        )
      : [note("further.hint"), row(button("further.open", () => opened.set("further", true)))],
  );
}

/** Results that a change of movement took out of the scores. @param {Desk} desk */
function setAsideCard(desk) {
  /** @type {any[]} */
  const results = asked(desk, "movement")?.set_aside ?? [];
  const lines = results.map((result) => h("p", null, `${slotText(result)}. ${resultWords(result)}`));
  return (
    lines.length > 0 && card("set_aside", note("set_aside.hint"), h("div", { class: "capped", tabindex: 0 }, lines))
  );
}

/** Rounds drawn on the standings, after those that are seated. @param {Desk} desk */
function monradCard(desk) {
  const { form: kind, seated } = desk.line.pages.event;
  const name = kind === "teams" ? "swiss" : "monrad";
  const draft = draftOf(desk, "monrad", { ...USUAL, more_rounds: 3, boards_per_round: kind === "teams" ? 8 : 3 });
  const fields = new Fields(draft, "options", "drawn");
  const start = async () => {
    const command = commandOf({ kind: name }, draft);
    command.plan.rounds = seated + draft.get("more_rounds");
    if (await act(desk, command, { preview: true })) desk.say(t("setup.saved"));
  };
  return card(
    `then.${name}`,
    note("then.hint", { round: seated + 1 }),
    folded(
      "then.open",
      form(
        draft,
        start,
        grid(
          fields.number("more_rounds", 1, 500, { required: true, words: "then.rounds" }),
          fields.number("boards_per_round", 1, 64, { required: true, words: "options.boards_per_round" }),
        ),
        planFields(fields, kind, true),
        row(submit("then.start", draft)),
      ),
    ),
  );
}

/** @param {Desk} desk */
function knockoutCard(desk) {
  const draft = draftOf(desk, "knockout", { ...USUAL, top: 4, boards_per_round: 8 });
  const fields = new Fields(draft, "options", "knockout");
  const start = () => act(desk, commandOf({ kind: "knockout" }, draft), { preview: true });
  return card(
    "knockout",
    note("knockout.hint"),
    folded(
      "knockout.open",
      form(
        draft,
        start,
        grid(fields.number("boards_per_round", 1, 64, { required: true, words: "options.boards_per_segment" })),
        knockoutFields(fields),
        row(submit("knockout.start", draft)),
      ),
    ),
  );
}
