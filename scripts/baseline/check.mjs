// Fail if the scripts, style sheets or pages in the given folders use anything that the oldest supported browsers lack.

import { readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { API } from "typescript/sync";
import { lacking } from "./baseline.mjs";
import { cssUses } from "./css.mjs";
import { htmlUses } from "./html.mjs";
import { scriptUses } from "./scripts.mjs";
import { syntaxFaults } from "./syntax.mjs";
import { isTolerated } from "./tolerated.mjs";

const ANCIENT = "too_old.js"; // it tells the browsers that can run nothing else

const paths = process.argv
  .slice(2)
  .flatMap((folder) => readdirSync(folder, { recursive: true, encoding: "utf8" }).map((name) => join(folder, name)));

const typescript = new API();
const { options } = typescript.parseConfigFile(fileURLToPath(new URL("../../tsconfig.json", import.meta.url)));
const program = typescript.createProgram(
  paths.filter((path) => /\.(js|ts)$/.test(path)).map((path) => resolve(path)),
  options,
);

/** @param {string} path @param {string} text */
function usesIn(path, text) {
  if (path.endsWith(".css")) return cssUses(text.replace(/\{%.*?%\}/g, ""));
  if (path.endsWith(".html")) return htmlUses(text);
  const file = program.getSourceFile(resolve(path));
  if (!file) throw new Error(`TypeScript did not read ${path}`);
  return scriptUses(file, program.getProject().checker);
}

/** @type {Set<string>} */
const faults = new Set();
for (const path of paths.filter((each) => /\.(js|css|html)$/.test(each))) {
  const text = readFileSync(path, "utf8");
  for (const { line, feature } of usesIn(path, text)) {
    const browsers = lacking(feature).join(", ");
    if (browsers && !isTolerated(feature, path)) faults.add(`${path}:${line}: ${feature} needs ${browsers}`);
    if (feature.startsWith("unreadable")) faults.add(`${path}:${line}: ${feature}`);
  }
  if (!path.endsWith(".js")) continue;
  for (const code of await syntaxFaults(text, path.endsWith(ANCIENT))) faults.add(`${path}: too new syntax in ${code}`);
}
typescript.close();

if (faults.size) {
  console.log([...faults, "Use an older form, or see docs/reference/browsers.md."].join("\n"));
  process.exitCode = 1;
}
