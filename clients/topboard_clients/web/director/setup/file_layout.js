// Saying how a file is to be read when it is not read rightly by itself: its character set, and a list's columns.

import { ApiError } from "../../lib/api.js";
import { findLast } from "../../lib/arrays.js";
import { h } from "../../lib/dom.js";
import { t } from "../../lib/language.js";
import { cell, grid, note, table } from "../../ui/layout.js";
import { button, form, withValue } from "../../ui/widgets.js";
import { refusalText } from "../wording.js";
import { Draft } from "./draft.js";
import { Fields } from "./fields.js";

/** @import { Desk } from "../desk.js" */
/** @typedef {{encoding?: string, columns?: string, first_line?: number}} Layout */
/** @typedef {{of: "entries" | "members", body: Blob, file: string}} List */

const CODE_PAGES = [1252, 1250, 1257, 1251, 1253, 1254, 1255].map((number) => `windows-${number}`);
const ENCODINGS = [null, "utf-8", ...CODE_PAGES, "iso-8859-2", "macintosh", "cp850"];
const PERSON = ["name", "first name", "last name", "member", "club"];
const COLUMNS = {
  members: PERSON,
  entries: ["number", ...PERSON, "team name", "direction", "section", "category", "handicap", "carry-over"],
};

/** @param {Draft} draft @param {import("./fields.js").Extras} [extras] */
export function encodingField(draft, extras) {
  return new Fields(draft, "layout").choice("encoding", ENCODINGS, { hint: true, ...extras });
}

/**
 * What `read` gives for a list. If the list is refused, or `ask` is set, the director says how to read it.
 * @template T
 * @param {Desk} desk
 * @param {List} list
 * @param {(layout: Layout) => Promise<T>} read
 * @param {{layout?: Layout, ask?: boolean}} [options]
 * @returns {Promise<{found: T, layout: Layout} | null>}
 */
export async function readList(desk, list, read, { layout = {}, ask = false } = {}) {
  if (ask) return askLayout(desk, list, read, layout, "");
  const first = await desk.attempt(() =>
    read(layout).catch((error) => (mayBeMended(error) ? error : Promise.reject(error))),
  );
  if (first instanceof ApiError) return askLayout(desk, list, read, layout, refusalText(first));
  return first && { found: first, layout };
}

/** @param {unknown} error */
function mayBeMended(error) {
  return error instanceof ApiError && ["columns", "encoding"].includes(String(error.details.needs));
}

/** @template T @param {Desk} desk @param {List} list @param {(layout: Layout) => Promise<T>} read @param {Layout} start @param {string} failure */
async function askLayout(desk, { of, body, file }, read, start, failure) {
  const draft = new Draft(() => desk.redraw());
  draft.base = { ...start, columns: start.columns?.split(","), failure };
  const fail = (/** @type {unknown} */ error) => {
    if (!(error instanceof ApiError)) throw error;
    draft.set("failure", refusalText(error));
  };
  const look = async () => {
    const encoding = draft.get("encoding") ?? undefined;
    /** @type {Api.ListSample | void} */
    const sample = await desk.api.ask("POST /previews/columns", { of, file, encoding }, body).catch(fail);
    if (encoding !== (draft.get("encoding") ?? undefined)) return; // a later choice has overtaken it
    draft.set("sample", sample);
    if (sample) draft.base = { ...draft.base, first_line: start.first_line ?? sample.first_line };
  };
  const lookAgain = () => {
    draft.set("failure", "");
    return look();
  };
  await look();
  const answer = await desk.dialogs.show(t("setup.layout"), (close) => {
    const sample = draft.get("sample");
    const submit = async () => {
      // With only the character set changed, the list's own headings still count.
      const chosen = draft.get("columns") ?? (draft.changes.has("first_line") ? sample.columns : undefined);
      /** @type {Layout} */
      const layout = {
        encoding: draft.get("encoding") ?? undefined,
        columns: chosen?.join(),
        first_line: chosen && (draft.get("first_line") ?? undefined),
      };
      await read(layout).then((found) => close({ found, layout }), fail);
    };
    return form(
      { class: "stack setup" },
      submit,
      draft.get("failure") && h("p", { class: "notice bad", role: "alert", key: "failure" }, draft.get("failure")),
      grid(
        file && encodingField(draft, { after: lookAgain }),
        sample && new Fields(draft, "layout").number("first_line", 1, 100_000, { hint: true }),
      ),
      sample && [note(t("setup.layout.columns")), columnChooser(draft, sample, COLUMNS[of])],
      h(
        "div",
        { class: "row actions", key: "actions" },
        button(t("desk.cancel"), () => close()),
        h("button", { class: "primary", disabled: !sample }, t("setup.layout.read")),
      ),
    );
  });
  return /** @type {{found: T, layout: Layout} | undefined} */ (answer) ?? null;
}

/** A row for each of the file's columns, so that it fits a phone. @param {Draft} draft @param {Api.ListSample} sample @param {string[]} kinds */
function columnChooser(draft, { lines, columns }, kinds) {
  const chosen = () => columns.map((guess, at) => draft.get("columns")?.[at] ?? guess);
  const first = draft.get("first_line") ?? 1;
  const heading = findLast(lines, ({ number }) => number < first);
  const rows = chosen().map((kind, at) => {
    const choose = withValue((value) =>
      draft.set(
        "columns",
        chosen().map((old, column) => (column === at ? value : old)),
      ),
    );
    const options = [...new Set(["-", ...kinds, kind])].map((value) =>
      h("option", { value, key: value }, t(`setup.layout.column.${value.replace(/\b\W/, "_")}`)),
    );
    const cells = lines.flatMap(({ number, cells }) => (number >= first && cells[at]) || []).slice(0, 3);
    return [
      [h("strong", null, heading?.cells[at] ?? ""), h("small", null, cells.join(" · "))],
      h(
        "select",
        { "aria-label": t("setup.layout.column", { number: at + 1 }), value: kind, oninput: choose },
        options,
      ),
    ];
  });
  return table(
    [t("setup.layout.in_file"), t("setup.layout.holds")],
    rows.map((cells) =>
      h(
        "tr",
        null,
        cells.map((each) => cell(each)),
      ),
    ),
  );
}
