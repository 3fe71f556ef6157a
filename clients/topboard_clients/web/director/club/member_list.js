// Bringing the register up to a spreadsheet, after a look at what that would change.

import { ApiError } from "../../lib/api.js";
import { newId } from "../../lib/device.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { card, folded, note, row, warnings } from "../../ui/layout.js";
import { button, check, fileButton, form, TABLE_FILES } from "../../ui/widgets.js";
import { draftOf } from "../setup/draft.js";
import { Fields } from "../setup/fields.js";
import { readList } from "../setup/file_layout.js";
import { draftForm, submit } from "../setup/forms.js";
import { noteTexts } from "../wording.js";
import { personLine, personWords } from "./details.js";
import { differences } from "./editing.js";
import { titled } from "./parts.js";

/** @typedef {import("../desk.js").Desk} Desk */

const MOST_NOTES = 5;

/** @param {Desk} desk */
export function memberListCard(desk) {
  const draft = draftOf(desk, "member list", { text: "" });
  const paste = async () => (await importList(desk, new Blob([draft.get("text")]), "")) && draft.clear();
  return card(
    t("office.import"),
    note(t("office.import.help")),
    row(fileButton(t("office.import.file"), TABLE_FILES, (file) => importList(desk, file, file.name))),
    folded(
      t("office.import.paste"),
      draftForm(
        draft,
        paste,
        new Fields(draft, "register").lines("text", { label: t("office.import.text") }),
        row(submit(t("office.import.preview"), draft, Boolean(draft.get("text").trim()))),
      ),
    ),
  );
}

/** @param {Desk} desk @param {Blob} content @param {string} file */
async function importList(desk, content, file) {
  const list = { of: /** @type {const} */ ("members"), body: content, file };
  const read = (/** @type {import("../setup/file_layout.js").Layout} */ layout) =>
    desk.api.ask("POST club/previews/people", { file, ...layout }, content);
  const first = await readList(desk, list, read);
  if (!first) return false;
  let [preview, layout, overtaken] = [first.found, first.layout, false];
  const readOtherwise = async () => {
    const again = await readList(desk, list, read, { layout, ask: true });
    if (again) [preview, layout] = [again.found, again.layout];
    desk.redraw();
  };
  const send = async (/** @type {boolean} */ mark_left) => {
    const { people, version } = preview;
    try {
      return await desk.api.ask(
        "POST club/commands",
        {},
        { type: "import_people", people, version, mark_left, id: newId() },
      );
    } catch (error) {
      if (!(error instanceof ApiError && error.code === "changed")) throw error;
      [preview, overtaken] = [await read(layout), true];
      return null;
    }
  };
  const done = await desk.dialogs.show(t("office.import.title"), (close) => {
    const { added, corrected, missing } = preview.counts;
    return form(
      {},
      async (values) => (await desk.attempt(() => send("mark_left" in values))) && close(true),
      overtaken && h("p", { class: "notice warn", role: "alert" }, t("office.import.overtaken")),
      previewParts(preview),
      row(button(t("setup.layout.change"), readOtherwise)),
      missing > 0 && check(t("office.import.mark_left"), "mark_left"),
      h(
        "div",
        { class: "row actions pinned" },
        button(t("desk.cancel"), close),
        added + corrected + missing > 0 && h("button", { class: "primary" }, t("office.import.do")),
      ),
    );
  });
  if (done) desk.say(t("office.import.done"));
  return done;
}

/** @param {Api.PeoplePreview} preview */
function previewParts({ notes, counts, added, corrected, missing }) {
  /** @param {"added" | "corrected" | "missing"} kind @param {HTMLElement[]} lines */
  const part = (kind, lines) =>
    counts[kind] > 0 &&
    h(
      "section",
      { class: "stack changes", key: kind },
      h("h3", null, t(`office.import.${kind}`, { count: counts[kind] })),
      h("div", { class: "capped stack", tabindex: 0 }, lines),
      counts[kind] > lines.length && note(t("desk.more", { count: counts[kind] - lines.length })),
    );
  const changeLine = (/** @type {Api.Corrected} */ { before, after }) =>
    titled(before.name, differences(personWords(before), personWords(after)));
  const strangers = corrected.filter((each) => each.other_name && each.before.played > 0).slice(0, MOST_NOTES);
  return [
    ...warnings(noteTexts(notes.slice(0, MOST_NOTES))),
    notes.length > MOST_NOTES && note(t("desk.more", { count: notes.length - MOST_NOTES })),
    ...warnings(strangers.map(({ before, after }) => t("office.import.other_name", { ...before, other: after.name }))),
    counts.added + counts.corrected === 0 && h("p", { class: "notice good" }, t("office.import.nothing")),
    part("added", added.map(personLine)),
    part("corrected", corrected.map(changeLine)),
    counts.unchanged > 0 && note(t("office.import.unchanged", { count: counts.unchanged })),
    part("missing", missing.map(personLine)),
  ];
}
