// The director's key: from the address, from this browser's memory, or typed.

import { ApiClient, ApiError } from "../lib/api.js";
import { fromAddress, recall, remember } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { refusalText, t } from "../lib/language.js";
import { field, form } from "../ui/widgets.js";

const NAME = "director-key";

/** Once remembered, the key leaves the address, where anyone passing could read it. @returns {string} */
export function knownKey() {
  const { key } = fromAddress();
  if (key && remember(NAME, key)) setInAddress("");
  return key || (recall(NAME) ?? "");
}

/** @param {string} key "" forgets it */
export function useKey(key) {
  setInAddress(remember(NAME, key || null) ? "" : key);
  location.reload();
}

/** @param {string} key */
function setInAddress(key) {
  const fragment = new URLSearchParams(location.hash.slice(1));
  if (key) fragment.set("key", key);
  else fragment.delete("key");
  history.replaceState(null, "", `#${fragment}`);
}

/** @param {string} key @returns {Promise<ApiError | null>} why the server does not take it */
export async function keyFault(key) {
  try {
    await new ApiClient(key).ask("/key");
    return null;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    return error;
  }
}

/** @param {import("./desk.js").Desk} desk */
export function keyView(desk) {
  const submit = async (/** @type {Record<string, string>} */ values) => {
    const fault = await keyFault(values.key.trim());
    if (fault) desk.say(fault.code === "bad_key" ? t("key.wrong") : refusalText(fault), "bad");
    else useKey(values.key.trim());
  };
  return form(
    { class: "card stack narrow" },
    submit,
    h("h2", null, t("key.title")),
    desk.key && h("p", { class: "notice bad" }, t("key.refused")),
    h("p", { class: "muted" }, t("key.help")),
    field(t("key.label"), "key", { type: "password", required: true, autofocus: true }),
    h("button", { class: "primary" }, t("key.open")),
  );
}
