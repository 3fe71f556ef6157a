// Giving names or member numbers, and a team's line-up.

import { ApiError } from "../lib/api.js";
import { seatName } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button } from "../ui/widgets.js";
import { named, numbered, playerNames, seated, title } from "./parts.js";

/** @typedef {import("./desk.js").Desk} Desk */
/** @typedef {import("./sittings.js").Sitting} Sitting */
/** @typedef {Api.Player & {hint?: string, typed?: boolean, lookup?: Promise<void>}} Row */

/** @type {Record<string, number>} */
const PLAYERS = { individual: 1, pairs: 2, teams: 4 };
const LARGEST_TEAM = 12;
const TYPING_MS = 350;

/** @type {WeakMap<object, Row[]>} by view: what is being typed is not disturbed by what arrives */
const forms = new WeakMap();
/** @type {WeakMap<object, number[]>} */
const lineUps = new WeakMap();

/** @param {Desk} desk @param {Sitting} _sitting @param {string} id */
export function namesScreen(desk, _sitting, id) {
  const { view } = desk;
  const known = desk.entrants[id]?.players ?? [];
  const length = Math.max(known.length, PLAYERS[desk.event.form]);
  const rows = forms.get(view) ?? Array.from({ length }, (_, at) => ({ ...(known[at] ?? { name: "", member: "" }) }));
  forms.set(view, rows);

  const onsubmit = async (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    const lookups = Promise.all(rows.map((/** @type {Row} */ row) => row.lookup));
    await Promise.race([lookups, new Promise((resolve) => setTimeout(resolve, 2000))]);
    if (desk.view !== view) return;
    const players = rows.map(({ name, member }) => ({ name: name.trim(), member: member.trim() }));
    while (players.length > length && !playerNames(players.slice(-1))) players.pop();
    desk.connection.send({ type: "give_names", entrant: id, players });
    desk.show("round");
  };
  const addRow = () => {
    rows.push({ name: "", member: "" });
    desk.redraw();
  };
  return h(
    "form",
    { class: "stack", onsubmit, autocomplete: "off" },
    title(`${t("names")}: ${numbered(desk, id)}`),
    h("p", { class: "muted" }, t("table.names_help")),
    rows.map((row, at) => playerFields(desk, row, at + 1)),
    desk.event.form === "teams" && rows.length < LARGEST_TEAM && button(t("table.add_player"), addRow),
    h(
      "div",
      { class: "choices" },
      button(t("table.back"), () => desk.show("round"), { class: "big" }),
      h("button", { class: "primary big" }, t("table.save")),
    ),
  );
}

/** @param {Desk} desk @param {Row} row @param {number} place */
function playerFields(desk, row, place) {
  const inputOf = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.currentTarget);
  const onMember = (/** @type {Event} */ event) => {
    const nameBox = /** @type {HTMLInputElement} */ (inputOf(event).form?.elements.namedItem(`name${place}`));
    if (row.member.trim() && !row.typed) nameBox.value = row.name = ""; // that name went with the old number
    row.member = inputOf(event).value;
    row.lookup = lookUp(desk, row, nameBox);
  };
  const onName = (/** @type {Event} */ event) => Object.assign(row, { name: inputOf(event).value, typed: true });
  const member = { name: `member${place}`, value: row.member, inputmode: "numeric", maxlength: 64, oninput: onMember };
  const name = { name: `name${place}`, value: row.name, autocapitalize: "words", maxlength: 1000, oninput: onName };
  return h(
    "fieldset",
    { class: "card player", key: place },
    h("legend", null, t("table.player", { place })),
    h("label", null, t("table.member"), h("input", member)),
    h("label", null, t("table.name"), h("input", { ...name, dir: "auto" })),
    h("p", { class: "muted", role: "status" }, row.hint && t(row.hint)),
  );
}

/** Show the member's name back. @param {Desk} desk @param {Row} row @param {HTMLInputElement} nameBox */
async function lookUp(desk, row, nameBox) {
  const number = row.member;
  await new Promise((resolve) => setTimeout(resolve, TYPING_MS));
  if (row.member !== number) return;
  try {
    const found = /\w/.test(number) && (await desk.connection.api.ask("members/{number}", { number: number.trim() }));
    if (row.member !== number) return;
    row.hint = "";
    if (found && !(row.typed && document.activeElement === nameBox)) {
      nameBox.value = row.name = found.name;
      row.typed = false;
    }
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (row.member === number) row.hint = error.code === "not_found" ? "table.no_member" : "table.no_lookup";
  }
  desk.redraw();
}

/** @param {Desk} desk @param {Sitting} sitting @param {string} team */
export function lineUpScreen(desk, sitting, team) {
  const chosen = lineUps.get(desk.view) ?? [...(sitting.line_ups[team] ?? [0, 0])];
  lineUps.set(desk.view, chosen);
  const direction = seated(sitting).find(({ id }) => id === team)?.seat ?? "";

  const seatChoice = (/** @type {string} */ seat, /** @type {number} */ at) => {
    const choices = desk.entrants[team].players.map((player, index) => {
      const place = index + 1;
      const choose = () => {
        if (chosen[1 - at] === place) chosen[1 - at] = chosen[at];
        chosen[at] = place;
        desk.redraw();
      };
      return button(playerNames([player]) || t("table.player", { place }), choose, {
        "aria-pressed": chosen[at] === place,
      });
    });
    return h("fieldset", null, h("legend", null, seatName(seat)), h("div", { class: "roster" }, choices));
  };
  const save = () => {
    const { round, segment } = sitting;
    desk.connection.send({ type: "set_line_up", round, segment, table: desk.table, team, players: chosen });
    desk.show("round");
  };
  return [
    title(`${t("table.line_up")}: ${named(desk, team) || numbered(desk, team)}`),
    [...direction].map(seatChoice),
    button(t("table.edit_names"), () => desk.show("names", sitting, { entrant: team })),
    h(
      "div",
      { class: "choices" },
      button(t("table.back"), () => desk.show("round"), { class: "big" }),
      button(t("table.save"), save, { class: "primary big", disabled: chosen.includes(0) }),
    ),
  ];
}
