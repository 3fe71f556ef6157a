// Further sessions: seating them, and their dates.

import { lastOf } from "../../lib/arrays.js";
import { t } from "../../lib/language.js";
import { card, grid, note, row } from "../../ui/layout.js";
import { button, listed } from "../../ui/widgets.js";
import { MEANT } from "../parts.js";
import { chooser } from "./chooser.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { draftForm, savedForm, submit } from "./forms.js";
import { commandOf, USUAL } from "./options.js";

/** @typedef {import("../desk.js").Desk} Desk */

/** A fixed movement for a new session, or in place of a session's. @param {Desk} desk @param {Api.Stages} stages */
export function furtherCard(desk, stages) {
  const opened = draftOf(desk, "stage");
  return card(
    t("setup.further"),
    opened.get("further")
      ? furtherForm(desk, stages, () => opened.clear())
      : [note(t("setup.further.hint")), row(button(t("setup.further.open"), () => opened.set("further", true)))],
  );
}

/** @param {Desk} desk @param {Api.Stages} stages @param {() => void} close */
function furtherForm(desk, { sessions, movements, playing }, close) {
  const { event } = desk.connection.pages;
  const next = Math.max(0, ...sessions) + 1;
  const draft = draftOf(desk, "further", { session: next });
  const session = draft.get("session");
  const date = lastOf(event.sessions)?.date ?? event.date;
  draft.base = { ...USUAL, ...asBefore(movements, session), session: next, date };
  const fields = new Fields(draft, "options");
  const changeable = sessions.filter((n) => movements.some((m) => m.session === n));
  const options = /** @type {[number, string][]} */ ([
    [next, t("setup.further.new", { session: next })],
    ...changeable.map((n) => [n, t("setup.further.change", { session: n })]),
  ]);
  const [only, ...more] = listed(draft.get("sections"));
  // One section that is named alone is seated beside the others, with those who are in none of them.
  const others = only && !more.length ? (desk.query("movement")?.sections ?? []) : [];
  const elsewhere = others.filter((each) => each.session === session && ![only, ""].includes(each.section));
  const field = playing - elsewhere.reduce((sum, { guides }) => sum + guides.length, 0);
  const choice = chooser(desk, draft, field, { fixedOnly: true });
  const seat = async () => {
    if (!choice.chosen) return;
    const anyway = { ...MEANT, results_do_not_fit: { set_aside: true } };
    const day = session === next ? draft.get("date") : event.date;
    if (!(await desk.act(commandOf(choice.chosen, draft), { preview: true, anyway }))) return;
    if (day !== event.date) await desk.act({ type: "set_session_date", session, date: day });
    draft.clear();
    close();
    desk.say(t("setup.saved"));
  };
  /** @type {import("./fields.js").Option[]} */
  const starts = [null, [true, t("setup.options.keep_starts.yes")], [false, t("setup.options.keep_starts.no")]];
  return draftForm(
    draft,
    seat,
    grid(
      fields.choice("session", options),
      session === next
        ? fields.text("date", { type: "date", words: "event.date" })
        : fields.choice("keep_starts", starts),
    ),
    choice.view,
    session > 1 && fields.tick("crossover"),
    row(submit(t("setup.further.seat"), draft, Boolean(choice.chosen)), button(t("setup.cancel"), close)),
  );
}

/** The room is as it was in that session, or in the last. @param {Api.Movement[]} movements @param {number} wanted */
function asBefore(movements, wanted) {
  const latest = Math.max(...movements.map(({ session }) => (session <= wanted ? session : 0)));
  const sections = movements.filter(({ session }) => session === latest);
  if (!sections.length) return {};
  const [{ kind, rounds, boards_per_round }] = sections;
  return {
    usual_kind: kind,
    usual_boards: boards_per_round,
    boards: Math.min(400, (rounds ?? 1) * boards_per_round),
    copies: sections.reduce((sum, { copies }) => sum + (copies ?? 1), 0),
    section_count: sections.length > 1 && sections.length <= 26 ? sections.length : null,
  };
}

/** @param {Desk} desk */
export function datesCard(desk) {
  const { sessions } = desk.connection.pages.event;
  if (sessions.length < 2) return null;
  const draft = draftOf(desk, "dates", Object.fromEntries(sessions.map(({ session, date }) => [session, date])));
  const save = async () => {
    for (const [session, date] of Object.entries(draft.nested())) {
      if (!(await desk.act({ type: "set_session_date", session: Number(session), date }))) return false;
    }
    return true;
  };
  const fields = new Fields(draft, "dates");
  const dates = sessions.map((each) => fields.text(String(each.session), { type: "date", label: t("session", each) }));
  return card(t("setup.dates"), savedForm(desk, draft, save, grid(dates)));
}
