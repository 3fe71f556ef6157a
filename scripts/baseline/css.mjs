// The features that a style sheet or a selector uses.

import { find, generate, parse, walk } from "css-tree";
import { entryOf, family, lacking } from "./baseline.mjs";

/**
 * @typedef {import("./baseline.mjs").Use} Use
 * @typedef {import("css-tree").CssNode} Node
 */

const TYPES = family("css.types");

/**
 * What an `@supports` rule asks about is left out, inside that rule.
 * @param {string} text
 * @param {"stylesheet" | "selectorList" | "declarationList"} context
 * @returns {Use[]}
 */
export function cssUses(text, context = "stylesheet") {
  /** @type {Use[]} */
  const uses = [];
  /** @type {string[][]} */
  const asked = [];
  /** @type {import("css-tree").ParseOptions["onParseError"]} */
  const onParseError = ({ message, line }) => uses.push({ line, feature: `unreadable: ${message}` });
  walk(parse(text, { context, positions: true, parseCustomProperty: true, onParseError }), {
    /** @this {import("css-tree").WalkContext} @param {Node} node */
    enter(node) {
      if (isSupports(node)) asked.push([]);
      const features = featuresOf(node, this).filter((feature) => !asked.flat().includes(feature));
      if (this.atrulePrelude && this.atrule?.name === "supports") asked.at(-1)?.push(...features);
      else uses.push(...features.map((feature) => ({ line: node.loc?.start.line ?? 1, feature })));
    },
    /** @param {Node} node */
    leave(node) {
      if (isSupports(node)) asked.pop();
    },
  });
  return uses;
}

/** @param {Node} node */
function isSupports(node) {
  return node.type === "Atrule" && node.name === "supports";
}

/** Names that the data may have for this node. @param {Node} node @param {import("css-tree").WalkContext} within */
function featuresOf(node, { rule, atrule, declaration }) {
  switch (node.type) {
    case "Atrule":
      return [`css.at-rules.${node.name}`, ...(rule ? ["css.selectors.nesting"] : [])];
    case "Rule":
      return rule ? ["css.selectors.nesting"] : [];
    case "NestingSelector":
      return ["css.selectors.nesting"];
    case "Feature":
      return [`css.at-rules.${atrule?.name}.${node.name.replace(/^(min|max)-/, "")}`];
    case "FeatureRange":
      return ["css.at-rules.media.range_syntax"];
    case "Nth":
      return node.selector ? ["css.selectors.nth-child.of_syntax"] : [];
    case "PseudoClassSelector":
    case "PseudoElementSelector":
      return selectorFeatures(node, rule);
    case "Declaration":
      return [
        `${atrule && !rule ? `css.at-rules.${atrule.name}` : "css.properties"}.${node.property}`,
        `css.properties.${node.property}`,
      ];
    case "Identifier":
      return [`css.properties.${declaration?.property}.${node.name}`];
    case "Function":
      return [
        `css.properties.${declaration?.property}.${node.name}`,
        ...TYPES.filter((type) => type.endsWith(`.${node.name}`)).slice(0, 1),
      ];
    case "Dimension": // some units are listed in groups, whose descriptions name them
      return TYPES.filter(
        (type) =>
          type.startsWith("css.types.length.") &&
          (type.endsWith(`.${node.unit}`) ||
            entryOf(type)?.__compat?.description?.includes(`<code>${node.unit}</code>`)),
      );
    default:
      return [];
  }
}

/**
 * @param {import("css-tree").PseudoClassSelector | import("css-tree").PseudoElementSelector} node
 * @param {import("css-tree").Rule | null} rule
 */
function selectorFeatures(node, rule) {
  const feature = `css.selectors.${node.name}`;
  const inner = node.children?.first;
  if (node.name === "not" && inner?.type === "SelectorList") {
    const simple =
      inner.children.size === 1 && !find(inner, (each) => each.type === "Selector" && each.children.size > 1);
    return simple ? [] : ["css.selectors.not.selector_list"];
  }
  // A browser drops a whole rule for one selector that it does not know, so even a tolerated one must stand alone.
  const selectors = rule?.prelude.type === "SelectorList" ? rule.prelude.children.toArray() : [];
  const spoils = lacking(feature).length && selectors.some((each) => !generate(each).includes(`:${node.name}`));
  return spoils ? [feature, `unreadable: :${node.name} takes the other selectors of its rule with it`] : [feature];
}
