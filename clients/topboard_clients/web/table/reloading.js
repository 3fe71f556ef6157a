// Plain http:// has no service worker, and a browser never reloads a page from its cache. It does go Back to one.

const SPARE = "spare";
const CUT_OFF = ["connecting", "offline"];

/** @param {import("./desk.js").Desk} desk */
export function guardAgainstReloads(desk) {
  window.addEventListener("beforeunload", (event) => {
    if (CUT_OFF.includes(desk.connection.status) || !navigator.onLine) event.preventDefault();
  });
  // With this page twice in the history, Back leads from a failed reload to it. A browser skips entries made with no tap.
  window.addEventListener("click", () => history.state === SPARE || history.pushState(SPARE, ""));
  window.addEventListener("popstate", () => desk.show("round"));
}
