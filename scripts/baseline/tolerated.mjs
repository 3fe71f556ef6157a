// Features that a browser of the baseline lacks, and why the pages work there all the same.

import { join } from "node:path";

/** @type {{features: string[], why: string, only?: string[]}[]} A feature covers those below it. `only` names files. */
const TOLERATED = [
  {
    features: ["api.DecompressionStream", "api.ReadableStream.pipeThrough"],
    only: ["lib/connection.js"],
    why: "Compressed pages are asked for only where they can be read.",
  },
  {
    features: ["api.HTMLDialogElement", "html.elements.dialog", "css.selectors.backdrop"],
    only: ["ui/modal.js", "ui/dialogs.js", "director/dialogs.css"],
    why: "ui/modal.js stands in for it.",
  },
  {
    features: [
      "api.Document.fullscreenEnabled",
      "api.Document.fullscreenElement",
      "api.Document.exitFullscreen",
      "api.Element.requestFullscreen",
    ],
    only: ["projector/main.js"],
    why: "The button is offered only where it works.",
  },
  {
    features: ["html.global_attributes.autocapitalize", "html.global_attributes.autocorrect"],
    why: "They are hints to a keyboard on the screen.",
  },
  {
    features: ["api.Window.beforeunload_event"],
    why: "No version of iOS warns before a page is left. A table keeps its unsent results anyway.",
  },
  { features: ["css.selectors.focus-visible"], why: "The browser draws its own ring round the focus." },
  {
    features: ["css.properties.accent-color", "css.properties.color-scheme"],
    why: "Controls keep the system's colours.",
  },
  {
    features: ["css.properties.text-wrap"],
    only: ["embed/panel.css", "player/player.css", "table/table.css"],
    why: "Lines are less evenly filled.",
  },
  { features: ["css.properties.cursor", "css.properties.resize"], why: "A touch screen has no pointer." },
  {
    features: ["css.properties.overscroll-behavior-y"],
    only: ["table/table.css"],
    why: "A stray pull may reload the page, which keeps its unsent results.",
  },
  { features: ["css.properties.print-color-adjust"], why: "The form with -webkit- stands beside it." },
  {
    features: ["css.at-rules.page", "css.properties.break-after.avoid"],
    why: "Paper gets the browser's own margins, and a heading may end a page.",
  },
];

/** @param {string} feature @param {string} path */
export function isTolerated(feature, path) {
  return TOLERATED.some(
    ({ features, only }) =>
      features.some((each) => `${feature}.`.startsWith(`${each}.`)) &&
      (!only || only.some((file) => path.endsWith(join(file)))),
  );
}
