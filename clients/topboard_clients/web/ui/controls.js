// What every screen offers: its language, light or dark, and the state of the connection.

import { recall, remember } from "../lib/device.js";
import { h } from "../lib/dom.js";
import { language, setLanguage, t } from "../lib/language.js";
import { withValue } from "./widgets.js";

const LANGUAGES = { en: "English", nb: "Norsk" };
const THEMES = ["auto", "light", "dark"];
const darkDevice = matchMedia("(prefers-color-scheme: dark)");

/** @type {string} */
let theme = recall("theme") ?? "auto";

function paint() {
  document.documentElement.dataset.theme = theme === "auto" ? (darkDevice.matches ? "dark" : "light") : theme;
}
paint();
darkDevice.addEventListener("change", paint);

/** @param {string} chosen */
function setTheme(chosen) {
  theme = chosen;
  remember("theme", chosen);
  paint();
}

/** The two switches. A page draws itself again on the window's `languagechange`. */
export function controls() {
  const themes = Object.fromEntries(THEMES.map((name) => [name, t(`theme.${name}`)]));
  return h(
    "div",
    { class: "row controls", key: "controls" },
    choice("language", LANGUAGES, language, setLanguage),
    choice("theme", themes, theme, setTheme),
  );
}

/** @param {string} name @param {Record<string, string>} options @param {string} value @param {(value: string) => void} set */
function choice(name, options, value, set) {
  const onchange = withValue(set);
  return h(
    "select",
    { name, defaultValue: value, onchange, "aria-label": t(`controls.${name}`) },
    Object.entries(options).map(([option, text]) => h("option", { value: option }, text)),
  );
}

/** @param {{status: string}} connection */
export function connectionBadge({ status }) {
  const tone = status === "online" ? "good" : status === "connecting" ? "warn" : "bad";
  return h("span", { class: `badge ${tone}`, role: "status", key: "connection" }, t(`connection.${status}`));
}
