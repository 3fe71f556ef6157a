// What the table must be told on any screen, and calling the director.

import { h } from "../shared/dom.js";
import { refusalText, t } from "../shared/language.js";
import { button } from "./parts.js";
import { isUndecided } from "./sittings.js";

/** @typedef {import("./desk.js").Desk} Desk */

const ANSWER_SHOWN_S = 120;

/** The results that the server does not have yet. @param {Desk} desk */
export function unsentCount(desk) {
  return desk.sent("submit_result").filter(({ status }) => status === "unsent").length;
}

/** A refusal never repeats the contract: it may arrive when the next pair is at the table. @param {Desk} desk */
export function notices(desk) {
  const { outbox } = desk.line;
  const refusals = outbox
    .all()
    .filter(({ command, status, seen }) => status === "refused" && !seen && command.type !== "claim_table")
    .map((sent) => {
      const { id, type, board, round } = sent.command;
      const isResult = type === "submit_result";
      const dismiss = () => {
        outbox.update(id, { seen: true });
        desk.redraw();
      };
      return h(
        "div",
        { class: "notice bad", role: "alert", key: id },
        h("div", null, isResult && h("strong", null, t("table.refused", { board, round })), refusalText(sent)),
        button({}, dismiss, t("table.ok")),
      );
    });
  return [refusals, !outbox.durable && h("p", { class: "notice bad", role: "alert" }, t("table.not_durable"))];
}

/** @param {Desk} desk */
export function callControl(desk) {
  const { line } = desk;
  const call = desk.page.call;
  const sending = desk.sent("call_director").filter(isUndecided).at(-1)?.command.id;
  const waiting = sending ?? (call && !call.answered && call.call);
  const cancelled = desk.sent("cancel_call").some(({ command }) => command.call === waiting);
  /** @param {string} tone @param {string} text @param {import("../shared/dom.js").Child} [control] */
  const notice = (tone, text, control) =>
    h("div", { class: `notice ${tone}`, role: "status", key: "call" }, h("div", null, t(text)), control);

  if (waiting && !cancelled) {
    const cancel = button({}, () => line.send({ type: "cancel_call", call: waiting }), t("table.cancel_call"));
    return notice("warn", sending && !desk.online ? "table.call_offline" : "table.called", cancel);
  }
  const left = call?.answered ? call.at + ANSWER_SHOWN_S - line.now() : 0;
  return [
    left > 0 && notice("good", "table.coming"),
    desk.online
      ? button({ key: "call" }, () => line.send({ type: "call_director" }), t("table.call"))
      : h("p", { class: "muted", key: "call" }, t("table.call_offline")),
  ];
}
