// The director's word on one board at one table (Laws 2, 12 and 87).

import { seatName } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { button, DECIMAL, field, form, numberIn, select, withValue, worded } from "../ui/widgets.js";
import { moveResult, swapSides } from "./mishaps.js";
import { NotationError, oddScoreQuestion, readOutcome, scoreOf, writeOutcome, writeScore } from "./notation.js";
import { side } from "./parts.js";
import { entryFor, lacksOutcome } from "./sheet.js";
import { slotText } from "./wording.js";

/**
 * @typedef {import("./desk.js").Desk} Desk
 * @typedef {import("./sheet.js").Line} Line
 * @typedef {import("../ui/widgets.js").Values} Values
 * @typedef {{kind: string, percent: string, shares: {text: string, percent: string}[]}} Draft of one side's award
 */

const STATUSES = ["played", "pending", "late_play", "not_played", "skipped", "deleted"];
const GRADES = ["average_plus", "average", "average_minus"];
const MOST_SHARES = 10;

/** @param {Desk} desk @param {Line} line */
export function rulingDialog(desk, line) {
  /** @type {import("../lib/bridge.js").Outcome} */
  const old = line.outcome && line.outcome.status !== "deleted" ? line.outcome : {};
  const drafts = { NS: draftOf(old.ns_award), EW: draftOf(old.ew_award) };
  if (drafts.EW.kind === "assigned" && JSON.stringify(drafts.NS) === JSON.stringify(drafts.EW)) drafts.EW.kind = "same";
  /** @param {Values} values */
  const save = async (values) => {
    try {
      const outcome = outcomeOf(values, line.board, old);
      const doubt = outcome.score !== old.score && oddScoreQuestion(outcome, line.board);
      if (doubt && !(await desk.dialogs.confirm(...doubt))) return false;
      return await desk.act(entryFor(line, outcome));
    } catch (error) {
      if (!(error instanceof NotationError)) throw error;
      desk.say(error.message, "bad");
      return false;
    }
  };
  const markings = [["", t("ruling.as_numbered")], ...worded("bridge.vulnerable", ["None", "NS", "EW", "All"])];
  const entered = line.hidden || old.status || old.contract;
  // Whoever opens a board that is waiting has come to settle it.
  const status = old.status === "not_played" ? old.status : "played";
  return desk.dialogs.show(slotText(line), (close) =>
    form(
      {},
      async (values) => (await save(values)) && close(),
      line.hidden && h("p", { class: "notice warn" }, t("ruling.hidden")),
      lacksOutcome(line) && h("p", { class: "notice warn" }, t("ruling.unfetched")),
      h(
        "div",
        { class: "fields" },
        field(t("ruling.at_table"), "result", { value: writeOutcome(old), placeholder: t("results.example") }),
        select(t("ruling.status"), "status", worded("bridge.status", STATUSES), { value: status }),
        awardFields(desk, "NS", line.ns, drafts),
        awardFields(desk, "EW", line.ew, drafts),
        select(t("ruling.vulnerable"), "vulnerable", markings, { value: old.vulnerable ?? "" }),
        field(t("ruling.group"), "group", { value: old.group, maxlength: 64, placeholder: t("ruling.group_hint") }),
        field(t("ruling.note"), "note", { value: old.note, maxlength: 1000 }),
      ),
      h(
        "div",
        { class: "row spread" },
        h(
          "div",
          { class: "row" },
          entered && button(t("mishap.swap"), async () => (await swapSides(desk, line)) && close()),
          entered && button(t("mishap.move"), async () => (await moveResult(desk, line)) && close()),
        ),
        h("div", { class: "row" }, button(t("desk.cancel"), close), h("button", { class: "primary" }, t("desk.save"))),
      ),
    ),
  );
}

/** @param {Api.Loose<Api.Artificial & Pick<Api.Assigned, "scores">> | null} [award] of either kind @returns {Draft} */
function draftOf(award) {
  const kind = award?.scores ? "assigned" : typeof award?.percent === "number" ? "percent" : (award?.grade ?? "none");
  const shares = award?.scores?.map(({ score = 0, percent, note }) => ({
    text: note || writeScore(score),
    percent: String(percent),
  }));
  return { kind, percent: String(award?.percent ?? ""), shares: shares ?? [{ text: "", percent: "100" }] };
}

