// The oldest browsers that the pages serve, and what MDN's compatibility data says that they lack.

import { createRequire } from "node:module";

/**
 * @typedef {import("@mdn/browser-compat-data").Identifier} Entry
 * @typedef {import("@mdn/browser-compat-data").BrowserName} Browser
 * @typedef {{line: number, feature: string}} Use a feature is a path in MDN's data, such as `api.Element.append`
 */

/** @type {Entry} */
const DATA = createRequire(import.meta.url)("@mdn/browser-compat-data");

export const OLDEST = { safari_ios: 15, safari: 15, chrome: 85, chrome_android: 85, firefox: 91 };

/** @param {string} feature @returns {Entry | undefined} */
export function entryOf(feature) {
  return feature
    .split(".")
    .reduce(
      (entry, name) => (entry && Object.hasOwn(entry, name) ? entry[name] : undefined),
      /** @type {Entry | undefined} */ (DATA),
    );
}

/** A feature and all that are listed below it, nearest first. @param {string} feature @returns {string[]} */
export function family(feature) {
  const found = [feature];
  for (const each of found) {
    for (const name of Object.keys(entryOf(each) ?? {})) if (name !== "__compat") found.push(`${each}.${name}`);
  }
  return found;
}

/** The browsers of the baseline that lack a feature, each with the version that brought it. @param {string} feature */
export function lacking(feature) {
  const support = entryOf(feature)?.__compat?.support ?? {};
  return Object.entries(OLDEST).flatMap(([browser, oldest]) => {
    const ways = [support[/** @type {Browser} */ (browser)] ?? []].flat();
    const plain = ways.filter((way) => !(way.prefix || way.alternative_name || way.flags));
    const had = plain.some((way) => number(way.version_added) <= oldest && number(way.version_removed) > oldest);
    return had || !ways.length ? [] : [`${browser} ${plain.at(-1)?.version_added || "never"}`];
  });
}

/** The data has `"15.4"`, `"≤37"`, `"preview"`, and false for never. @param {string | false | undefined} version */
function number(version) {
  return Number.parseFloat(String(version).replace("≤", "")) || Number.POSITIVE_INFINITY;
}
