// The table's page is kept by the browser, so that it opens without a network. So it must notice an upgrade itself.

import { recall, remember } from "../lib/device.js";

const own = /\/v\/(\w+)\//.exec(import.meta.url)?.[1];

/** Whether the server has other pages than these. It says so once for each version, so reloads never loop. */
export async function isOutdated() {
  const served = await fetch("/version")
    .then((reply) => (reply.ok ? reply.text() : own))
    .catch(() => own);
  return served !== own && recall("upgraded") !== `${own} ${served}` && remember("upgraded", `${own} ${served}`);
}
