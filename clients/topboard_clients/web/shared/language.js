// The device's language.

import { en } from "../strings/en.js";
import { nb } from "../strings/nb.js";
import { recall, remember } from "./device.js";

/** @type {Record<string, Record<string, string>>} */
const STRINGS = { en, nb };

/** @type {string} */
export let language = recall("language") ?? (/^(nb|nn|no)\b/.test(navigator.language) ? "nb" : "en");
document.documentElement.lang = language;

/** The page draws itself again on the window's `languagechange`. @param {string} chosen */
export function setLanguage(chosen) {
  language = document.documentElement.lang = chosen;
  remember("language", chosen);
  window.dispatchEvent(new Event("languagechange"));
}

/**
 * A string with its `{name}`s filled in. `key.one`, where there is one, serves when `count` is 1.
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function t(key, values = {}) {
  const strings = STRINGS[language] ?? en;
  const text = (values.count === 1 && strings[`${key}.one`]) || strings[key];
  if (text === undefined) console.error(`No ${language} string for ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => String(values[name] ?? ""));
}

/**
 * A refusal in the device's language if its code is known, and otherwise its gist and the server's English.
 * @param {{code?: string, reason?: string, details?: Record<string, string | number>}} refusal
 */
export function refusalText({ code, reason = "", details }) {
  const strings = STRINGS[language] ?? en;
  if (`refusal.${code}` in strings) return t(`refusal.${code}`, details);
  const gist = strings[`gist.${code}`];
  return gist ? `${gist} (${reason})` : reason;
}

/** @type {Record<string, Intl.NumberFormat>} */
const formats = {};

/** With a true minus sign, and none on a zero. @param {number} value @param {number} [decimals] */
export function formatNumber(value, decimals = 2) {
  const key = `${language} ${decimals}`;
  const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
  formats[key] ??= new Intl.NumberFormat(language, { ...digits, useGrouping: false });
  return formats[key]
    .format(value)
    .replace("-", "−")
    .replace(/^−(?=[0.,]+$)/, "");
}
