// The view is kept in the address, so that Back works and a link can be passed on.

/** @returns {Record<string, string | undefined>} */
export function here() {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** @param {Record<string, string | number>} place */
export function addressOf(place) {
  const parts = Object.entries({ t: here().t ?? "", ...place }).map(([name, value]) => [name, String(value)]);
  return `#${new URLSearchParams(parts)}`;
}

/** @param {{session: number, board: number}} entry */
export function boardAddress({ session, board }) {
  return addressOf({ view: "boards", session, board });
}
