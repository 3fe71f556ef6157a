// Finding oneself among the entrants. The server searches, so that a large field's names stay there.

import { h } from "../lib/dom.js";
import { joinNames } from "../lib/entrants.js";
import { t } from "../lib/language.js";

const TYPING_MS = 200;
let sought = "";
let typing = 0;
/** @type {Api.FoundEntrants | undefined} */
let found;

/** @param {import("./main.js").Phone} phone */
export function findView(phone) {
  const { form } = phone.pages.event;
  found = phone.ask("players", { find: sought }).answer ?? found;

  /** @param {Event} event */
  const oninput = (event) => {
    const { value } = /** @type {HTMLInputElement} */ (event.currentTarget);
    clearTimeout(typing);
    typing = setTimeout(() => {
      sought = value;
      phone.render();
    }, TYPING_MS);
  };
  const choices = found?.entrants.map(({ id, names, team }) => {
    const called = joinNames(team ? [team] : names) || t(`entrant.${form}`, { id });
    return h(
      "button",
      { key: id, class: "choice", onclick: () => phone.follow(id) },
      h("span", { class: "badge" }, id),
      h("bdi", null, called, team && h("small", null, joinNames(names, ", "))),
    );
  });
  const input = h("input", { type: "search", autocomplete: "off", maxlength: 100, value: sought, oninput });
  return h(
    "section",
    { class: "stack", key: "find" },
    h("h2", null, t(`player.find.${form}`)),
    h("label", { class: "stack" }, t("player.search"), input),
    choices,
    found && !choices?.length && h("p", { role: "status" }, t("player.nobody")),
    !!found?.more && h("p", { class: "muted" }, t("player.more", { count: found.more })),
  );
}
