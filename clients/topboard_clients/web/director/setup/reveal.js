// Who may see what, and when.

import { h } from "../../lib/dom.js";
import { namesOf } from "../../lib/entrants.js";
import { t } from "../../lib/language.js";
import { card, folded, grid, note } from "../../ui/layout.js";
import { radioOption } from "../../ui/widgets.js";
import { draftOf } from "./draft.js";
import { Fields } from "./fields.js";
import { savedForm } from "./forms.js";

const AUDIENCES = ["projector", "public", "tables", "director"];
const AT_TABLES = ["at_once", "round_end", "never"];
const MOMENTS = ["completed_boards", "completed_rounds", "final"];

/** @param {string} when @returns {Record<string, unknown>} the same rule for every ranking but the director's */
function rankings(when) {
  const rule = { when, frozen_after: null };
  return { public: rule, projector: rule, tables: rule };
}

const PRESETS = {
  open: { ...rankings("live"), boards: "completed_boards", travellers: "at_once", hands: "round_end" },
  by_round: {
    ...rankings("completed_rounds"),
    boards: "completed_rounds",
    travellers: "round_end",
    hands: "round_end",
  },
  secret: { ...rankings("final"), boards: "final", travellers: "never", hands: "never" },
};

/** @param {import("../desk.js").Desk} desk @param {import("./draft.js").Draft} draft */
function presets(desk, draft) {
  const shown = draft.merged();
  const options = Object.entries(PRESETS).map(([name, reveal]) => {
    const checked = Object.entries(reveal).every(
      ([key, value]) => JSON.stringify(shown[key]) === JSON.stringify(value),
    );
    const onchange = async () => {
      draft.clear();
      if (await desk.act({ type: "change_reveal", reveal })) desk.say(t("setup.saved"));
    };
    const words = [
      h("b", null, t(`setup.reveal.preset.${name}`)),
      h("small", null, t(`setup.reveal.preset.${name}.hint`)),
    ];
    return radioOption(name, words, { name: "preset", checked, onchange });
  });
  return h("div", { class: "options", role: "radiogroup", "aria-label": t("setup.reveal") }, options);
}

/** @param {import("../desk.js").Desk} desk */
export function revealCard(desk) {
  const { reveal, names, event } = desk.connection.pages;
  if (!reveal) return note(t("setup.working"));
  const draft = draftOf(desk, "reveal", reveal);
  const fields = new Fields(draft, "reveal");
  const save = () => {
    const whole = draft.merged(); // an audience's rule is replaced as one
    const changed = Object.keys(draft.nested()).map((name) => [name, whole[name]]);
    return desk.act({ type: "change_reveal", reveal: Object.fromEntries(changed) });
  };
  /** @type {[string, string][]} */
  const entrants = Object.keys(names ?? {}).map((id) => [id, `${id} ${namesOf(names, [id])}`]);
  const audience = (/** @type {string} */ who) =>
    grid(
      fields.choice(`${who}.when`, ["live", ...MOMENTS], { words: "reveal.when", label: t(`setup.reveal.${who}`) }),
      fields.number(`${who}.frozen_after`, 1, 500, {
        words: "reveal.frozen_after",
        "aria-label": `${t(`setup.reveal.${who}`)}: ${t("setup.reveal.frozen_after")}`,
      }),
    );
  return card(
    t("setup.reveal"),
    presets(desk, draft),
    note(t("setup.reveal.hint")),
    folded(
      t("setup.reveal.each"),
      savedForm(
        desk,
        draft,
        save,
        h("h3", null, t("ranking")),
        AUDIENCES.map(audience),
        h("h3", null, t("setup.reveal.play")),
        grid(
          fields.choice("travellers", AT_TABLES),
          fields.choice("hands", AT_TABLES),
          fields.choice("boards", MOMENTS),
          fields.choice("playing_director", [null, ...entrants], { hint: true }),
        ),
        event.form === "teams" && fields.tick("running_scores"),
      ),
    ),
  );
}
