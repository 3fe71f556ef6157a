// Giving the club its history from old results files.

import { h } from "../../lib/dom.js";
import { hasString, t } from "../../lib/language.js";
import { card, folded, note, row } from "../../ui/layout.js";
import { progress } from "../../ui/progress.js";
import { button } from "../../ui/widgets.js";
import { draftOf } from "../setup/draft.js";
import { Fields } from "../setup/fields.js";
import { SCALES } from "../setup/master_points.js";
import { noteTexts, refusalText } from "../wording.js";
import { dropped, OldFilesRun, picked } from "./old_files_run.js";
import { dayText } from "./series_words.js";

/** @import { Desk } from "../desk.js" */
/** @import { Chosen, Outcome } from "./old_files_run.js" */

const run = new OldFilesRun();
/** @type {Desk | undefined} */
let drawnFor;
let dragging = false;

/** @param {Desk} desk */
export function oldFilesCard(desk) {
  drawnFor = desk;
  const [done, count] = [run.done.length, run.done.length + run.waiting.length];
  /** @type {import("../setup/fields.js").Option[]} */
  const scales = [
    null,
    ...SCALES.filter(Boolean).map(
      (scale) => /** @type {[unknown, string]} */ ([scale, t(`setup.publication.award_scale.${scale}`)]),
    ),
  ];
  const zone = h(
    "div",
    { class: dragging ? "drop over" : "drop", key: "drop" },
    h("b", null, t("old_files.drop")),
    row(chooser(desk, t("old_files.folder"), { webkitdirectory: true }), chooser(desk, t("old_files.files"), {})),
  );
  return h(
    "div",
    { class: "old-files", key: "old files" },
    card(
      t("old_files.title"),
      note(t("old_files.about")),
      folded(
        t("old_files.awards"),
        new Fields(draftOf(desk, "old files"), "old_files").choice("awards", scales, { hint: true }),
      ),
      zone,
      run.waiting.length > 0 &&
        h(
          "div",
          { class: "stack", key: "progress" },
          run.running
            ? progress("reading_files", { done, count })
            : h("p", null, t("old_files.progress", { done, count })),
          run.failure && h("p", { class: "notice bad", role: "alert" }, refusalText(run.failure)),
          row(
            run.running
              ? button(t("old_files.stop"), () => run.stop())
              : button(t("old_files.go_on"), () => void go(desk)),
          ),
        ),
      !run.running && done > 0 && report(run.done),
    ),
  );
}

/** @param {Desk} desk @param {string} words @param {import("../../lib/dom.js").Props} props */
function chooser(desk, words, props) {
  const onchange = (/** @type {Event} */ event) => {
    const box = /** @type {HTMLInputElement} */ (event.currentTarget);
    take(desk, picked(box.files));
    box.value = ""; // so that the same folder can be chosen again
  };
  const input = h("input", { type: "file", class: "unseen", multiple: true, onchange, ...props });
  return h("label", { class: "opener", key: words }, words, input);
}

/** @param {Desk} desk @param {Chosen[]} files */
function take(desk, files) {
  const awards = draftOf(desk, "old files").get("awards");
  run.add(files.map((file) => ({ ...file, awards })));
  if (run.waiting.length) go(desk);
  else desk.say(t("old_files.empty"), "warn");
}

/** @param {Desk} desk */
async function go(desk) {
  await run.go(desk.api, desk.redraw);
  desk.queries.refresh();
}

/** What calls for a look is open. @param {Outcome[]} done */
function report(done) {
  const having = (/** @type {Outcome["status"]} */ wanted) => done.filter(({ status }) => status === wanted);
  const [added, known, left_out] = [having("added"), having("known"), having("left_out")];
  const noted = added.filter(({ answer }) => answer?.notes.length);
  const counts = { added: added.length, known: known.length, left_out: left_out.length };
  const group = (/** @type {string} */ name, /** @type {Outcome[]} */ outcomes, open = false) =>
    outcomes.length > 0 &&
    h(
      "details",
      { key: name, open },
      h("summary", null, t(`old_files.${name}`, { count: outcomes.length })),
      h("ul", { class: "series-list", tabindex: 0 }, outcomes.map(line)),
    );
  return h(
    "div",
    { class: "stack", key: "report" },
    h(
      "p",
      { class: added.length || known.length ? "notice good" : "notice warn", role: "status" },
      t("old_files.summary", counts),
    ),
    group("left_out", left_out, true),
    group("noted", noted, true),
    group("added", added),
    group("known", known),
  );
}

/** @param {Outcome} outcome */
function line({ path, answer, refusal = {} }) {
  const own = `old_files.why.${refusal.code}`;
  const said = answer
    ? [`${answer.event.name}, ${dayText(answer.event.day)}`, ...noteTexts(answer.notes)]
    : [hasString(own) ? t(own) : refusalText(refusal)];
  const lines = said.map((text) =>
    h("small", { dir: "auto" }, answer ? text : text.charAt(0).toUpperCase() + text.slice(1)),
  );
  return h("li", null, h("span", null, h("bdi", null, path), lines));
}

// The whole window takes a drop, since a near miss would make the browser leave the page for the file.
for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
  window.addEventListener(type, async (event) => {
    const [desk, transfer] = [drawnFor, event.dataTransfer];
    if (!desk || !transfer?.types.includes("Files") || !document.querySelector(".old-files")) return;
    event.preventDefault();
    dragging = type === "dragover";
    desk.redraw();
    if (type === "drop") take(desk, await dropped(transfer));
  });
}
window.addEventListener("beforeunload", (event) => run.running && event.preventDefault());
