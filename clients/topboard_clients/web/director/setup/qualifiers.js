// A final's field and carry-over, from its qualifying event.

import { call } from "../../shared/api.js";
import { t } from "../../shared/language.js";
import { asked, attempt, queryString } from "./asking.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { eventOption, eventsOf } from "./home.js";
import { folded, form, grid, row, submit } from "./parts.js";

/** @typedef {import("./asking.js").Desk} Desk */
/** @typedef {import("./entry_list.js").Entrant} Entrant */

/** But for a percentage, a carry-over is worked out on its own event's scale, and would be wrong on another. @param {any} setup */
function scaleOf({ rules: { method, cross_imp_divisor, totals_per_board, matches } }) {
  /** @type {Record<string, unknown>} */
  const units = { cross_imps: cross_imp_divisor, board_a_match: matches.board_win };
  const points = (method === "imps" || matches.pairs_by_vp) && matches.scale;
  return JSON.stringify([method, units[method], totals_per_board, points]);
}

/** @param {Desk} desk */
export function qualifiers(desk) {
  const { form: kind } = desk.line.pages.event;
  const events = (eventsOf(desk).answer?.tournaments ?? []).filter(
    (/** @type {any} */ each) => each.form === kind && each.seated && each.id !== desk.line.tournament,
  );
  if (!events.length) return null;
  const draft = draftOf(desk, "qualifiers", { event: events[0].id, percent: 0 });
  const fields = new Fields(draft, "qualifiers");
  const read = async () => {
    const ask = (/** @type {string} */ query) => call(`tournaments/${draft.get("event")}/${query}`, desk.key);
    const [list, { standings }] = await Promise.all([ask("entry-list"), ask("standings")]);
    const through = standings.filter((/** @type {any} */ place) => place.rank <= (draft.get("places") ?? Infinity));
    const tables = Math.max(2, Math.floor(through.length / (kind === "individual" ? 4 : 2)));
    const percent = draft.get("percent");
    if (percent && scaleOf(await ask("setup")) !== scaleOf(await desk.line.ask("setup"))) {
      return desk.say(t("setup.qualifiers.other_scale"), "bad");
    }
    const carried = percent ? (await ask(`carry-over?${queryString({ percent, tables })}`)).entrants : [];
    const of = (/** @type {any[]} */ all, /** @type {string} */ id) => all.find((each) => each.id === id);
    const fresh = { field: null, carry_over: 0, carry_over_boards: 0, carry_over_percent: null };
    const entrants = list.entrants
      .filter((/** @type {Entrant} */ { id }) => of(through, id))
      .map((/** @type {Entrant} */ each) => ({ ...each, ...fresh, ...of(carried, each.id) }));
    const present = asked(desk, "entry-list")?.entrants ?? [];
    const replaces = through
      .map((/** @type {any} */ { id }) => id)
      .filter((/** @type {string} */ id) => of(present, id));
    draftOf(desk, "entries").set("preview", { entrants, notes: [], replaces });
  };
  return folded(
    "qualifiers",
    form(
      draft,
      () => attempt(desk, read),
      grid(
        fields.choice("event", events.map(eventOption)),
        fields.number("places", 1, 20_000, { hint: true }),
        fields.number("percent", 0, 100),
      ),
      row(submit("qualifiers.read", draft)),
    ),
  );
}
