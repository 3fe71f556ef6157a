// The server writes its reasons and notes in English. Here they are put into the page's language, sentence by sentence.

import { language } from "../lib/language.js";
import nb from "../strings/messages.nb.json.js";

/** @type {Record<string, Record<string, string>>} each English template, with `{}` for a value, and its translation */
const CATALOGUES = { nb };

const JOINING = /^\{\} \S+ \{\}$/;

/** @type {Record<string, [RegExp, string][]>} */
const compiled = {};

/** Null if any of it is not known. @param {string} text */
export function translated(text) {
  if (!(language in CATALOGUES)) return text;
  const all = sentences(text).map(phrase);
  return all.includes(null) ? null : all.join(" ");
}

/** @param {string} text */
function sentences(text) {
  return text.replace(/\. /g, ".\n").split("\n");
}

/** @param {string} text @returns {string | null} */
function phrase(text) {
  compiled[language] ??= compile(CATALOGUES[language]);
  const [pattern, words] = compiled[language].find(([each]) => each.test(text)) ?? [];
  if (!pattern || !words) return framed(text);
  const values = pattern.exec(text)?.slice(1) ?? [];
  // `{} and {}` fits any sentence that has the word, and would leave the rest of it in English.
  return (JOINING.test(words) && framed(text)) || words.replace(/\{\}/g, () => value(values.shift() ?? ""));
}

/** A file's name may stand in front, and a full stop behind. @param {string} text @returns {string | null} */
function framed(text) {
  const [, before, inner, after] = /^(.*?: )(.+)()$/.exec(text) ?? /^()(.+)(\.)$/.exec(text) ?? [];
  const known = inner && phrase(inner);
  return known ? `${before}${known}${after}` : null;
}

/** It may be a phrase itself, or a list of them. @param {string} text */
function value(text) {
  const one = (/** @type {string} */ part) => part.replace(/\S.*/, (words) => phrase(words) ?? words);
  return text.split("; ").length > 2 || !phrase(text.trim()) ? text.split("; ").map(one).join("; ") : one(text);
}

/** The template that says most comes first. @param {Record<string, string>} catalogue @returns {[RegExp, string][]} */
function compile(catalogue) {
  const said = (/** @type {string} */ template) => template.replace(/\{\}/g, "").length;
  const literally = (/** @type {string} */ part) => part.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return Object.entries(catalogue)
    .flatMap(([english, words]) => sentences(english).map((sentence, at) => [sentence, sentences(words)[at]]))
    .filter(([english]) => said(english) > 2)
    .sort(([a], [b]) => said(b) - said(a))
    .map(([english, words]) => [new RegExp(`^${english.split("{}").map(literally).join("(.*?)")}$`), words]);
}
