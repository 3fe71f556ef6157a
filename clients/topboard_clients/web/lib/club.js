// Which club a page is about, and where that club's own pages are.

export const FIRST_CLUB = "main";

/** Null for the server's own key, which opens every club. @param {string} key */
export function clubOfKey(key) {
  return key.match(/^staff\.([^.]+)\./)?.[1] ?? null;
}

/** An event's id says, and so does a staff key. @param {string} [tournament] @param {string} [key] */
export function pageClub(tournament = "", key = "") {
  if (tournament) return tournament.match(/^([a-z0-9-]+?)--/)?.[1] ?? FIRST_CLUB;
  const inAddress = location.pathname.match(/^\/c\/([^/]+)/)?.[1];
  const inFragment = new URLSearchParams(location.hash.slice(1)).get("club");
  return inAddress ?? inFragment ?? clubOfKey(key) ?? FIRST_CLUB;
}

/** The club's front page. @param {string} club @param {Record<string, string>} [place] within it */
export function clubLink(club, place) {
  return (club === FIRST_CLUB ? "/" : `/c/${club}`) + (place ? `#${new URLSearchParams(place)}` : "");
}

/**
 * The players' page of an event, as it is passed on. The event is named before the `#`, so that the server can give
 * the page its title.
 * @param {string} tournament
 * @param {Record<string, string>} [place] within it
 */
export function eventLink(tournament, place = {}) {
  const fragment = String(new URLSearchParams(place));
  return `/player?${new URLSearchParams({ t: tournament })}${fragment && `#${fragment}`}`;
}

/** By this device's clock, as 2027-01-31. */
export function today() {
  return new Date(Date.now() - new Date().getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}