/** @param {Desk} desk @param {"NS" | "EW"} direction @param {string[]} ids @param {Record<string, Draft>} drafts */
function awardFields(desk, direction, ids, drafts) {
  const draft = drafts[direction];
  const options = [
    ["none", t("ruling.award.none")],
    ...worded("award", GRADES),
    ...worded("ruling.award", ["percent", "assigned", ...(direction === "EW" ? ["same"] : [])]),
  ];
  const onchange = withValue((kind) => {
    draft.kind = kind;
    if (direction === "NS" && kind === "assigned" && drafts.EW.kind === "none") drafts.EW.kind = "same";
    desk.redraw();
  });
  const addShare = () => {
    draft.shares.push({ text: "", percent: "" });
    desk.redraw();
  };
  const shares = draft.shares.map(({ text, percent }, at) =>
    h(
      "div",
      { class: "fields share", key: at },
      field(t("ruling.share", { number: at + 1 }), `${direction}-result-${at}`, { value: text, maxlength: 64 }),
      field(t("ruling.weight", { number: at + 1 }), `${direction}-weight-${at}`, { ...DECIMAL, value: percent }),
    ),
  );
  return h(
    "fieldset",
    { class: "stack", key: direction },
    h("legend", null, `${seatName(direction)}: `, ids.length > 0 && side(desk, ids)),
    select(t("ruling.gets", { side: seatName(direction) }), direction, options, { value: draft.kind, onchange }),
    draft.kind === "percent" &&
      field(t("ruling.percent"), `${direction}-percent`, { ...DECIMAL, value: draft.percent, required: true }),
    draft.kind === "assigned" && [
      ...shares,
      h(
        "div",
        { key: "add" },
        shares.length < MOST_SHARES && button(t("ruling.add_share"), addShare, { class: "small" }),
      ),
    ],
  );
}

/** @param {Values} values @param {number} board @param {import("../lib/bridge.js").Outcome} old */
function outcomeOf(values, board, old) {
  const { status, group, note } = values;
  if (status === "deleted") return { status };
  const vulnerable = values.vulnerable || null;
  const ns_award = awardOf(values, "NS", board);
  const ew_award = values.EW === "same" ? ns_award : awardOf(values, "EW", board);
  const atTable = values.result.trim() ? tableResult(values.result) : {};
  if (status === "played" && !values.result.trim() && !(ns_award && ew_award))
    throw new NotationError(t("ruling.needs"));
  // A score that was set apart from its contract stays until the contract or the marking is changed.
  const untouched = values.result === writeOutcome(old) && vulnerable === (old.vulnerable ?? null);
  const { contract, declarer, tricks, lead, score } = untouched ? old : atTable;
  return { status, contract, declarer, tricks, lead, score, vulnerable, ns_award, ew_award, group: group.trim(), note };
}

/** @param {string} text */
function tableResult(text) {
  const read = readOutcome(text);
  if (read.status || read.ns_award) throw new NotationError(t("notation.unread"));
  return read;
}

/** @param {Values} values @param {string} direction @param {number} board */
function awardOf(values, direction, board) {
  const kind = values[direction];
  if (kind === "none") return null;
  if (GRADES.includes(kind)) return { kind: "artificial", grade: kind, percent: null };
  if (kind === "percent") {
    const percent = numberIn(values[`${direction}-percent`]);
    if (percent > 100) throw new NotationError(t("ruling.too_much"));
    return { kind: "artificial", grade: GRADES[1 - Math.sign(percent - 50)], percent };
  }
  const scores = Array.from({ length: MOST_SHARES }, (_, at) => at).flatMap((at) => {
    const text = values[`${direction}-result-${at}`]?.trim();
    if (!text) return [];
    const read = tableResult(text);
    const score = scoreOf({ ...read, vulnerable: values.vulnerable }, board) ?? 0;
    return {
      score,
      percent: numberIn(values[`${direction}-weight-${at}`]),
      note: read.contract ? writeOutcome(read) : "",
    };
  });
  const total = scores.reduce((sum, { percent }) => sum + percent, 0);
  if (Math.abs(total - 100) > 0.11) throw new NotationError(t("ruling.weights", { total }));
  return { kind: "assigned", scores };
}
