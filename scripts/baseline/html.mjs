// The features that an element uses, whether it is written as markup or made by `h`.

import { cssUses } from "./css.mjs";

/** @param {string} tag @param {[name: string, value: string][]} attributes */
export function elementFeatures(tag, attributes) {
  const element = `html.elements.${tag}`;
  const ofAttributes = attributes.flatMap(([name, value]) =>
    name.startsWith("on")
      ? ["Element", "HTMLElement"].map((owner) => `api.${owner}.${name.slice(2)}_event`)
      : [`${element}.${name}`, `${element}.${name}_${value}`, `html.global_attributes.${name}`],
  );
  return [element, ...ofAttributes];
}

/** Tags are found by pattern, since a template is not HTML until it is filled in. @param {string} text @returns {import("./baseline.mjs").Use[]} */
export function htmlUses(text) {
  return [...text.matchAll(/<([a-z][\w-]*)((?:\{%.*?%\}|\{\{.*?\}\}|[^>])*)>/gs)].flatMap((found) => {
    const rest = found[2].replace(/\{%.*?%\}/gs, " ").replace(/\{\{.*?\}\}/gs, "0");
    /** @type {[string, string][]} */
    const attributes = [...rest.matchAll(/([\w-]+)(?:="([^"]*)")?/g)].map(([, name, value]) => [name, value ?? ""]);
    const styles = cssUses(Object.fromEntries(attributes).style ?? "", "declarationList");
    const line = text.slice(0, found.index).split("\n").length;
    return [...elementFeatures(found[1], attributes), ...styles.map(({ feature }) => feature)].map((feature) => ({
      line,
      feature,
    }));
  });
}
