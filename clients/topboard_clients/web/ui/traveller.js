// All the results on one board. Its styles are in boards.css.

import { cardElement, outcomeElement, seatText, signed } from "../lib/bridge.js";
import { h } from "../lib/dom.js";
import { namesOf } from "../lib/entrants.js";
import { formatNumber, t } from "../lib/language.js";

/**
 * @param {Api.BoardView} answer
 * @param {string[]} [own] whose lines to mark
 */
export function traveller(answer, own = []) {
  const called = (/** @type {string[]} */ side, /** @type {Api.TravellerRow} */ line) => [
    ` ${side.join("+")} `,
    h("bdi", null, namesOf(answer.names, side, line)),
  ];
  const valued = answer.lines.some((line) => line.ns_value !== null);
  const bodies = answer.lines.map((line) => {
    const mine = [...line.ns, ...line.ew].some((id) => own.includes(id));
    const sides = line.count > 1 ? t("traveller.tables", { count: line.count }) : null;
    return h(
      "tbody",
      { class: mine && "own", "aria-current": mine && "true" },
      h(
        "tr",
        null,
        h("td", null, playCell(line.outcome)),
        h("td", { class: "number" }, scoreText(line.outcome, "NS")),
        valued && h("td", { class: "number" }, valueText(line.ns_value, line.ns_percent)),
        valued && h("td", { class: "number" }, valueText(line.ew_value, line.ew_percent)),
      ),
      h(
        "tr",
        null,
        h(
          "td",
          { class: "who", colspan: valued ? 4 : 2 },
          sides ?? [
            h("div", null, seatText("NS"), called(line.ns, line)),
            h("div", null, seatText("EW"), called(line.ew, line)),
          ],
        ),
      ),
    );
  });
  const headings = [t("traveller.score"), ...(valued ? [seatText("NS"), seatText("EW")] : [])];
  return h(
    "table",
    { class: "results", "aria-label": t("traveller.label", { board: answer.board }) },
    h(
      "thead",
      null,
      h(
        "tr",
        null,
        h("th", null, t("contract")),
        headings.map((text) => h("th", { class: "number" }, text)),
      ),
    ),
    bodies,
  );
}

/** The contract and the lead. @param {import("../lib/bridge.js").Outcome} outcome */
export function playCell(outcome) {
  const lead = outcome.lead && h("span", { class: "lead", title: t("lead") }, cardElement(outcome.lead));
  return [outcomeElement(outcome), " ", lead];
}

/** A side's own score, or what the director awarded in its place. @param {import("../lib/bridge.js").Outcome} outcome @param {string} direction */
export function scoreText(outcome, direction) {
  if (outcome.status !== "played") return "";
  const [award, sign] = direction === "NS" ? [outcome.ns_award, 1] : [outcome.ew_award, -1];
  if (!award) return signed(sign * (outcome.score ?? 0) || 0);
  if (!("scores" in award)) {
    const { grade, percent } = /** @type {Api.Artificial} */ (award);
    return typeof percent === "number" ? t("percent", { value: percent }) : t(`award.${grade}`);
  }
  /** @param {Api.Loose<Api.Weighted>} share */
  const shareText = ({ score = 0, percent = 100 }) =>
    `${percent < 100 ? `${t("percent", { value: percent })} × ` : ""}${signed(sign * score || 0)}`;
  return `${award.scores?.map(shareText).join(", ")} ${t("award.assigned")}`;
}

/** A percentage where there is one, and otherwise points with a sign. @param {number | null} value @param {number | null} percent */
export function valueText(value, percent) {
  if (percent !== null) return t("percent", { value: formatNumber(percent, 0) });
  return value === null ? "" : `${value >= 0.005 ? "+" : ""}${formatNumber(value, Number.isInteger(value) ? 0 : 2)}`;
}
