// After going back to a backup: choosing among the results and changes that a device has offered again.

import { h } from "../lib/dom.js";
import { hasString, t } from "../lib/language.js";
import { check } from "../ui/widgets.js";
import { outcomeWords, slotText } from "./wording.js";

/** @typedef {import("./desk.js").Desk} Desk */

/** @param {Desk} desk @param {string} table empty for the director's own @returns {import("./attention.js").Actions} */
export function offeredActions(desk, table) {
  const offered = async () =>
    ((await desk.ask("offered"))?.commands ?? []).flatMap((each) => (each.table === table ? each.command : []));
  const settleAll = (/** @type {"take" | "leave"} */ how) => async () => {
    const ids = (await offered()).map(({ id }) => String(id));
    if (
      how === "leave" &&
      !(await desk.dialogs.confirm(t("offered.leave", { count: ids.length }), t("action.leave_all")))
    )
      return;
    await desk.act({ type: "settle_offered", [how]: ids });
  };
  return {
    take_all: settleAll("take"),
    choose: async () => choose(desk, await offered()),
    leave_all: settleAll("leave"),
  };
}

/** @param {Desk} desk @param {Api.OfferedCommand["command"][]} commands */
function choose(desk, commands) {
  const ids = commands.map(({ id }) => String(id));
  return desk.dialogs.form(
    t("offered.title"),
    () => [
      h("p", { class: "muted wide" }, t("offered.help")),
      h(
        "div",
        { class: "stack wide" },
        commands.map((command, at) => check(commandWords(command), `${at}`)),
      ),
    ],
    (ticked) =>
      desk.act({
        type: "settle_offered",
        take: ids.filter((_, at) => ticked[at]),
        leave: ids.filter((_, at) => !ticked[at]),
      }),
  );
}

/** @param {Api.OfferedCommand["command"]} command */
function commandWords(command) {
  if (command.type === "submit_result") return `${slotText(command)}: ${outcomeWords(command.outcome)}`;
  const key = `offered.${command.type}`;
  const about = ["entrant", "round", "table", "match"].flatMap((name) => {
    const value = Reflect.get(command, name);
    return value ? t(`offered.about.${name}`, { value }) : [];
  });
  return [t(hasString(key) ? key : "offered.other"), ...about].join(" · ");
}
