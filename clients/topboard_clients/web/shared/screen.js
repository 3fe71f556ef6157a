// What every screen starts with.

import { Connection } from "./connection.js";
import { controls, lineBadge } from "./controls.js";
import { fromAddress } from "./device.js";
import { coalesced, h, patch } from "./dom.js";
import { t } from "./language.js";

/**
 * Connect as the address says, and draw `view` whenever anything changes.
 * @param {(line: Connection) => import("./dom.js").Child} view
 */
export function show(view) {
  const { tournament, key } = fromAddress();
  const line = new Connection(tournament, key);
  const render = coalesced(() => {
    const event = line.pages.event;
    const bar = h(
      "header",
      { class: "bar" },
      h("h1", null, event?.name ?? "Topboard"),
      event && h("span", null, `${t("round", event)} · ${t(event.final ? "final" : "provisional")}`),
      lineBadge(line),
      controls(),
    );
    patch(document.body, bar, h("main", null, view(line)));
  });
  line.addEventListener("change", render);
  window.addEventListener("languagechange", render);
  render();
}
