// Sheets for paper. Each is the event as it stood when the sheet was opened.

import { knownKey } from "../director/key.js";
import { ApiClient, ApiError } from "../lib/api.js";
import { fromAddress } from "../lib/device.js";
import { h, patch } from "../lib/dom.js";
import { refusalText, t } from "../lib/language.js";
import { controls } from "../ui/controls.js";
import { withValue } from "../ui/widgets.js";
import { guideCards, tableCards } from "./cards.js";
import { sheetsFor } from "./parts.js";
import { prizes } from "./prizes.js";
import { ranking, scorecards, travellers } from "./results.js";
import { butler, matches } from "./teams.js";

/**
 * @typedef {import("../lib/dom.js").Child} Child
 * @typedef {{api: ApiClient, pages: Api.Pages}} Source
 * @typedef {(source: Source) => Promise<() => Child>} Sheet it gathers what it needs, and can then be drawn in any language
 */

/** @type {Record<string, Sheet>} */
const SHEETS = { tables: tableCards, guides: guideCards, ranking, prizes, travellers, scorecards, matches, butler };

const key = knownKey();
const { tournament } = fromAddress();
const wanted = new URLSearchParams(location.hash.slice(1)).get("sheet") ?? "";
const sheet = Object.hasOwn(SHEETS, wanted) ? wanted : "tables";
let eventName = "";
let offered = [sheet];
let ready = false;
/** @type {() => Child} */
let content = () => h("p", { class: "muted", role: "status" }, t("setup.working"));

function render() {
  document.title = [eventName, t(`print.${sheet}`)].filter(Boolean).join(" · ");
  const onchange = withValue((value) => {
    const fragment = new URLSearchParams(location.hash.slice(1));
    fragment.set("sheet", value);
    location.hash = String(fragment);
  });
  const options = offered.map((value) => h("option", { value, key: value }, t(`print.${value}`)));
  patch(
    document.body,
    h(
      "header",
      { class: "bar" },
      h(
        "div",
        { class: "row" },
        h("select", { value: sheet, onchange, "aria-label": t("print.sheet") }, options),
        h("button", { disabled: !ready, onclick: () => window.print() }, t("print.print")),
      ),
      controls(),
    ),
    h("main", { class: `sheet-${sheet}` }, content()),
  );
}

window.addEventListener("languagechange", render);
window.addEventListener("hashchange", () => location.reload());
render();
try {
  if (!tournament || !key) throw new ApiError({ code: "not_from_director" });
  const api = new ApiClient(key, tournament);
  const asked = Promise.all(["event", "names"].map((page) => api.ask("pages/{page}", { page })));
  const [event, names] = /** @type {[Api.EventPage, Record<string, Api.NamedThroughout>]} */ (await asked);
  eventName = event.name;
  offered = sheetsFor(event);
  content = await SHEETS[sheet]({ api, pages: { event, names } });
  ready = true;
} catch (error) {
  if (!(error instanceof ApiError)) throw error;
  content = () => h("p", { class: "notice bad", role: "alert" }, refusalText(error));
}
render();
