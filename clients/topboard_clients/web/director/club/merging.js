// Making one person of two.

import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, note, row } from "../../ui/layout.js";
import { button, radioOption } from "../../ui/widgets.js";
import { awaiting } from "../parts.js";
import { personLine } from "./details.js";
import { Listing } from "./listing.js";
import { entries, entry } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

const MOST_SHOWN = 8;

/** @param {Desk} desk */
export function likePeopleCard(desk) {
  const like = desk.aboutClub("club/like-people").answer ?? { pairs: [], more: false };
  const { pairs } = like;
  const line = (/** @type {Api.PersonView[]} */ [one, other]) =>
    entry(
      `${one.id} ${other.id}`,
      h("div", { class: "stack" }, personLine(one), personLine(other)),
      row(
        button(t("office.merge"), () => merge(desk, one, other), { class: "small" }),
        button(t("office.like.apart"), () => desk.changeClub({ type: "keep_apart", person: one.id, other: other.id }), {
          class: "small",
        }),
      ),
    );
  return (
    pairs.length > 0 &&
    card(
      t("office.like"),
      note(t("office.like.help")),
      plainPairs(like).length > 1 && row(button(t("office.like.all"), () => mergeAll(desk), { class: "primary" })),
      entries(pairs.slice(0, MOST_SHOWN).map(line)),
      pairs.length > MOST_SHOWN && note(t("office.like.more")),
    )
  );
}

/** A member and a guest of just the same name, who are like nobody else. @param {Api.LikePeople} like */
function plainPairs({ pairs, more }) {
  const ids = pairs.flat().map(({ id }) => id);
  const alone = (/** @type {Api.PersonView} */ { id }) => ids.indexOf(id) === ids.lastIndexOf(id);
  // The last of a list that is cut short may be like somebody beyond it.
  return (more ? pairs.slice(0, -1) : pairs).filter(
    ([member, guest]) =>
      member.status === "member" &&
      guest.status === "guest" &&
      !guest.member &&
      member.name === guest.name &&
      [member, guest].every(alone),
  );
}

/** As after the first import of members, who have played as guests until then. @param {Desk} desk */
async function mergeAll(desk) {
  if (!(await desk.dialogs.confirm(t("office.like.all"), t("office.merge"), note(t("office.like.all.help"))))) return;
  for (;;) {
    const like = await desk.ask("club/like-people");
    const pairs = like ? plainPairs(like) : [];
    if (!pairs.length) return;
    for (const [member, guest] of pairs) if (!(await mergeInto(desk, member, guest))) return;
  }
}

/** @param {Desk} desk @param {Api.PersonView} kept @param {Api.PersonView} other */
async function mergeInto(desk, kept, other) {
  const seen = { version: kept.version, other_version: other.version };
  return Boolean(await desk.changeClub({ type: "merge_people", person: kept.id, other: other.id, ...seen }));
}

/** @param {Desk} desk @param {Api.PersonView} person */
export function mergeWithAnyone(desk, person) {
  /** @type {Listing<Api.People>} */
  const list = new Listing("all");
  return desk.dialogs.show(t("office.merge.with", person), (close) => {
    const known = desk.aboutClub("club/people", { find: list.find, page: list.page });
    const others = list.steady(known)?.people.filter(({ id }) => id !== person.id);
    const line = (/** @type {Api.PersonView} */ other) => {
      const [kept, gone] = person.status === "guest" && other.status !== "guest" ? [other, person] : [person, other];
      const choose = async () => (await merge(desk, kept, gone)) && close(true);
      return entry(other.id, button(personLine(other), choose, { class: "opens" }));
    };
    return [
      list.controls(desk, t("desk.search")),
      !others ? awaiting(known) : others.length ? entries(others.map(line)) : note(t("office.none_found")),
      list.pager(desk),
    ];
  });
}

/** @param {Desk} desk @param {Api.PersonView[]} both the one that is likelier to be kept comes first */
function merge(desk, ...both) {
  const option = (/** @type {Api.PersonView} */ person, /** @type {number} */ at) =>
    radioOption(person.id, personLine(person), { name: "kept", value: at, defaultChecked: at === 0 });
  const fields = () => [
    note(t("office.merge.help")),
    h("fieldset", { class: "setup options" }, h("legend", null, t("office.merge.keep")), both.map(option)),
  ];
  const send = (/** @type {Record<string, string>} */ { kept }) =>
    mergeInto(desk, both[Number(kept)], both[1 - Number(kept)]);
  return desk.dialogs.form(t("office.merge.title"), fields, send, t("office.merge"));
}
