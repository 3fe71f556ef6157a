// What the table must be told on any screen, and calling the director.

import { findLast } from "../lib/arrays.js";
import { h } from "../lib/dom.js";
import { refusalText, t } from "../lib/language.js";
import { isUndecided } from "../lib/outbox.js";
import { button } from "../ui/widgets.js";

/** @typedef {import("./desk.js").Desk} Desk */

const ANSWER_SHOWN_S = 120;

/** The results that the server does not have yet. @param {Desk} desk */
export function unsentCount(desk) {
  return desk.sent("submit_result").filter(({ status }) => status === "unsent").length;
}

/** A refusal never repeats the contract: it may arrive when the next pair is at the table. @param {Desk} desk */
export function notices(desk) {
  const { outbox } = desk.connection;
  const refusals = outbox
    .standing()
    .filter(({ command, status, seen }) => status === "refused" && !seen && command.type !== "claim_table")
    .map((sent) => {
      const { id, type } = sent.command;
      const dismiss = () => {
        outbox.update(id, { seen: true });
        desk.redraw();
      };
      return h(
        "div",
        { class: "notice bad", role: "alert", key: id },
        h(
          "div",
          null,
          type === "submit_result" && h("strong", null, t("table.refused", sent.command)),
          refusalText(sent),
        ),
        button(t("table.ok"), dismiss),
      );
    });
  return [refusals, !outbox.durable && h("p", { class: "notice bad", role: "alert" }, t("table.not_durable"))];
}

/** @param {Desk} desk */
export function callControl(desk) {
  const { connection } = desk;
  const call = desk.page?.call;
  const sending = findLast(desk.sent("call_director"), isUndecided)?.command.id;
  const waiting = sending ?? (call && !call.answered && call.call);
  const cancelled = desk.sent("cancel_call").some(({ command }) => command.call === waiting);
  /** @param {string} tone @param {string} text @param {import("../lib/dom.js").Child} [control] */
  const notice = (tone, text, control) =>
    h("div", { class: `notice ${tone}`, role: "status", key: "call" }, h("div", null, t(text)), control);

  if (waiting && !cancelled) {
    const arrived = !sending || call?.call === sending;
    const cancel = button(t("table.cancel_call"), () => connection.send({ type: "cancel_call", call: waiting }));
    return notice("warn", arrived ? "table.called" : desk.online ? "table.calling" : "table.call_offline", cancel);
  }
  const left = call?.answered ? call.at + ANSWER_SHOWN_S - connection.now() : 0;
  return [
    left > 0 && notice("good", "table.coming"),
    desk.online
      ? button(t("table.call"), () => connection.send({ type: "call_director" }), { key: "call" })
      : h("p", { class: "muted", key: "call" }, t("table.call_offline")),
  ];
}
