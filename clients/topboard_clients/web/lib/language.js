// The device's language.

import en from "../strings/en.json.js";
import nb from "../strings/nb.json.js";
import { recall, remember } from "./device.js";

/** @typedef {{code?: string, reason?: string, details?: object}} Refusal */

/** @type {Record<string, Record<string, string>>} */
const STRINGS = { en, nb };

/** @type {string} */
export let language = recall("language") ?? (/^(nb|nn|no)\b/.test(navigator.language) ? "nb" : "en");
document.documentElement.lang = language;

/** The page draws itself again on the window's `languagechange`. @param {string} chosen */
export function setLanguage(chosen) {
  remember("language", chosen);
  useLanguage(chosen);
}

/** For this page alone. One that Topboard lacks changes nothing. @param {string} chosen */
export function useLanguage(chosen) {
  if (!Object.keys(STRINGS).includes(chosen)) return;
  language = document.documentElement.lang = chosen;
  window.dispatchEvent(new Event("languagechange"));
}

/**
 * A string with its `{name}`s filled in.
 * Where the language has a plural form for `count`, such as `key.one`, that serves.
 * @param {string} key
 * @param {object} [values] the names in the string are taken from it
 */
export function t(key, values = {}) {
  const strings = STRINGS[language] ?? en;
  const count = Reflect.get(values, "count");
  const text = (typeof count === "number" && strings[`${key}.${pluralOf(count)}`]) || strings[key];
  if (text === undefined) console.error(`No ${language} string for ${key}`);
  return (text ?? key).replace(/\{(\w+)\}/g, (_, name) => String(Reflect.get(values, name) ?? ""));
}

/** @param {string} key */
export function hasString(key) {
  return key in en;
}

/** @type {Record<string, Intl.PluralRules>} */
const plurals = {};

/** @param {number} count */
function pluralOf(count) {
  plurals[language] ??= new Intl.PluralRules(language);
  return plurals[language].select(count);
}

/**
 * A refusal in the device's language: by its code, by the limit that it names, as `translate` words it, or by its gist.
 * @param {Refusal} refusal
 * @param {(reason: string) => string | null} [translate]
 */
export function refusalText({ code, reason = "", details = {} }, translate = () => null) {
  if (hasString(`refusal.${code}`)) return t(`refusal.${code}`, details);
  const { field, rule, limit } = /** @type {Record<string, string>} */ (details);
  if (rule)
    return t(`invalid.${rule}`, {
      limit,
      field: t(hasString(`invalid.field.${field}`) ? `invalid.field.${field}` : "invalid.field"),
    });
  return language === "en" ? reason : (translate(reason) ?? STRINGS[language][`gist.${code}`] ?? t("invalid"));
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

/** With decimals only where there are any. @param {number} value */
export function figure(value) {
  return formatNumber(value, Number.isInteger(value) ? 0 : 2);
}
