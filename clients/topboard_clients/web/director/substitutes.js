// Someone who plays a session, or some rounds, in another's place.

import { findLast } from "../lib/arrays.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { trimmed } from "../lib/players.js";
import { grid, note, row } from "../ui/layout.js";
import { forgetNames } from "../ui/type_ahead/box.js";
import { button } from "../ui/widgets.js";
import { substituteText } from "./change_words.js";
import { comingRound } from "./field_changes.js";
import { entrantText } from "./parts.js";
import { draftOf } from "./setup/draft.js";
import { Fields } from "./setup/fields.js";
import { draftForm, submit } from "./setup/forms.js";
import { namingIn, numbersLookedUp, playerFields } from "./setup/naming.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk @param {{id: string}} entrant */
export async function substitute(desk, { id }) {
  await desk.dialogs.show(`${t("field.do.substitute")}: ${entrantText(desk, id)}`, (close) => {
    const list = desk.query("entry-list");
    const entrant = list?.entrants.find((each) => each.id === id);
    return (
      list && entrant && h("div", { class: "setup stack" }, known(desk, entrant), adding(desk, entrant, list, close))
    );
  });
  draftOf(desk, "substitute").clear();
  forgetNames("substitute");
}

/** @param {Desk} desk @param {Api.Entrant} entrant */
function known(desk, { id, substitutes }) {
  return substitutes.map((one, at) => {
    const others = substitutes.filter((each) => each !== one);
    const remove = () => desk.act({ type: "set_substitutes", entrant: id, substitutes: others });
    return h(
      "div",
      { class: "row spread", key: at },
      h("bdi", null, substituteText(one)),
      button(t("setup.remove"), remove, { class: "small" }),
    );
  });
}

/** @param {Desk} desk @param {Api.Entrant} entrant @param {Api.FieldList} list @param {() => void} close */
function adding(desk, { id, players, substitutes }, { form }, close) {
  const { sessions, rounds } = desk.connection.pages.event;
  const coming = comingRound(desk);
  const now = findLast(sessions, ({ first_round }) => first_round <= coming)?.session ?? 1;
  const draft = draftOf(desk, "substitute", {
    place: 1,
    session: sessions.length > 1 ? now : null,
    from_round: coming,
    through_round: rounds,
  });
  const fields = new Fields(draft, "substitute");
  /** @type {[number, string][]} */
  const places = [1, 2].map((place) => [place, players[place - 1]?.name || t("table.player", { place })]);
  const next = Math.max(0, ...sessions.map(({ session }) => session)) + 1;
  /** @type {[number, string][]} */
  const whole = [...sessions, { session: next }].map((each) => [each.session, t("session", each)]);
  // The one who stays has the second place, so that their usual partners come first.
  const own = namingIn(draft, "substitute", 1);
  const naming = {
    ...own,
    players: () => [...own.players(), ...players.filter((_, at) => at + 1 !== draft.get("place"))],
  };
  const labels = [t("setup.substitute.name"), t("setup.substitute.member")];
  const save = async () => {
    await numbersLookedUp();
    const { place, session, from_round, through_round } = draft.merged();
    const added = {
      player: trimmed(own.players()[0]),
      place,
      ...(session ? { session } : { from_round, through_round }),
    };
    if (await desk.act({ type: "set_substitutes", entrant: id, substitutes: [...substitutes, added] })) close();
  };
  return draftForm(
    draft,
    save,
    note(t("setup.substitute.hint")),
    playerFields(desk, naming, 0, labels, { required: true, maxlength: 200, autofocus: true }),
    grid(
      form === "pairs" && fields.choice("place", places),
      fields.choice("session", [...whole, null]),
      !draft.get("session") &&
        ["from_round", "through_round"].map((path) =>
          fields.number(path, 1, 500, { required: true, label: t(`field.${path}`) }),
        ),
    ),
    row(submit(t("setup.save"), draft), button(t("setup.cancel"), close)),
  );
}
