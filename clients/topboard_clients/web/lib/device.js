// What this browser remembers. A hall's plain http:// has no crypto.randomUUID, but getRandomValues works.

export function newId() {
  return Array.from(crypto.getRandomValues(new Uint8Array(12)), (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} name @returns {any} */
export function recall(name) {
  try {
    return JSON.parse(localStorage.getItem(`topboard:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {unknown} value null forgets it
 * @returns {boolean} false if the browser would not keep it
 */
export function remember(name, value) {
  try {
    if (value === null) localStorage.removeItem(`topboard:${name}`);
    else localStorage.setItem(`topboard:${name}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** @param {string} prefix @returns {Record<string, unknown>} all that is remembered under names with this prefix */
export function recallAll(prefix) {
  try {
    const stored = Object.keys(localStorage).filter((name) => name.startsWith(`topboard:${prefix}`));
    const names = stored.map((name) => name.slice("topboard:".length));
    return Object.fromEntries(names.map((name) => [name, recall(name)]).filter(([, value]) => value));
  } catch {
    return {};
  }
}

/** @type {string} */
export const deviceId = recall("device") ?? newId();
remember("device", deviceId);

/** The tournament and key in the address's fragment, which is never sent to a server. */
export function fromAddress() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  return { tournament: fragment.get("t") ?? "", key: fragment.get("key") ?? "" };
}
