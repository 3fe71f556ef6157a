// Saving a file that the server makes. A plain link could neither carry a key nor show that the file is being written.

import { pathOf } from "../lib/api.js";
import { once } from "./widgets.js";

/** @import { ApiClient, Params, Route } from "../lib/api.js" */

const KEPT_MS = 60_000; // for the browser to save it in

/**
 * Does nothing if the same file is on its way already. Throws an `ApiError`.
 * @template {Route} R @param {ApiClient} api @param {R} route @param {Params<R>} [params]
 */
export function saveFile(api, route, params) {
  return once(pathOf(route, params), async () => {
    const { name, content } = await api.file(route, params);
    // Of no type that a browser shows, since a page from here would have this page's origin.
    const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: name }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
  });
}
